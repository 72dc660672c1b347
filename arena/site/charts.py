"""The head-to-head grids and the worth of each seat."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product

from markupsafe import Markup
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len

from arena.site.bot_names import shortened
from arena.site.bot_profiles import Version
from arena.site.svg_figures import COLOUR, ROUND_STEPS, Canvas, Margins, drawing
from arena.standings.report import marks
from arena.standings.types import HeadToHead, SeatStanding
from arena.terminal.wording import count, percent, signed

WIDTH = 400
DOT_CELL = 15
DOT_SIZES = (3, 5.5, 8, 10.5, 13)  # for shares that are 0-10 points from even, 10-20, and so on

Cells = dict[tuple[int, int], HeadToHead]  # by row and column


def grid_of_figures(bots: Sequence[Version]) -> Markup:
    """For a few bots: how often the row finished ahead of the column, and in how many games."""
    pairs, rows = _cells(bots), _row_labels(bots, cells=16 if len(bots) < 8 else 12)
    if not pairs:
        return Markup()
    left = _room_for(rows)
    cell = (WIDTH - left) / len(bots)
    unit = "%" if cell > 40 else ""
    with drawing(WIDTH, 26 + min(max(cell, 34), 44) * len(bots), Margins(26, 0, 0, left)) as canvas:
        _frame(canvas, rows)
        write = partial(canvas.axes.text, ha="center", va="center")
        for (row, column), pair in pairs.items():
            share = pair.share
            colour = COLOUR["ahead" if share >= 0.5 else "behind"]
            strength = round(0.06 + abs(share - 0.5), 2)
            corner = (column - 0.47, row - 0.47)
            link = f"games.html#bot={bots[row].key}&vs={bots[column].key}"
            patch = Rectangle(corner, 0.94, 0.94, fc=colour, alpha=strength, lw=0, url=link)
            canvas.axes.add_patch(patch)
            figure = percent(share).replace("%", unit)
            weight = "bold" if share > 0.5 else "normal"
            write(column, row - 0.16, figure, size=11, weight=weight)
            write(column, row + 0.22, f"{pair.games:,}", size=9)
        return canvas.svg("Head-to-head grid. Each bot's page has its figures as a table.")


def grid_of_dots(bots: Sequence[Version]) -> Markup:
    """For many: a full dot where the row is ahead, a ring where it is behind."""
    rows = _row_labels(bots, cells=20)
    dots = defaultdict(list)
    for (row, column), pair in _cells(bots).items():
        share = pair.share
        size = DOT_SIZES[min(int(abs(share - 0.5) * 10), len(DOT_SIZES) - 1)]
        dots[share >= 0.5, size].append((column, row))
    left, side = _room_for(rows), DOT_CELL * len(bots)
    with drawing(left + side + 4, 26 + side, Margins(26, 4, 0, left)) as canvas:
        _frame(canvas, rows)
        canvas.axes.tick_params(axis="x", labelsize=9)
        canvas.axes.tick_params(axis="y", labelsize=11)
        for (is_ahead, size), cells in sorted(dots.items()):
            colour = COLOUR["ahead" if is_ahead else "behind"]
            fill = colour if is_ahead else "none"
            canvas.axes.plot(*zip(*cells, strict=True), "o", ms=size - 1, mec=colour, mfc=fill)
        # One link over all the cells, which site.js aims at the one under the pointer.
        cover = Rectangle((-0.5, -0.5), len(bots), len(bots), fill=False, lw=0, url="games.html")
        canvas.axes.add_patch(cover).set_zorder(3)
        return canvas.svg("Head-to-head grid. Each bot's page has its figures as a table.")


def cells_in_words(bots: Sequence[Version]) -> str:
    """The figures of the grid of dots, row by row, for site.js to show under the pointer."""
    pairs = _cells(bots)
    cells = map(pairs.get, product(range(len(bots)), range(len(bots))))
    return ";".join(f"{percent(p.share)} of {count(p.games, 'game')}" if p else "" for p in cells)


def seat_worth(seats: Sequence[SeatStanding]) -> Markup:
    if not seats:
        return Markup()
    is_mixed = len({seat.players for seat in seats}) > 1
    rows = [f"Seat {seat.seat}" + f" of {seat.players}" * is_mixed for seat in seats]
    height = 46 + len(seats) * (26 if len(seats) > 5 else 38)
    reach = 1.1 * max(10, *(max(-seat.elo_low, seat.elo_high) for seat in seats))
    with drawing(WIDTH, height, Margins(2, 76, 44, _room_for(rows))) as canvas:
        axes = canvas.axes
        axes.set(xlim=(-reach, reach), ylim=(len(seats) - 0.5, -0.5), xlabel="Worth in Elo")
        axes.set_yticks(range(len(seats)), rows, color=COLOUR["ink"])
        axes.xaxis.set_major_locator(MaxNLocator(5, symmetric=True, steps=ROUND_STEPS))
        axes.xaxis.set_major_formatter(lambda elo, _: signed(elo))
        axes.grid(axis="x")
        axes.axvline(0, color=COLOUR["muted"], linewidth=1)
        for row, seat in enumerate(seats):
            colour = COLOUR["series-0"]
            axes.plot([seat.elo_low, seat.elo_high], [row, row], color=colour, lw=6, alpha=0.35)
            axes.plot(seat.elo, row, "o", color=colour, markersize=8)
            wins = f"wins {percent(seat.wins / seat.games)}"
            axes.text(reach * 1.08, row, wins, va="center", color=COLOUR["muted"])
        worths = (f"{row}: {signed(seat.elo)}" for row, seat in zip(rows, seats, strict=True))
        return canvas.svg(f"The worth of each seat in Elo. {', '.join(worths)}.")


def _cells(bots: Sequence[Version]) -> Cells:
    columns = {bot.standing.name: column for column, bot in enumerate(bots)}
    return {
        (row, columns[pair.opponent]): pair
        for row, bot in enumerate(bots)
        for pair in bot.meetings
        if pair.opponent in columns
    }


def _row_labels(bots: Sequence[Version], cells: int) -> list[str]:
    rows = marks([bot.standing for bot in bots])
    return [f"{shortened(name, cells)} · {mark}" for name, mark in rows.items()]


def _room_for(labels: Sequence[str]) -> float:
    return 12 + 6.8 * max(map(cell_len, labels))


def _frame(canvas: Canvas, rows: Sequence[str]) -> None:
    axes, places = canvas.axes, range(len(rows))
    axes.set(xlim=(-0.5, len(rows) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_yticks(places, rows, color=COLOUR["ink"])
    axes.set_xticks(places, [row.rpartition(" ")[2] for row in rows])
    axes.xaxis.tick_top()
    axes.spines["bottom"].set_visible(False)
    axes.plot(places, places, "_", color=COLOUR["muted"], markersize=6)
