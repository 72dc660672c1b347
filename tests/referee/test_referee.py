"""Whole games: the record, the messages, the substitute and the reuse of processes."""

import json
import os

import psutil
import pytest
from msgspec.structs import replace
from scripted_games import (
    PATIENT,
    SEED,
    blamed,
    block,
    confession,
    play_game,
    play_games,
    survivors,
)

from arena.engine import Game
from arena.entrants.entries import Entry
from arena.entrants.variables import variables_of
from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec
from arena.protocol.seeds import deal_seed
from arena.referee import process_pool
from arena.referee.referee import Referee
from arena.referee.stored_game_messages import seat_messages

pytestmark = pytest.mark.slow

RANDOM = BotSpec("random", "v1", plugin="random")
LOGGING = {
    "hello": "log(); ready()",
    "start": "log()",
    "act": "log(); answer()",
    "end": "log()",
}


def replayed(game):
    rules = Game(**game.settings)
    state = rules.new_state(deal_seed(SEED), events=True)
    choices = [0] * len(game.seats)
    for round_number, seat, name in game.actions:
        assert (round_number, seat) == (state.round, state.to_move)
        choices[seat] += len(state.legal_actions()) > 1
        state.apply(rules.action_from_name(name))
    return state, choices


def test_the_record_is_the_game_that_was_played():
    game = play_game(RANDOM, RANDOM, RANDOM, rounds=200)
    state, choices = replayed(game)
    assert state.is_over
    assert not game.faults
    assert (game.digest, game.rounds, game.capped) == (state.digest(), state.round, state.capped)
    assert [seat.rank for seat in game.seats] == state.ranks()
    assert [seat.lira for seat in game.seats] == [score["lira"] for score in state.scores()]
    assert [seat.decisions for seat in game.seats] == choices
    assert any(seat.rubies for seat in game.seats)
    assert all(sum(seat.rubies_from.values()) == seat.rubies for seat in game.seats)
    assert all(0 < seat.slowest_us < seat.think_us for seat in game.seats)


def test_a_reused_process_plays_as_a_fresh_one_does():
    first, second = play_games(RANDOM, RANDOM, games=2, rounds=5)
    assert first.digest == second.digest


def test_a_bot_gets_the_messages_of_the_protocol(scripted, tmp_path):
    bot = replace(scripted(**LOGGING), options={"depth": 3})
    game = play_game(scripted(), bot)
    hello, start, *acts, end = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert hello == {"type": "hello", "protocol": 1, "options": {"depth": 3}}
    assert (start["type"], start["seat"], start["clock"]) == ("start", 1, "wall")
    assert sorted(place for row in start["game"]["layout"] for place in row) == [*range(1, 17)]
    assert [act["id"] for act in acts] == [*range(1, game.seats[1].decisions + 1)]
    assert all(len(act["legal"]) > 1 and act["move_ms"] == PATIENT.move_ms for act in acts)
    assert end["ranks"] == [seat.rank for seat in game.seats]
    told = [event for message in [*acts, end] for event in message["events"]]
    assert told == replayed(game)[0].events(1)


@pytest.mark.parametrize(
    "script",
    [
        {},
        {"act": "log(); sys.exit() if nth(3) else answer()"},
        {"hello": "log(); sys.exit()"},
    ],
    ids=["whole game", "fault", "no start"],
)
def test_a_stored_game_gives_back_the_exact_messages(scripted, tmp_path, script):
    game = play_game(scripted(act="sys.exit()"), scripted(**LOGGING | script), rounds=6)
    assert b"".join(seat_messages(SEED, game, 1, PATIENT)) == (tmp_path / "log").read_bytes()


def test_messages_are_not_rebuilt_from_a_record_that_cannot_give_them(scripted):
    game = play_game(scripted(), scripted())
    with pytest.raises(BadInputError, match="rules version old"):
        seat_messages(SEED, replace(game, rules="old"), 0)
    with pytest.raises(BadInputError, match="no seat 2"):
        seat_messages(SEED, game, 2)
    with pytest.raises(BadInputError, match="do not fit"):
        seat_messages(SEED, replace(game, actions=game.actions[:3]), 0)


