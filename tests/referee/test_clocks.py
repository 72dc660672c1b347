"""Clocks that differ by bot and by machine, and what is kept of them."""

import json

import pytest
from league_project import arena, bot

from arena.entrants.command_line_bots import find_bot
from arena.errors import BadInputError
from arena.process import speed
from arena.protocol.jobs import Clock, Limits, OwnClock, Rights

pytestmark = pytest.mark.usefixtures("warm_starts")


def told(project, name, game=0):
    """The move and the bank in each request, as stored."""
    seat = project.games()[game][0].index(name)
    lines = arena("replay", project.out, game, "--messages", seat).stdout.splitlines()
    return [(m["move_ms"], m["bank_ms"]) for m in map(json.loads, lines) if m["type"] == "act"]


def test_a_slower_machine_gets_more_time_and_a_faster_one_no_less_to_start(monkeypatch):
    clock = Clock(100, 5000, 10_000, "cpu", speed=1.0)
    monkeypatch.setattr(speed, "machine_speed", lambda: 0.5)
    assert clock.scaled(speed.clock_factor(clock.speed)) == Clock(200, 10_000, 20_000, "cpu")
    monkeypatch.setattr(speed, "machine_speed", lambda: 4)
    assert clock.scaled(speed.clock_factor(clock.speed)) == Clock(25, 1250, 10_000, "cpu")
    assert speed.clock_factor(None) == 1


@pytest.mark.parametrize(("sandbox", "move_ms"), [(False, 100), (True, 25)])
def test_a_fast_machine_does_not_shorten_a_wait_on_the_network(sandbox, move_ms):
    assert Rights(waits=True).clock_under(Clock(100), Limits(sandbox), 0.25).move_ms == move_ms


def test_the_speed_follows_a_drift_but_not_an_outlier(monkeypatch):
    samples = iter([0.06] * 6 + [9] + [0.03] * 8)
    monkeypatch.setattr(speed, "_time_the_work", lambda: next(samples))
    monkeypatch.setattr(speed.time, "monotonic", lambda: now)
    meter, readings = speed.Speedometer(), []
    for now in range(0, 900, 100):  # noqa: B007
        readings.append(meter.read())
    assert (readings[0], readings[-1]) == (0.5, 1)


def test_a_bot_on_the_command_line_takes_its_own_clock():
    entry = find_bot("greedy:clock.move=2s,lira=5,clock.bank=0s").entry
    assert (entry.options, entry.rights.clock) == ({"lira": 5}, OwnClock(None, 2000, 0))
    with pytest.raises(BadInputError, match=r'"clock\.move": 5 has no unit'):
        find_bot("greedy:clock.move=5")


def test_a_hand_in_cannot_give_itself_time(project):
    project.folder("mine", clock={"move": "1 hour"})
    with pytest.raises(BadInputError, match="Only the league file"):
        find_bot(str(project.root / "mine"))


@pytest.mark.slow
def test_each_bot_is_told_its_own_clock_as_scaled_and_the_folder_keeps_it(project):
    twin = bot("a", clock={"move": "20s", "bank": "0s"}) | {"name": "twin"}
    project.write(["a", twin], clock={"speed": 3}, schedule={"blocks": 1}).run()
    with project.store() as store:
        factor, _ = store.clock_factors()
        assert len({entrant.version for entrant in store.entrants}) == 2
    assert set(told(project, "a")) == {(round(60_000 * factor), round(5000 * factor))}
    assert set(told(project, "twin")) == {(round(20_000 * factor), 0)}
    assert f"multiplied by {factor:g}," in arena("leaderboard", project.out).stdout
    assert "[clock] speed was 3" in project.write(["a", twin]).run(expect=2).stderr


@pytest.mark.slow
def test_a_timeout_has_its_evidence_and_its_requests_as_they_were(project):
    slow = bot("slow", options={"think_ms": 60}, clock={"move": "10ms", "bank": "130ms"})
    project.write(["a", slow], game={"max_rounds": 9}, schedule={"blocks": 1}).run()
    fault = project.faults()[0]
    assert (fault.kind, bool(fault.processor)) == ("timeout", True)
    assert len(fault.times_us) == len(fault.banks_ms) > 1
    assert min(fault.times_us[:-1]) >= 59_000
    assert fault.banks_ms[1] == pytest.approx(130 - (fault.times_us[0] / 1000 - 10), abs=1)
    assert fault.times_us[-1] / 1000 > 10 + fault.banks_ms[-1]
    assert told(project, "slow") == [(10, bank) for bank in fault.banks_ms]
    arena("feedback", project.out, "--out", letters := project.root / "letters")
    letter = (letters / "slow/README.md").read_text()
    assert fault.processor in letter
    assert "depends on the machine" in letter
    stem = f"slow/game-0-seat-{fault.seat}"
    assert (letters / f"{stem}.jsonl").read_text().splitlines()[-1] == fault.request
    assert f"{fault.banks_ms[-1]} ms" in (letters / f"{stem}-times.md").read_text()
