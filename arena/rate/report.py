"""Ratings as a table for a terminal, and as CSV."""

from collections.abc import Iterator

from msgspec.structs import astuple
from rich.text import Text

from arena.escaping import plain
from arena.rate.result import Grade, Ratings
from arena.rating.scales import SCALES, Scale
from arena.standings.scale import variant_of
from arena.terminal import wording
from arena.terminal.tables import Cell, Sheet, console, csv_text


def print_ratings(ratings: Ratings) -> None:
    screen, scale = console(), SCALES[ratings.scale]
    screen.print(Text(f"Ratings on the scale {scale.name}", "bold"))
    conditions = f"{wording.variant(variant_of(scale))}, {wording.clock(ratings.clock)}"
    screen.print(Text(f"{conditions}, seed {ratings.seed}", "dim"))
    screen.print()
    headers = ["Bot", "Elo", "±", "Games", "Faults", "Place"]
    rows = [_row(grade, scale) for grade in ratings.bots]
    if ratings.at_least is not None:
        headers.append(f"At least {ratings.at_least:g}")
        for row, grade in zip(rows, ratings.bots, strict=True):
            verdict = {True: Cell("passed", "green"), False: Cell("FAILED", "red"), None: Cell("")}
            row.append(verdict[grade.passed])
    screen.print(Sheet(headers, rows, words=[0, *range(5, len(headers))]), crop=False)
    screen.print()
    for line in _legend(ratings):
        screen.print(Text(plain(line), "dim"))


def as_csv(ratings: Ratings) -> str:
    rows = ((*astuple(grade), ratings.scale) for grade in ratings.bots)
    return csv_text([*Grade.__struct_fields__, "scale"], rows)


def _row(grade: Grade, scale: Scale) -> list[str | Cell]:
    if grade.elo is None:
        return [grade.name, "", "", "", "", grade.status]
    bound = "< " if grade.elo_low is None else "> " if grade.elo_high is None else ""
    return [
        grade.name,
        Cell(f"{bound}{grade.elo}", "bold"),
        Cell("" if bound else str(_margin(grade)), "dim"),
        f"{grade.games:,}",
        Cell(f"{grade.faults:,}", "red" if grade.faults else "dim"),
        _place(grade, scale),
    ]


def _margin(grade: Grade) -> int:
    low, high = grade.elo_low, grade.elo_high
    return 0 if low is None or high is None else (high - low) // 2


def _place(grade: Grade, scale: Scale) -> str:
    rungs = filter(None, [grade.rung_below, grade.rung_above])
    sides = " and ".join(f"anchor:{rung} ({scale.anchors[rung].elo})" for rung in rungs)
    lead_ins = {None: "between", "top": "above the top rung,", "bottom": "below the bottom rung,"}
    return f"{lead_ins[grade.beyond]} {sides}"


def _legend(ratings: Ratings) -> Iterator[str]:
    yield "± is the 95% interval, with the anchors' own errors."
    if any(grade.beyond for grade in ratings.bots):
        yield "Beyond the top or the bottom rung, a rating is an extrapolation."
    if wide := [grade.name for grade in ratings.bots if _margin(grade) > round(ratings.precision)]:
        yield (
            f"Wider than ± {ratings.precision:g}, through erratic play or the anchors' errors: "
            f"{wording.some(wide)}."
        )
    if ratings.clock_factors:
        yield wording.clock_factors(ratings.clock_factors)