def test_bots_that_fault_tie_for_last_and_a_seeded_substitute_plays_on(scripted):
    bots = scripted(act="sys.exit()"), scripted(), scripted(act="answer(action='fly')")
    first, second = play_games(*bots, games=2, rounds=8)
    assert blamed(first) == [(0, "crash"), (2, "illegal")]
    assert [seat.rank for seat in first.seats] == [2, 1, 2]
    assert [seat.decisions for seat in first.seats][::2] == [1, 1]
    assert replayed(first)[0].is_over
    assert first.digest == second.digest


def test_a_trusted_bot_keeps_its_process_from_block_to_block(scripted, tmp_path):
    job = block(scripted(load="note('starts')", end="note('ends')"), scripted(), games=2)
    with Referee() as referee:
        referee.play_block(job)
        referee.play_block(job)
    assert (tmp_path / "starts").read_text() == "\n"
    assert (tmp_path / "ends").read_text() == "\n" * 4


@pytest.mark.parametrize("leave", ["sys.exit()", "os._exit(3)", "time.sleep(0.1); os._exit(3)"])
def test_a_process_that_exits_between_games_is_started_again(scripted, leave):
    games = play_games(scripted(end=leave), scripted(), games=3)
    assert [game.faults for game in games] == [(), (), ()]
    assert len({game.digest for game in games}) == 1


def test_a_slow_exit_between_games_is_no_timeout(scripted):
    games = play_games(
        scripted(end="hang()"), scripted(), games=2, clock=replace(PATIENT, move_ms=700)
    )
    assert [game.faults for game in games] == [(), ()]


def test_a_crash_at_the_start_of_a_later_game_is_still_a_crash(scripted):
    games = play_games(scripted(start="assert games == 1"), scripted(), games=2)
    assert [blamed(game) for game in games] == [[], [(0, "crash")]]


def test_processes_and_descriptors_stay_bounded_in_a_large_field(scripted, tmp_path, monkeypatch):
    monkeypatch.setattr(process_pool, "MAX_IDLE", 3)
    descriptors = psutil.Process().num_fds
    before = descriptors()
    with Referee() as referee:
        for number in range(5):
            referee.play_block(block(scripted(f"a{number}"), scripted(f"b{number}"), rounds=1))
        assert len(survivors(tmp_path)) == 2 * 3  # each bot has a supervisor
        assert descriptors() <= before + 4 * 3
    assert descriptors() <= before


def test_a_bot_has_a_second_to_exit(scripted, tmp_path):
    play_game(scripted(eof="time.sleep(0.2); note('saved')"), scripted(eof="hang()"))
    assert (tmp_path / "saved").exists()


def test_a_tap_sees_and_alters_the_conversation(scripted):
    answers = []

    class Tap:
        def sent(self, bot, seat, line):
            return b'{"type":"weather"}\n' + line

        def received(self, bot, seat, line, seconds):
            answers.append(seat)

    with Referee(Tap()) as referee:
        (game,) = referee.play_block(block(scripted(), scripted(unknown="sys.exit()"))).games
    assert blamed(game) == [(1, "crash")]
    assert answers == [0] * game.seats[0].decisions


def test_no_seed_reaches_a_bot(scripted, tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_SEED", "the-secret-of-the-league")
    spy = scripted(load="note('log', [sys.argv, dict(os.environ)])", **LOGGING)
    play_game(spy, scripted())
    seen = (tmp_path / "log").read_text()
    assert os.environ["PATH"] in seen
    deal = deal_seed(SEED)
    for secret in ("the-secret-of-the-league", SEED, str(deal), f"{deal:x}", str(deal % 2**53)):
        assert secret not in seen


@pytest.mark.parametrize(("set_by_user", "seed"), [("", "0"), ("7", "7")])
def test_python_bots_order_their_sets_alike_in_every_run(
    scripted, limits, monkeypatch, set_by_user, seed
):
    monkeypatch.setenv("PYTHONHASHSEED", set_by_user)
    bot = scripted(act="confess(os.environ['PYTHONHASHSEED'], list(set(message['legal'])))")
    bot = replace(bot, environment=variables_of(Entry("bot")))
    monkeypatch.setenv("PYTHONHASHSEED", "6640")  # as Dask's nanny does on a worker
    first, second = (confession(play_game(bot, scripted(), limits=limits)) for _ in range(2))
    assert first == second
    assert first[0] == seed
