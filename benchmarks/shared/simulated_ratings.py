"""The real placement on a scale, with dice in place of bots."""

from arena.rate.placement import THE_BOT, Placement
from arena.rating.batch import Z_95
from benchmarks.shared.league_simulation import draw_ranks

HOPELESS_ELO = -10_000


def simulate_rating(scale, elo, precision, rng, faults=0):
    """The anchors are all off in one direction, which is the worst case for the interval."""
    off = rng.gauss(0, 1) / Z_95
    truth = {rung: a.elo + off * a.margin for rung, a in scale.anchors.items()} | {THE_BOT: elo}

    def ranks(seats):
        fault = {THE_BOT: HOPELESS_ELO} if faults and rng.random() < faults else {}
        return draw_ranks([(truth | fault)[bot] for bot in seats], rng)

    placement = Placement(scale, precision)
    while not placement.is_finished:
        table = [THE_BOT, *placement.opponents(placement.blocks)]
        seatings = [table[first:] + table[:first] for first in range(len(table))]
        placement.add((seats, ranks(seats)) for seats in seatings)
    return placement
