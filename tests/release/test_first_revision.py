"""Games of the first release were played under revision 1 of the rules, and stay whole."""

import json
import shutil
from hashlib import sha256

import pytest
from in_process import invoke
from public_surface import RELEASE

from arena.engine import RULES_VERSION, Game
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import encode
from arena.sdk import Bot
from arena.sdk.server import respond

pytestmark = pytest.mark.usefixtures("warm_starts")

STORED = RELEASE / "stored"
MESSAGES = json.loads((STORED / "messages.json").read_text())


@pytest.fixture(params=MESSAGES)
def folder(request, tmp_path):
    return shutil.copytree(STORED / request.param, tmp_path / request.param)


def test_its_seats_get_the_same_messages(folder):
    for game, seat, expected in MESSAGES[folder.name]:
        sent = invoke("replay", folder, game, "--messages", seat).stdout_bytes
        as_then = sent.replace(b',"rules":"1-67ee63"', b"", 1)  # `start` had no `rules`
        assert sha256(as_then).hexdigest() == expected


def test_every_game_is_verified(folder):
    count = len((STORED / f"{folder.name}.games.jsonl").read_text().splitlines())
    assert f"{count} of {count} games agree" in invoke("verify", folder).stdout


@pytest.mark.slow
def test_its_games_show_their_boards(folder, tmp_path):
    assert "Governor" in invoke("replay", folder, 0, "--round", 1).stdout
    invoke("site", folder, "--out", tmp_path / "site")
    pages = [page.read_text() for page in (tmp_path / "site").rglob("*.html")]
    replays = [page for page in pages if "rules version 1-67ee63" in page]
    assert replays
    assert all('"patches"' in page for page in replays)


class First(Bot):
    def act(self, turn):
        return turn.legal[0]


def start_of(game):
    return json.loads(encode(GameSession(game, "1", Clock()).start(0)))


@pytest.mark.parametrize("rules", ["1-67ee63", RULES_VERSION])
def test_a_bot_is_told_the_rules(rules):
    bot, start = First(), start_of(Game(2, rules=rules))
    respond(bot, start)
    assert start["rules"] == bot.game.rules == rules
    assert Game(**start["game"]).players == 2


def test_a_bot_whose_sdk_lacks_the_rules_says_so():
    with pytest.raises(ValueError, match="no rules version '99-later'"):
        respond(First(), start_of(Game(2)) | {"rules": "99-later"})
