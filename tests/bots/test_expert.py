"""`expert`, and its judge."""

import pickle

import pytest
from in_process import invoke

from arena.engine import Game
from arena.sdk import play
from arena_bots import expert
from arena_bots.expert import ExpertBot, library
from arena_bots.expert.judge import Judge
from arena_bots.expert.network import Network
from arena_bots.expert.position import Position
from arena_bots.expert.search import Search
from arena_bots.greedy import GreedyBot
from arena_bots.random import RandomBot
from arena_bots.search.deadline import Deadline
from benchmarks.shared.variants import COMBINATIONS

EVERYTHING = ["mocha", "letters", "pegasus", "kebab"]


class Recorder(ExpertBot):
    def start(self):
        self.turns = []

    def act(self, turn):
        self.turns.append((turn, super().act(turn)))
        return self.turns[-1][1]


@pytest.fixture(scope="module")
def decisions():
    """A game with every expansion, and the requests that seat 0 got in it."""
    bot = Recorder(iterations=1)
    play([bot, ExpertBot(iterations=1), ExpertBot(iterations=1)], Game(3, EVERYTHING), seed=4)
    return bot.game, [turn for turn, _ in bot.turns]


@pytest.mark.parametrize("number", range(len(COMBINATIONS)))
@pytest.mark.slow
def test_it_finishes_a_game_in_each_combination(number):
    players = 2 + (number + number // 4) % 4
    bots = [ExpertBot(iterations=2), RandomBot(), *(ExpertBot(iterations=1) for _ in range(3))]
    state = play(bots[:players], Game(players, COMBINATIONS[number]), seed=number)
    assert not state.capped
    assert state.ranks()[0] < state.ranks()[1]


def test_it_plays_by_earlier_rules():
    game = Game(2, EVERYTHING, rules=1)
    assert play([ExpertBot(iterations=1), RandomBot()], game).ranks() == [1, 2]


@pytest.mark.slow
def test_it_beats_greedy_with_no_rollouts():
    ranks = [play([GreedyBot(), ExpertBot(iterations=1)], seed=n).ranks()[1] for n in range(20)]
    assert ranks.count(1) >= 14


def test_with_iterations_a_game_repeats_whatever_the_bot_played_before():
    bot, game = Recorder(iterations=6), Game(2, EVERYTHING, max_rounds=6)

    def actions(seed):
        play([bot, RandomBot()], game, seed=seed, move_ms=1)
        return [action for _, action in bot.turns]

    first = actions(1)
    assert 0 < max(turn.counters.get("rollouts", 0) for turn, _ in bot.turns) <= 6
    assert actions(2) != first
    assert actions(1) == first


def test_no_rollout_starts_after_the_deadline():
    network, position = Network.load(), Position.new(2, 0, seed=1)
    made = []
    for seconds in (0.5, 3.5):
        search = Search(network, position, seed=0)
        deadline = Deadline(lambda search=search: search.rollouts, seconds)
        search._candidates = lambda actions, most, draws: dict.fromkeys(actions[:4], 0.0)
        search.choose(position.sensible_actions(), 1000, deadline)
        made.append(search.rollouts)
    assert made == [1, 4]


def test_a_copy_of_a_network_has_its_own_memory():
    network, position = Network.load(), Position.new(2, 0, seed=1)
    other = pickle.loads(pickle.dumps(network))
    assert other.pointer != network.pointer
    assert other.evaluate(position, 0) == network.evaluate(position, 0)


def test_what_a_seat_cannot_see_changes_no_chance(decisions):
    game, turns = decisions
    network = Network.load()
    for turn in turns[::5]:
        one, other = (Position.from_view(game, turn.view, seed) for seed in (1, 2))
        assert one.state.raw != other.state.raw
        assert network.evaluate(one, 0) == network.evaluate(other, 0)


def test_the_judge_values_every_legal_action_and_repeats_exactly(decisions):
    game, turns = decisions
    judge = Judge()
    for turn in turns[::7]:
        values = judge.action_values(game, turn.view)
        assert list(values) == turn.legal
        assert values == Judge().action_values(game, turn.view)
        for chances in [judge.win_chances(game, turn.view), *(v.win for v in values.values())]:
            assert len(chances) == 3
            assert sum(chances) == pytest.approx(1, abs=1e-4)


def test_a_finished_game_is_judged_by_its_ranks():
    game = Game(2, layout="short-paths")
    view = play([RandomBot(), ExpertBot(iterations=1)], game).view(0)
    assert Judge().win_chances(game, view) == [0, 1]
    with pytest.raises(ValueError, match="Seat 0 has nothing to decide"):
        Judge().action_values(game, view)


def test_the_judge_refuses_an_illegal_action(decisions):
    game, turns = decisions
    with pytest.raises(ValueError, match='"buy ruby" is not legal'):
        Judge().action_values(game, turns[0].view, ["buy ruby"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"iterations": 0}, "iterations must be a whole number"),
        ({"weights": 3}, "weights must be the path of a file"),
        ({"weights": "missing.bin"}, "missing.bin: No such file"),
        ({"weights": __file__}, "not what bots/training/train_expert.py writes"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        ExpertBot(**options)


@pytest.mark.slow
def test_without_its_library_it_says_what_to_do(monkeypatch, capsys, tmp_path):
    from arena.cli.commands.bots import bots
    from arena.sdk import declared_version

    bots()
    assert "not built" not in capsys.readouterr().err
    for module in (library, declared_version):
        monkeypatch.setattr(module, "EXTENSION_SUFFIXES", [".unbuilt"])
    bots()
    cause = 'The C library of "expert" was not built. Install a C compiler'
    assert cause in capsys.readouterr().err
    for bot in ("expert", "expert:iterations=1"):
        said = invoke("match", bot, "random", "--out", tmp_path / bot, exit_code=5).stderr
        assert said.splitlines()[-2].endswith("1 bot cannot play:")
        assert said.splitlines()[-1].lstrip().startswith(cause)
    library.library.cache_clear()
    with pytest.raises(ValueError, match=r"^expert's C library.*Install a C compiler"):
        expert.arena_bot()()
