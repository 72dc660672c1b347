"""An executor that draws ranks in place of playing, for tests of all that lies around the games."""

import random

from arena.protocol.records import BlockRecord, GameRecord, SeatResult
from benchmarks.shared.league_simulation import draw_ranks


def rolled(job):
    """A record for the job. A bot's strength is its option `elo`."""
    rng = random.Random(job.seed)
    games = []
    for seating in job.seatings:
        bots = [job.bots[index] for index in seating]
        ranks = draw_ranks([bot.options.get("elo", 0) for bot in bots], rng)
        seats = tuple(
            SeatResult(bot.name, bot.version, rank, 0, 0, 0, 0, {}, 1, 1, 1)
            for bot, rank in zip(bots, ranks, strict=True)
        )
        digest = f"{rng.getrandbits(64):016x}"
        games.append(GameRecord(seats, job.game, job.rules, 1, False, (), (), digest))
    return BlockRecord(job.block, job.seed, tuple(games))


class FakeExecutor:
    """It finishes its blocks in a random order, and can be interrupted after so many."""

    def __init__(self, slots=1, interrupt_after=None):
        self.slots = slots
        self.submitted = []
        self._running = []
        self._left = interrupt_after
        self._rng = random.Random(slots)

    def submit(self, job):
        self.submitted.append(job.block)
        self._running.append(job)

    def collect(self, timeout):
        if self._left is not None:
            if self._left == 0:
                raise KeyboardInterrupt
            self._left -= 1
        turn = self._rng.randrange(min(self.slots, len(self._running)))
        return [rolled(self._running.pop(turn))]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass


def use_fake_executor(monkeypatch, interrupt_after=None):
    """From now on, runs in this process start no bot."""
    monkeypatch.setattr("arena.entrants.preparation.handshake", lambda *_: None)
    monkeypatch.setattr(
        "arena.run.pipeline.open_executor",
        lambda spec, _: FakeExecutor(spec.local_slots, interrupt_after),
    )
