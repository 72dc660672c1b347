"""The bundled bots keep their versions, for as long as they play as they did.

If a game differs, restore the bot's play, or change its ARENA_BOT_VERSION and remove its lines from
bots/, which record_bots.py wrote. A new version starts afresh on every ladder.
"""

import json

import pytest
from bundled_games import play_actions
from in_process import invoke
from public_surface import RELEASE

from arena.engine import COMPILED

pytestmark = pytest.mark.usefixtures("warm_starts")

BOTS = RELEASE / "bots"
LONG = [pytest.mark.slow, pytest.mark.skipif(not COMPILED, reason="takes minutes in pure Python")]


def recorded(name, marks=()):
    games = map(json.loads, (BOTS / f"{name}-games.jsonl").read_text().splitlines())
    return [pytest.param(g, id=f"{g['plugin']}-{name}-{g['seed']}", marks=marks) for g in games]


@pytest.mark.parametrize("game", recorded("quick") + recorded("long", LONG))
def test_a_bot_plays_as_it_did(game):
    played = play_actions(
        *(game[key] for key in ("plugin", "options", "settings", "seed", "rules"))
    )
    assert played == game["actions"]


@pytest.mark.slow
def test_the_bots_keep_their_versions_with_any_options(tmp_path):
    invoke("run", BOTS / "league.toml", "--out", tmp_path, "--jobs", 1)
    board = json.loads(invoke("leaderboard", tmp_path, "--format", "json").stdout)
    versions = {row["name"]: row["version"] for row in board["bots"] + board["unranked"]}
    assert json.loads((BOTS / "versions.json").read_text()).items() <= versions.items()
