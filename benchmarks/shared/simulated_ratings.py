"""The real placement on a scale, with dice in place of bots."""

from arena.rate.placement import THE_BOT, Placement
from arena.rating.batch import Z_95
from benchmarks.shared.league_simulation import draw_ranks


def simulate_rating(scale, elo, precision, rng, slope=1):
    """The anchors are all off in one direction, which is the worst case for the interval."""
    off = rng.gauss(0, 1) / Z_95
    truth = {rung: a.elo + off * a.margin for rung, a in scale.anchors.items()} | {THE_BOT: elo}
    placement = Placement(scale, precision)
    while not placement.is_finished:
        table = [THE_BOT, *placement.opponents(placement.blocks)]
        seatings = [table[first:] + table[:first] for first in range(len(table))]
        placement.add(
            (seats, draw_ranks([slope * truth[bot] for bot in seats], rng)) for seats in seatings
        )
    return placement
