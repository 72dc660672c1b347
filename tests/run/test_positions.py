import json
import shutil
from pathlib import Path

import pytest

from arena.engine import Game
from arena.entrants.command_line_bots import find_bots
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock, Limits
from arena.run.pipeline import open_run
from arena.run.positions import BATCH, Answer, Position, ask_bots
from arena.run.spec import RunSpec
from arena.store import GameFacts

pytestmark = pytest.mark.slow


def openings(number):
    sessions = [GameSession(Game(2), f"{seed:x}", Clock()) for seed in range(number)]
    return [Position(s.start(s.advance()), s.act(0, 0)) for s in sessions]


def answers_of(folder, positions, **scripts):
    for name, script in scripts.items():
        (folder / name).mkdir()
        shutil.copy(Path(__file__).parents[1] / "support/scripted_bot.py", folder / name / "bot.py")
        command = ["{python}", "-S", "bot.py", json.dumps(script)]
        (folder / name / "bot.toml").write_text(f"command = {json.dumps(command)}")
    spec = RunSpec(game=GameFacts((2,)), clock=Clock(move_ms=777), limits=Limits(), jobs=2)
    bots = find_bots([str(folder / name) for name in scripts])
    with open_run(spec.with_bots(bots), stores=False) as run:
        run.start()
        return ask_bots(run, positions)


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
