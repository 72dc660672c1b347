import shutil
import subprocess
import sys
from pathlib import Path

import playouts
import pytest
from positions import CARAVANSARY, position

import arena
from arena.engine import EXPANSIONS, RULES_VERSION, Game
from arena.engine.revisions import PLAYABLE
from benchmarks.shared.variants import COMBINATIONS


def test_every_version_that_stored_games_name_is_playable():
    assert list(PLAYABLE) == ["1-67ee63", "2-67ee63"]
    assert (Game().rules, Game(rules=1).rules) == (RULES_VERSION, "1-67ee63")
    assert repr(Game(rules="1-67ee63")).endswith(", rules='1-67ee63')")


@pytest.mark.parametrize("rules", ["1-000000", "1", 0, True, []])
def test_other_rules_are_refused(rules):
    with pytest.raises(ValueError, match=r"no rules version .* It has: 1-67ee63, 2-67ee63"):
        Game(rules=rules)


@pytest.mark.parametrize("expansions", COMBINATIONS)
def test_a_seed_keeps_its_deal(expansions):
    old, new = (Game(4, expansions, rules=n).new_state(5, events=True) for n in (1, 2))
    assert (old.view(1), old.events(None)) == (new.view(1), new.events(None))


def test_the_discards_are_shuffled_as_the_last_card_is_drawn():
    game = position(at=CARAVANSARY, deck=["FAR"], discarded="bonus").play("take cards", "from deck")
    assert (game.board.bonus_pile, game.legal) == ({"size": 25, "discards": []}, ["from deck"])
    assert [event["type"] for event in game.state.events(None)[-2:]] == ["draw", "shuffle"]


def test_with_no_discards_then_they_are_shuffled_when_a_card_is_needed():
    game = position(at=CARAVANSARY, deck=["FAR", "STAY"], hoarded="bonus", governor=CARAVANSARY)
    game.play("take cards", "from deck", "from deck", "discard FAR")
    assert game.board.bonus_pile == {"size": 0, "discards": ["FAR"]}
    assert game.play("meet governor").me.hand == ["FAR", "STAY"]


def test_the_other_piles_wait_until_a_card_is_needed():
    game = position("letters", at=21, letter_deck=[1, 2], discarded="letter").play("take letters")
    assert (game.board.letter_pile["size"], game.events("shuffle")) == (0, [])


CORRECTIONS = {
    "stand_ins.py": {
        '"lira_4": (2, {"lira": 4}),': '"lira_4": (0, {"lira": 1}), "new": (3, {"lira": 9}),',
        '"red": (2, {"goods": "R"})': '"red": (1, {"goods": "RR"})',
        '(2, {"plain_goods": 1, "lira": 2}, 4)': '(3, {"lira": 3}, 0)',
        '"NO_FEES": 2': '"NO_FEES": 1',
        "21, 22, 23, 24]": "21, 22]",
        '4: ("G", 0)': '4: ("B", 1)',
        "[16, 15, 18, 3, 10]": "[15, 16, 18, 3, 10]",
    },
    "revisions.py": {"LATEST = ": "LATEST = 1 + ", "Any]] = {}": "Any]] = {LATEST: %r}"},
}
DIGESTS = f"""
from arena.engine import Game
from playouts import played_out
for rules in [*{list(PLAYABLE)}, None]:
    game = Game(4, {EXPANSIONS}, "first-game", max_rounds=40, rules=rules)
    state = played_out(game, seed=1)
    print(state.digest(), state.scores())
"""


@pytest.mark.slow
def test_earlier_games_stay_playable_after_every_stand_in_is_corrected(tmp_path):
    def digests():
        env = {"PYTHONPATH": f"{tmp_path}:{Path(playouts.__file__).parent}"}
        command = [sys.executable, "-B", "-P", "-c", DIGESTS]
        return subprocess.check_output(command, env=env, text=True).splitlines()

    *earlier, current = digests()
    shutil.copytree(Path(arena.__file__).parent, tmp_path / "arena")
    for name, edits in CORRECTIONS.items():
        file = tmp_path / "arena" / "engine" / name
        for old, new in edits.items():
            assert old in file.read_text()
            new = new.replace("%r", repr(arena.engine.stand_ins.TABLES))
            file.write_text(file.read_text().replace(old, new))
    *still, corrected = digests()
    assert still == earlier
    assert corrected != current
