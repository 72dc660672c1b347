import copy
import itertools
import json
import random
import tomllib
from pathlib import Path

import pytest
from in_process import invoke
from jsonschema import Draft202012Validator

from arena.engine import EXPANSIONS, Game
from arena.kit.schemas import bot_schema, league_schema, protocol_schema
from arena.league import TEMPLATE
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import PROTOCOL, Chances, Hello, Ready, Reply, Value, encode

ROOT = Path(__file__).parents[2]
COMBINATIONS = [c for size in range(5) for c in itertools.combinations(EXPANSIONS, size)]


def closed(schema):
    """The published schema allows later fields. Today's messages must have none."""
    schema = copy.deepcopy(schema)
    for definition in schema["$defs"].values():
        definition["additionalProperties"] = False
    return Draft202012Validator(schema)


def messages(game, seed):
    """All the lines of a random game."""
    table, rng = GameSession(game, str(seed), Clock()), random.Random(seed)
    yield from (Hello(PROTOCOL, {"depth": 2}), Ready("ready"), table.start(0))
    while (seat := table.advance()) is not None:
        yield (act := table.act(seat, 5000))
        choice = rng.randrange(len(act.legal))
        yield Reply(act.id, act.legal[choice])
        table.play(choice)
    yield from (Ready("ready", judge=True), Value(1, act.view, act.legal), Chances(1, [0.5, 0.5]))
    yield table.end(0, table.state.ranks())


def shapes(value, path=""):
    """Each path in a message, with the type found there."""
    yield path, type(value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from shapes(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shapes(item, f"{path}[]")


def as_sent(message):
    return json.loads(encode(message))


@pytest.mark.slow
@pytest.mark.parametrize("expansions", COMBINATIONS, ids="+".join)
def test_real_messages_of_every_variant_fit_the_protocol(expansions):
    """Validation is slow, so each game gives it just the messages that hold something new."""
    validator = closed(protocol_schema())
    for players in range(2, 6):
        seen = set()
        for message in map(as_sent, messages(Game(players, expansions, max_rounds=10), players)):
            if not seen.issuperset(shape := set(shapes(message))):
                validator.validate(message)
                seen |= shape
        assert {(".view.turn", dict), (".ranks", list)} <= seen


@pytest.mark.parametrize(
    "spoil",
    [
        lambda act: act.update(type="move"),
        lambda act: act.update(id=0),
        lambda act: act.pop("legal"),
        lambda act: act["view"].pop("layout"),
        lambda act: act["view"]["turn"].update(phase="lunch"),
        lambda act: act["view"]["players"][1]["goods"].update(red="2"),
        lambda act: act["view"]["players"][1].update(companion="away"),
        lambda act: act["view"]["mocha"].update(barrier=3),
        lambda act: act["events"][0].pop("type"),
    ],
)
def test_a_spoiled_request_does_not_fit(spoil):
    validator = Draft202012Validator(protocol_schema())
    act = as_sent(list(itertools.islice(messages(Game(2, EXPANSIONS), 0), 4))[-1])
    assert validator.is_valid(act | {"later": "field"})
    spoil(act)
    assert not validator.is_valid(act)


@pytest.mark.parametrize(
    "file", [*sorted(ROOT.glob("configs/*.toml")), TEMPLATE], ids=lambda file: file.name
)
def test_every_sample_league_fits_its_schema(file):
    Draft202012Validator(league_schema()).validate(tomllib.loads(file.read_text()))


@pytest.mark.parametrize(
    "mistake",
    [
        "nmae = 'x'",
        "game.players = 6",
        "game.expansions = ['coffee']",
        "clock.move = 100",
        "schedule.format = 'swiss'",
        "[[bots]]\nname = 'what am I'",
        "[[bots]]\nplugin = 'random'\npath = 'too'",
    ],
)
def test_a_mistake_in_a_league_does_not_fit(mistake):
    validator, bots = Draft202012Validator(league_schema()), "\n[[bots]]\nplugin = 'random'"
    assert validator.is_valid(tomllib.loads(bots))
    assert not validator.is_valid(tomllib.loads(mistake + bots))


def test_a_bot_toml_fits_unless_it_reaches_out(tmp_path):
    invoke("new-bot", tmp_path, "--lang", "cpp")
    validator, entry = Draft202012Validator(bot_schema()), (tmp_path / "bot.toml").read_text()
    assert validator.is_valid(tomllib.loads(entry))
    assert not validator.is_valid(tomllib.loads(entry + "dir = '..'"))
