"""Checks on the options that a league file gives a bot."""

MOST = 100_000


def checked_count(name: str, value: object) -> int | None:
    if value is None or (type(value) is int and 1 <= value <= MOST):
        return value
    raise ValueError(f"{name} must be a whole number from 1 to {MOST}, not {value!r}")


def checked_chance(name: str, value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1:
        return value
    raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
