import pytest
from msgspec.structs import replace
from scripted_games import blamed, play_game, play_games

from arena.process.kept_log import MAX_LOG_BYTES
from arena.protocol.jobs import Limits

pytestmark = pytest.mark.slow

KEEPING = Limits(keep_logs=True)


def says(text):
    return f"print({text}, file=sys.stderr, flush=True)\n"


def test_each_game_has_its_own_log_and_notes(scripted, limits):
    talker = scripted(
        start=says("'start', games"),
        act="answer(note=message['legal'][0], counters={'asked': 1})",
        end=says("'end', games"),
    )
    games = play_games(scripted("quiet"), talker, games=2, limits=replace(limits, keep_logs=True))
    second = 1 if limits.sandbox else 2  # there, each game has a fresh process
    assert [game.logs for game in games] == [("", f"start {n}\nend {n}\n") for n in (1, second)]
    for game in games:
        assert [game.actions[note.at][1:] for note in game.notes] == [
            (1, note.text) for note in game.notes
        ]
        assert len(game.notes) == game.seats[1].decisions == game.seats[1].counters["asked"]


def test_a_flood_keeps_its_beginning_and_its_end_and_is_no_fault(scripted):
    flood = says("'first' + 'x' * 5_000_000 + 'last'")
    game = play_game(scripted(start=flood), scripted("quiet"), limits=KEEPING)
    log = game.logs[0]
    assert (blamed(game), log[:5], log[-5:]) == ([], "first", "last\n")
    assert f"[{5_000_010 - MAX_LOG_BYTES:,} bytes were cut]" in log
    assert len(log) < MAX_LOG_BYTES + 50


def test_a_bot_that_faults_keeps_its_log_and_only_on_request(scripted):
    bots = scripted(act="sys.exit('last words')"), scripted("quiet")
    assert play_game(*bots, limits=KEEPING).logs == ("last words\n", "")
    assert play_game(*bots).logs == ()
