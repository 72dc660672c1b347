"""Bots that are versioned, built and started, with no run around them."""

from arena.entrants.preparation import identify, start_up


def prepare(entries, workdir, clock, limits):
    return start_up(identify(entries, workdir, [workdir.resolve()]), clock, limits, 2, lambda: None)
