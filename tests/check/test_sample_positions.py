import json

from arena.check.checks import Conditions
from arena.engine import Game
from arena.protocol.jobs import Clock, Limits


def test_the_samples_hold_every_kind_of_decision_and_rich_late_positions():
    acts = []
    for sample in Conditions(Clock(), Limits()).samples():
        start, *requests = map(json.loads, sample.lines(Clock(), sample.decisions))
        assert {act["view"]["to_move"] for act in requests} == {start["seat"]}
        acts += requests
    game = Game()
    verbs = {game.action_name(action).split()[0] for action in range(game.action_count)}
    assert {action.split()[0] for act in acts for action in act["legal"]} == verbs
    own = [act["view"]["players"][act["view"]["seat"]] for act in acts]
    for holding, least in {"rubies": 4, "lira": 45, "capacity": 5}.items():
        assert max(player[holding] for player in own) >= least
    assert max(act["view"]["round"] for act in acts) >= 60
    assert len(acts) < 200
