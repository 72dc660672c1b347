"""Runs the real `arena` command on throw-away leagues of four bots."""

import sys
import tempfile
from pathlib import Path

from arena.engine import Game
from arena.protocol.game_session import GameSession
from arena.protocol.messages import encode
from arena.store import Store
from benchmarks.shared.commands import arena
from benchmarks.shared.leagues import TRIVIAL_BOT, league_file

TRIVIAL = {"command": ["{python}", TRIVIAL_BOT / "bot.py"]}
SEATS = 4


def write_league(scratch, bot, games, max_rounds, **keys):
    """Returns the file. Its results go to the folder `out` beside it."""
    bots = [{"name": f"bot{seat}"} | bot for seat in range(SEATS)]
    keys |= {"game": {"max_rounds": max_rounds}, "schedule": {"blocks": games // SEATS}}
    return league_file(Path(tempfile.mkdtemp(dir=scratch)), bots, **keys)


def play(scratch, bot, games, max_rounds, jobs=1, python=sys.executable, **keys):
    """Returns the results folder, and the seconds that the whole command took."""
    league = write_league(scratch, bot, games, max_rounds, **keys)
    return league.with_name("out"), arena("run", league, "--jobs", jobs, python=python).seconds


def act_lines(folder, games):
    """The requests of the first games, as their seats got them."""
    with Store.open(folder) as store:
        stored = [store.game(number) for number in range(min(games, store.game_count))]
        clock = store.league.clock
    lines = []
    for game in stored:
        table = GameSession(Game(**game.settings), game.seed, clock)
        while (seat := table.advance()) is not None:
            lines.append(encode(table.act(seat, clock.bank_ms)))
            _, _, action = game.actions[len(table.actions)]
            table.play(table.legal().index(action))
    return lines
