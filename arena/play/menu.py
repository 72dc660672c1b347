"""What to type for each choice. Numbers mean Places, calls and bids, so the keys are letters."""

from collections.abc import Sequence
from itertools import chain, islice, product
from string import ascii_lowercase


def keys(choices: int) -> list[str]:
    """a to z, then aa, ab and so on."""
    pairs = map("".join, product(ascii_lowercase, repeat=2))
    return list(islice(chain(ascii_lowercase, pairs), choices))


def matching(typed: str, legal: Sequence[str]) -> list[int]:
    """The indexes of the choices with that key, that name, or that number as their last word."""
    return [
        index
        for index, (key, name) in enumerate(zip(keys(len(legal)), legal, strict=True))
        if typed in (key, name.lower()) or (typed.isdigit() and name.endswith(f" {typed}"))
    ]
