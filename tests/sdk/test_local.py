import pytest

from arena.engine import Game, IllegalActionError
from arena.protocol.jobs import BlockJob, BotSpec, Clock
from arena.referee.referee import Referee
from arena.sdk import Bot, play
from arena_bots.random import RandomBot

SHORT = Game(players=2, max_rounds=4)


@pytest.mark.slow
def test_a_game_in_process_is_the_game_that_the_referee_plays():
    bot = BotSpec("random", "v1", plugin="random")
    job = BlockJob(0, "7", SHORT.settings, (bot,), ((0, 0),), Clock(20_000, 0, 30_000))
    with Referee() as referee:
        (game,) = referee.play_block(job).games
    assert play([RandomBot(), RandomBot()], SHORT, seed=7).digest() == game.digest
    assert play([RandomBot(), RandomBot()], SHORT, seed=8).digest() != game.digest


@pytest.mark.parametrize("milliseconds", [1e3, float("inf")])
def test_a_clock_may_be_any_number(milliseconds):
    class Watcher(RandomBot):
        def act(self, turn):
            self.told = (turn.move_ms, turn.bank_ms)
            return super().act(turn)

    bot = Watcher()
    play([bot, RandomBot()], SHORT, move_ms=milliseconds, bank_ms=milliseconds)
    assert bot.told == (milliseconds, milliseconds)


def test_a_bot_is_told_its_seat_its_game_and_the_result():
    class Diarist(RandomBot):
        def start(self):
            self.diary = [self.seat, self.game.settings["layout"]]

        def end(self, ranks, events):
            self.diary.append(ranks)

    bot = Diarist()
    state = play([RandomBot(), bot], SHORT)
    assert bot.diary == [1, state.view(1)["layout"], state.ranks()]


def test_an_illegal_action_raises():
    class Cheat(Bot):
        def act(self, turn):
            return "take all rubies"

    with pytest.raises(IllegalActionError, match="Seat 0 chose 'take all rubies'"):
        play([Cheat(), RandomBot()])


@pytest.mark.parametrize("bots", [[RandomBot()], [RandomBot()] * 2])
def test_each_seat_needs_a_bot_of_its_own(bots):
    with pytest.raises(ValueError, match="2 seats"):
        play(bots, SHORT)
