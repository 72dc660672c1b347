import json
import shutil
from pathlib import Path

import pytest

from arena.engine import Game
from arena.entrants.command_line_bots import find_bots
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock, Limits
from arena.run.pipeline import open_run
from arena.run.positions import BATCH, Answer, Haste, Position, ask_bots
from arena.run.spec import RunSpec
from arena.store import GameFacts

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]


def openings(number):
    sessions = [GameSession(Game(2), f"{seed:x}", Clock()) for seed in range(number)]
    return [Position(s.start(s.advance()), s.act(0, 0)) for s in sessions]


def answers_of(folder, positions, haste=None, **scripts):
    for name, script in scripts.items():
        (folder / name).mkdir()
        shutil.copy(Path(__file__).parents[1] / "support/scripted_bot.py", folder / name / "bot.py")
        command = ["{python}", "-S", "bot.py", json.dumps(script)]
        (folder / name / "bot.toml").write_text(f"command = {json.dumps(command)}")
    spec = RunSpec(game=GameFacts((2,)), clock=Clock(move_ms=777), limits=Limits(), jobs=2)
    bots = find_bots([str(folder / name) for name in scripts])
    with open_run(spec.with_bots(bots), stores=False) as run:
        run.start()
        return ask_bots(run, positions, haste=haste)


def test_every_bot_answers_every_position_in_order_on_the_runs_clock(tmp_path):
    positions = openings(BATCH + 3)
    last = {"act": "assert message['move_ms'] == 777; answer(action=message['legal'][-1])"}
    assert answers_of(tmp_path, positions, first={}, last=last) == {
        "first": [Answer(each.request.legal[0]) for each in positions],
        "last": [Answer(each.request.legal[-1]) for each in positions],
    }


def test_a_fault_costs_one_position_and_leaving_after_a_game_costs_none(tmp_path):
    positions = openings(3)
    frail = {"start": f"if message['seed'] == {positions[1].start.seed}: sys.exit(3)"}
    answers = answers_of(tmp_path, positions, frail=frail, brief={"end": "sys.exit()"})
    first, second, third = (Answer(each.request.legal[0]) for each in positions)
    assert answers["frail"] == [first, Answer(None, "exited with status 3"), third]
    assert answers["brief"] == [first, second, third]


def test_in_haste_a_bot_is_told_less_time_than_it_has_and_a_failing_one_is_given_up(tmp_path):
    positions, haste = openings(3), Haste(move_ms=1, bank_ms=2, seconds=60, faults=2)
    told = "assert (message['move_ms'], message['bank_ms']) == (1, 2); "
    slow = {"act": told + "import time; time.sleep(0.02); answer(action=message['legal'][0])"}
    answers = answers_of(tmp_path, positions, haste, slow=slow, frail={"act": "sys.exit(3)"})
    assert answers["slow"] == [Answer(each.request.legal[0]) for each in positions]
    assert [answer.fault for answer in answers["frail"]] == [
        *["exited with status 3"] * 2,
        "was asked no more",
    ]
