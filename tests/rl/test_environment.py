import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

from arena import rl
from arena.engine import IllegalActionError

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from arena.rl.rewards import rewards_for

VARIANTS = pytest.mark.parametrize(
    "expansions", [[], ["mocha", "letters"]], ids=["base", "great bazaar"]
)


def play_out(env, choose):
    """Each agent's reward, termination and truncation at the end."""
    endings = {}
    for agent in env.agent_iter():
        observation, *ending, _ = env.last()
        endings[agent] = tuple(ending)
        env.step(None if any(ending[1:]) else choose(agent, observation))
    return endings


@VARIANTS
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # once the game is over
def test_pettingzoo_api(expansions):
    api_test(rl.env(players=4, expansions=expansions, max_rounds=20), num_cycles=1000)


@VARIANTS
def test_pettingzoo_seed(expansions):
    seed_test(lambda: rl.env(players=4, expansions=expansions, max_rounds=20))


def test_a_seed_fixes_a_series_of_different_deals():
    def layouts():
        env = rl.env()
        for seed in (np.int64(5), None, None):
            env.reset(seed=seed)
            yield str(env.unwrapped.view("player_0")["layout"])

    assert list(layouts()) == list(layouts())
    assert len(set(layouts())) == 3


def test_an_agent_gets_what_a_bot_would_make_of_its_view():
    env = rl.env(players=3, expansions=["mocha", "letters"], max_rounds=10)
    env.reset(seed=3)
    game, rng = env.unwrapped.game, np.random.default_rng(3)

    def choose(agent, observation):
        view = env.unwrapped.view(agent)
        legal = list(map(game.action_name, game.sample_state(view, 0).legal_actions()))
        assert len(legal) > 1
        assert np.array_equal(observation["observation"], rl.encode(view))
        assert np.array_equal(observation["action_mask"], rl.action_mask(legal))
        assert not any(
            env.observe(other)["action_mask"].any() for other in set(env.agents) - {agent}
        )
        return rng.choice(np.flatnonzero(observation["action_mask"]))

    assert len(play_out(env, choose)) == 3


def test_the_round_cap_terminates_and_ranks_as_the_game_stands():
    env = rl.env(players=2, layout="short-paths", max_rounds=1)
    env.reset(seed=0)
    plans = {"player_0": ["move 5", "leave assistant", "collect mail"], "player_1": ["move 2"]}

    def choose(agent, _):
        return env.unwrapped.game.action_from_name((plans[agent] or ["end turn"]).pop(0))

    assert play_out(env, choose) == {"player_0": (1, True, False), "player_1": (-1, True, False)}


def test_a_finished_game_terminates():
    env = rl.env(players=2, layout="short-paths", max_rounds=10_000)
    env.reset(seed=0)
    rng, game = np.random.default_rng(0), env.unwrapped.game
    keen = ("buy", "call 7", "sell", "fill", "take", "supply", "pick", "leave", "pay", "gather all")

    def choose(_, observation):
        legal = np.flatnonzero(observation["action_mask"])
        return rng.choice([a for a in legal if game.action_name(a).startswith(keen)] or legal)

    assert sorted(play_out(env, choose).values()) == [(-1, True, False), (1, True, False)]


@pytest.mark.parametrize(
    ("ranks", "rewards"),
    [([2, 1], [-1, 1]), ([1, 1], [0, 0]), ([1, 2, 3], [1, 0, -1]), ([1, 1, 3], [0.5, 0.5, -1])],
)
def test_rewards_count_the_opponents_beaten(ranks, rewards):
    assert rewards_for(ranks) == rewards


def test_an_illegal_action_raises_and_changes_nothing():
    env = rl.env()
    env.reset(seed=0)
    before = env.unwrapped.view("player_0")
    with pytest.raises(IllegalActionError):
        env.step(env.unwrapped.game.action_from_name("buy ruby"))
    assert env.unwrapped.view("player_0") == before


def test_it_renders_as_text():
    env = rl.env(players=2, render_mode="ansi")
    env.reset(seed=0)
    assert "player_1, Fountain: 0 Rubies, 3 Lira" in env.render()
    assert "16 Gemstone Dealer" in env.render()


@pytest.mark.slow
@pytest.mark.parametrize("call", ["env()", "vector_env(2)"])
def test_without_the_extra_the_encoder_works_and_an_environment_says_what_to_install(call):
    code = (
        "import sys; sys.modules['pettingzoo'] = sys.modules['gymnasium'] = None\n"
        f"from arena import rl; print(rl.action_mask(['pass']).sum()); rl.{call}"
    )
    child = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert child.stdout == "1\n"
    assert 'pip install ".[rl]"' in child.stderr.splitlines()[-1]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_duplicate_of_a_reset_environment_plays_the_same_games(duplicate):
    original = rl.env(players=2, expansions=["mocha", "letters"], max_rounds=5)
    original.reset(seed=3)
    envs = [original, duplicate(original)]
    for _ in range(2):
        for _ in original.agent_iter():
            observation, _, terminated, truncated, _ = original.last()
            assert np.array_equal(envs[1].last()[0]["observation"], observation["observation"])
            action = None if terminated or truncated else observation["action_mask"].argmax()
            for env in envs:
                env.step(action)
        for env in envs:
            env.reset()


def test_a_flattened_observation_has_the_mask_last():
    assert list(rl.env().observation_space("player_0").keys()) == ["observation", "action_mask"]
