"""Charts of ratings over time."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from matplotlib.ticker import EngFormatter, MaxNLocator
from rich.cells import cell_len

from arena.site.bot_names import shortened
from arena.site.bot_profiles import Version
from arena.site.svg_figures import COLOUR, ROUND_STEPS, Canvas, Margins, drawing
from arena.standings.headline import TITLES, written
from arena.standings.history import Point

NAMED = 6  # any more lines are thin and grey
MOST_LINES = 60
POINTS_OF_A_GREY_LINE = 32
LABEL_HEIGHT = 16
DASHES = ["-", "-", "-", (0, (4, 1.5)), (0, (4, 1.5)), (0, (1, 1.5))]


class Curve(NamedTuple):
    label: str
    games: list[int]
    ratings: list[float]


def curve_of(version: Version, label: str, history: Sequence[Point]) -> Curve:
    """It ends where the bot stopped playing, unless it is still active."""
    entrant = version.entrant
    points = [point for point in history if entrant in point.ratings]
    while version.standing.status != "active" and points and entrant not in points[-1].playing:
        points.pop()
    return Curve(label, [at.games for at in points], [at.ratings[entrant] for at in points])


def chart(curves: Sequence[Curve], order: str, width: int, height: int) -> Markup:
    """The first curves are named at their ends."""
    curves = [curve for curve in curves if curve.games][:MOST_LINES]
    if not curves:
        return Markup()
    cells = 22 if width > 600 else 12
    named = [curve._replace(label=shortened(curve.label, cells)) for curve in curves[:NAMED]]
    room = 26 + 7.4 * max(cell_len(curve.label) for curve in named)
    with drawing(width, height, Margins(10, room, 44, 34)) as canvas:
        _frame(canvas, curves)
        for curve in curves[NAMED:]:
            stride = -max(1, len(curve.games) // POINTS_OF_A_GREY_LINE)
            points = curve.games[::stride], curve.ratings[::stride]
            canvas.axes.plot(*points, color=COLOUR["muted"], linewidth=0.7, alpha=0.3)
        _draw_named(canvas, named)
        ends = ", ".join(f"{curve.label} {written(curve.ratings[-1], order)}" for curve in named)
        return canvas.svg(f"{TITLES[order]} over time. At the end: {ends}.")


def _frame(canvas: Canvas, curves: Sequence[Curve]) -> None:
    # The first ratings are far off. To show them would flatten the part that matters.
    settled = [each for curve in curves for each in curve.ratings[len(curve.ratings) // 12 :]]
    air = 0.06 * (max(settled) - min(settled)) or 1.0
    axes = canvas.axes
    axes.set_xlim(0, max(curve.games[-1] for curve in curves))
    axes.set_ylim(min(settled) - air, max(settled) + air)
    axes.set_xlabel("Games played in the league")
    x_ticks = max(3, int(canvas.width // 100))
    axes.xaxis.set_major_locator(MaxNLocator(x_ticks, integer=True, steps=ROUND_STEPS))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=ROUND_STEPS))
    axes.grid(axis="y")


def _draw_named(canvas: Canvas, curves: Sequence[Curve]) -> None:
    axes = canvas.axes
    low, high = axes.get_ylim()
    ends = [(curve.ratings[-1] - low) / (high - low) * canvas.height for curve in curves]
    for index, (curve, height) in enumerate(zip(curves, spread(ends, canvas.height), strict=True)):
        colour, end = COLOUR[f"series-{index}"], (curve.games[-1], curve.ratings[-1])
        axes.plot(curve.games, curve.ratings, color=colour, linewidth=2, linestyle=DASHES[index])
        axes.plot(*end, "o", color=colour, markersize=5, clip_on=False)
        beside = (1 + 16 / canvas.width, height / canvas.height)
        axes.annotate("", end, beside, textcoords=axes.transAxes, arrowprops=_leader(colour))
        axes.text(*beside, curve.label, color=colour, va="center", transform=axes.transAxes)


def _leader(colour: str) -> dict[str, object]:
    return {"arrowstyle": "-", "color": colour, "linewidth": 0.7, "linestyle": ":", "shrinkA": 3}


def spread(heights: Sequence[float], top: float) -> list[float]:
    """Heights for labels: in the same order, near those given, and clear of each other."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, pauser = list(heights), 0.0
    for index in order:
        placed[index] = max(heights[index], pauser)
        pauser = placed[index] + LABEL_HEIGHT
    for index in reversed(order):
        placed[index] = min(placed[index], top)
        top = placed[index] - LABEL_HEIGHT
    return placed
