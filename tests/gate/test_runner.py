import random
from contextlib import AbstractContextManager

import pytest

from arena.config.flags import Flags
from arena.gate import runner
from arena.gate.blocks import gate_job
from arena.gate.setup import Request, load_gate
from arena.protocol.jobs import BotSpec
from arena.protocol.records import BlockRecord
from benchmarks.shared.made_up_league import made_up_game


class WinsFirst(AbstractContextManager):
    """Workers on which the candidate wins quickly, and loses slowly."""

    def __init__(self, slots):
        self.slots = slots
        self.playing = []

    def submit(self, job):
        wins = random.Random(job.seed).random() < 0.4
        game = made_up_game(["candidate", "baseline"], [1, 2] if wins else [2, 1])
        self.playing.append((not wins, job.block, BlockRecord(job.block, job.seed, (game,))))

    def collect(self, timeout):
        self.playing.sort()
        return [self.playing.pop(0)[-1]]

    def __exit__(self, *_):
        pass


def test_the_order_in_which_blocks_end_changes_nothing(monkeypatch):
    monkeypatch.setattr("arena.entrants.preparation.handshake", lambda *_: None)
    monkeypatch.setattr("arena.run.pipeline.open_executor", lambda spec, _: WinsFirst(spec.jobs))
    request = Request(candidate="random", baseline="random")
    verdicts = [
        runner.run_gate(load_gate(request, Flags(jobs=jobs, seed=0))) for jobs in (1, 3, 200)
    ]
    assert len({(verdict.outcome, verdict.blocks, verdict.llr) for verdict in verdicts}) == 1
    assert verdicts[0].outcome == "failed"


def seatings(names, players, block=0):
    gate = load_gate(Request(candidate="random", baseline="random"), Flags(players=players))
    job = gate_job(block, gate, [BotSpec(name, "v1", "random") for name in names])
    return ["".join(job.bots[bot].name for bot in seating) for seating in job.seatings]


@pytest.mark.parametrize("players", [2, 5])
def test_the_candidate_takes_each_seat_once(players):
    expected = {"B" * seat + "C" + "B" * (players - seat - 1) for seat in range(players)}
    assert sorted(seatings("CB", players)) == sorted(expected)


def test_against_a_pool_both_get_the_same_seats_and_opponents():
    met = set()
    for block in range(6):
        games = seatings("CBxyz", 3, block)
        assert {game.index("C") for game in games[:3]} == {0, 1, 2}
        assert [game.replace("C", "B") for game in games[:3]] == games[3:]
        met |= set(games[0])
    assert met == set("Cxyz")
