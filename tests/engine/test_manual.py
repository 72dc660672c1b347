"""The pages on the game name all that the engine has, and their examples are true."""

import json
import re

import pytest
from engine_insides import face_down, flag_names
from manual import DOCS, section, table_keys
from playouts import bonus_cards_of, played_out
from positions import position

from arena.engine import EXPANSIONS, PLACE_NAMES, Game, stand_ins, views
from benchmarks.shared.variants import ACTION_NAMES

BLANKS = {
    "place": r"\d+",
    "n": r"\d+",
    "colour": "(red|green|yellow|blue)",
    "kind": "(red|green|yellow|blue|coffee)",
    "goods": "R*G*Y*B*",
    "card": "[A-Z_0-9]+",
    "tile": "[a-z_0-9]+",
    "track": "(sultan|dealer|coffee house)",
    "seals": r"[12](\+[12])+",
}


def test_each_action_fits_exactly_one_listed_name_and_each_name_is_used():
    listed = table_keys("protocol.md", "Names")
    patterns = {name: re.sub(r"<(\w+)>", lambda blank: BLANKS[blank[1]], name) for name in listed}
    used = set()
    for action in ACTION_NAMES:
        fitting = [name for name, pattern in patterns.items() if re.fullmatch(pattern, action)]
        assert len(fitting) == 1, action
        used.update(fitting)
    assert used == listed


def test_the_example_turn():
    game = position(lira=2, smuggler=2, others={1: {"merchant": 2}})
    rows = re.findall(
        r"^\| (\w+) \|(.*)\| `(.*)` \|$", section("protocol.md", "A turn as decisions"), re.M
    )
    for phase, pending, action in rows:
        assert (game.turn.phase, ", ".join(game.turn.pending)) == (phase, pending.strip())
        game.play(action)
    assert game.state.to_move == 1


@pytest.mark.slow
def test_every_step_that_waits_is_listed(decisions):
    states = [
        state for kinds in decisions.values() for found in kinds.values() for _, state in found
    ]
    waiting = {step for state in states for step in state.view(0)["turn"]["pending"]}
    automatic = waiting - table_keys("protocol.md", "Pending steps")
    assert automatic == table_keys("protocol.md", "Automatic steps")


@pytest.mark.parametrize(
    ("heading", "shapes"),
    [
        ("The board", [views.View]),
        ("A player", [views.PlayerView]),
        ("The turn", [views.TurnView]),
        ("Tracks and piles", [views.TrackView, views.BonusPileView, views.NumberedPileView]),
        ("Mocha", [views.MochaView]),
        ("Letters", [views.LettersView]),
    ],
)
def test_every_field_of_the_view_is_listed(heading, shapes):
    assert table_keys("protocol.md", heading) == {
        key for shape in shapes for key in shape.__annotations__
    }


def test_every_flag_is_listed():
    assert table_keys("protocol.md", "Flags") == flag_names()


def test_every_event_is_listed_with_its_fields():
    rows = re.findall(r"^- `(\w+)` \((.*?)\): ", section("protocol.md", "Events"), re.M)
    game = Game(expansions=EXPANSIONS)
    events = [event for seed in range(20) for event in played_out(game, seed).events(None)]
    assert {(kind, *sorted(re.findall(r"\w+", fields))) for kind, fields in rows} == {
        (event["type"], *sorted(event.keys() - {"type"})) for event in events
    }


def test_the_example_view_and_events():
    game = Game(players=2, layout="short-paths")
    state = game.new_state(seed=7, events=True)
    for action in ("move 2", "leave assistant", "fill red"):
        state.apply(game.action_from_name(action))
    blocks = re.findall(r"```json\n(.*?)```", (DOCS / "protocol.md").read_text(), re.S)
    assert [json.loads(block) for block in blocks] == [state.view(0), state.events(0)]


def test_the_rules_name_every_place_card_tile_and_stand_in():
    text = (DOCS / "rules.md").read_text()
    game = Game(expansions=EXPANSIONS)
    tables = [name for name in vars(stand_ins) if name.isupper() and name != "TABLES"]
    names = [*bonus_cards_of(game), *face_down(game.new_state(0), "kiosk"), *tables]
    assert [name for name in names if f"`{name}`" not in text] == []
    assert [title for title in PLACE_NAMES.values() if title.split()[0] not in text] == []
