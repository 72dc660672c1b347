import copy
import json
import pickle

import numpy as np
import psutil
import pytest
from scripted_games import make_scripted_bot

from arena import rl
from arena.engine import Game, IllegalActionError
from arena.errors import BrokenBotError
from arena.sdk import Bot

pytest.importorskip("gymnasium")

import gymnasium
from gymnasium.wrappers.vector import (
    DictInfoToList,
    FlattenObservation,
    NormalizeObservation,
    RecordEpisodeStatistics,
)

from arena.rl import seated_bots
from arena.rl.rewards import rewards_for

BAZAAR = ["mocha", "letters"]


def random_steps(envs, steps, seed=0):
    """For each step: the info before it, and what it returned."""
    rng = np.random.default_rng(seed)
    obs, info = envs.reset(seed=seed)
    for _ in range(steps):
        result = envs.step(any_legal(obs, rng))
        yield info, result
        obs, *_, info = result


def any_legal(obs, rng):
    return (obs["action_mask"] * (1 + rng.random(obs["action_mask"].shape))).argmax(axis=1)


def trace(envs, seed, steps=40):
    return [obs["observation"].tobytes() for _, (obs, *_) in random_steps(envs, steps, seed)]


@pytest.fixture
def plugin(monkeypatch):
    """Makes every plugin stand for one class."""
    return lambda bot_class: monkeypatch.setattr(seated_bots, "load_bot", lambda _: bot_class)


def test_it_is_a_gymnasium_vector_environment():
    envs = rl.vector_env(3, players=2, max_rounds=2)
    assert isinstance(envs, gymnasium.vector.VectorEnv)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.SAME_STEP
    for _, (obs, reward, terminated, truncated, _) in random_steps(envs, 20):
        assert obs in envs.observation_space
        assert reward.shape == terminated.shape == truncated.shape == (3,)
        assert terminated.dtype == truncated.dtype == bool
    assert envs.action_space.sample(tuple(obs["action_mask"])) in envs.action_space
    envs.close()
    assert envs.closed


def test_gymnasiums_wrappers_read_its_episodes():
    envs = DictInfoToList(RecordEpisodeStatistics(rl.vector_env(3, players=2, max_rounds=2)))
    endings = 0
    for _, (_, reward, terminated, _, infos) in random_steps(envs, 30):
        for gain, ended, info in zip(reward, terminated, infos, strict=True):
            assert ("final_obs" in info) == ("episode" in info) == ended
            if ended:
                assert info["episode"]["r"] == gain
                endings += 1
    assert endings > 3


@pytest.mark.parametrize("settings", [{"players": 2}, {"players": 4, "expansions": BAZAAR}])
def test_each_game_is_that_of_rl_env_with_its_seed(settings):
    pytest.importorskip("pettingzoo")
    envs = rl.vector_env(3, max_rounds=3, **settings)
    singles = [rl.env(max_rounds=3, **settings) for _ in range(3)]
    rng, endings = np.random.default_rng(0), 0
    obs, info = envs.reset(seed=7)
    for index, single in enumerate(singles):
        single.reset(seed=7 + index)
    for _ in range(120):
        actions, seats, seen = any_legal(obs, rng), info["seat"], obs
        obs, reward, terminated, truncated, info = envs.step(actions)
        for index, single in enumerate(singles):
            agent = single.agent_selection
            assert agent == f"player_{seats[index]}"
            assert all((seen[key][index] == row).all() for key, row in single.last()[0].items())
            single.step(actions[index])
            assert reward[index] == single.rewards[agent]
            assert info["rewards"][index].tolist() == list(single.rewards.values())
            assert not truncated[index]
            assert terminated[index] == single.terminations[agent]
            if terminated[index]:
                final = info["final_obs"][index]
                assert (final["observation"] == rl.encode(single.unwrapped.view(agent))).all()
                assert not final["action_mask"].any()
                single.reset()
                endings += 1
    assert endings >= 3


@pytest.mark.parametrize("names", [None, ["greedy:blunder=0.5"]])
def test_a_seed_fixes_the_games(names):
    envs = rl.vector_env(2, players=2, max_rounds=3, opponents=names)
    assert trace(envs, 5) == trace(envs, 5) != trace(envs, 6)


def test_each_game_may_have_its_own_seed():
    obs, _ = rl.vector_env(3).reset(seed=[4, 9, np.int64(4)])
    first, second, third = (row.tobytes() for row in obs["observation"])
    assert first == third != second


@pytest.mark.parametrize("copies", [True, False])
def test_a_step_overwrites_the_last_observation_only_if_asked_to(copies):
    envs = rl.vector_env(2, copy=copies)
    obs, _ = envs.reset(seed=0)
    kept = obs["observation"].copy()
    envs.step(obs["action_mask"].argmax(axis=1))
    assert (obs["observation"] == kept).all() == copies


@pytest.mark.parametrize("action", [Game().action_from_name("buy ruby"), -1, 2**40])
def test_an_illegal_action_is_named_and_changes_no_game(action):
    envs = rl.vector_env(3)
    obs, _ = envs.reset(seed=0)
    before, actions = list(map(envs.view, range(3))), obs["action_mask"].argmax(axis=1)
    with pytest.raises(IllegalActionError, match=rf"game 2: action {action}\b.*Legal: .*move"):
        envs.step([*actions[:2], action])
    assert list(map(envs.view, range(3))) == before
    envs.step(actions)


@pytest.mark.parametrize("actions", [[1], [[1, 2]], [1.0, 2.0], None])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    envs = rl.vector_env(2)
    envs.reset()
    with pytest.raises(ValueError, match="step takes 2 whole numbers"):
        envs.step(actions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"num_envs": 0}, "num_envs must be"),
        ({"move_ms": 0.5}, "move_ms must be"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
        ({"autoreset_mode": "Disabled"}, "autoreset_mode must be"),
        ({"opponents": "greedy"}, "a list of names"),
        ({"opponents": print}, "a list of names or policies"),
        ({"opponents": ["no/such/folder"]}, "no/such/folder"),
        ({"opponents": ["greedy", "random"]}, "2 opponents do not fit a game of 4"),
        ({"opponents": ["gredy"]}, 'Did you mean "greedy"'),
        ({"opponents": ["planner:dept=2"]}, 'no option "dept"'),
        ({"opponents": ["planner:depth"]}, "is not KEY=VALUE"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        rl.vector_env(**{"num_envs": 2} | arguments)


def test_the_learner_keeps_one_seat_for_a_game_and_loses_to_greedy():
    envs = rl.vector_env(4, players=2, opponents=["greedy"])
    seats = []
    for before, (obs, reward, terminated, _, info) in random_steps(envs, 250):
        assert (info["seat"] == before["seat"])[~terminated].all()
        assert (reward == -1.0 * terminated).all()
        assert (obs["observation"][0] == rl.encode(envs.view(0))).all()
        for index in np.flatnonzero(terminated):
            seats.append(seat := info["final_info"]["seat"][index])
            assert seat == before["seat"][index]
            assert info["final_info"]["ranks"][index, seat] == 2
            assert info["rewards"][index, 1 - seat] == 1
    assert set(seats) == {0, 1}


def test_opponents_sit_in_order_after_the_learner_and_see_their_own_views(plugin):
    ended = []

    class Witness(Bot):
        def __init__(self, gap):
            self.gap = gap

        def act(self, turn):
            assert turn.view["seat"] == self.seat
            draws = [event for event in turn.events if event.get("pile") == "bonus"]
            assert all(event["seat"] == self.seat for event in draws if "card" in event)
            assert turn.move_ms == 7
            return turn.legal[-1]

        def end(self, ranks, events):
            ended.append((self.seat - self.gap) % 3)

    plugin(Witness)
    envs = rl.vector_env(
        1, players=3, max_rounds=2, opponents=["random:gap=1", "random:gap=2"], move_ms=7
    )
    learners = [before["seat"][0] for before, (*_, end, _, _) in random_steps(envs, 60) if end[0]]
    assert len(set(learners)) == 3
    assert ended[::2] == ended[1::2] == learners


@pytest.mark.parametrize("name", ["planner:depth=1", "mcts:iterations=5", "mcts"])
def test_the_searching_bots_are_opponents_too(name):
    envs = rl.vector_env(1, players=2, expansions=BAZAAR, max_rounds=2, opponents=[name], move_ms=5)
    assert any(ended[0] for _, (*_, ended, _, _) in random_steps(envs, 20))


def test_it_needs_a_reset_at_first_and_after_an_opponent_raised(plugin):
    class Broken(Bot):
        def act(self, turn):
            assert turn.view["round"] == 1, "a bug"
            return turn.legal[-1]

    plugin(Broken)
    envs = rl.vector_env(2, players=2, opponents=["random"])
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(AssertionError, match="a bug"):
        trace(envs, 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])


def test_the_shaped_reward_is_the_gain_in_holdings():
    envs = rl.vector_env(1, players=2, layout="short-paths", shaping=2)
    envs.reset(seed=0)
    plan = ["move 2", "leave assistant", "fill red"]
    rewards = [envs.step([envs.game.action_from_name(name)])[1][0] for name in plan]
    assert rewards == pytest.approx([0, 0, 2 * 4 / 40])


def test_a_games_shaped_rewards_sum_to_its_result_and_its_change_in_holdings():
    def worth(player):
        items = sum(player["goods"].values()) + player["cards"]
        tiles = 12 * len(player["mosque_tiles"]) + 10 * player["capacity"]
        return player["rubies"] + (tiles + 2 * items + player["lira"]) / 40

    envs = rl.vector_env(1, players=3, max_rounds=20, opponents=["greedy"], shaping=0.5)
    obs, _ = envs.reset(seed=1)
    state, start = envs._states[0], list(map(worth, envs.view(0)["players"]))
    rng, total = np.random.default_rng(0), 0
    while not state.is_over:
        obs, *_, info = envs.step(any_legal(obs, rng))
        total += info["rewards"][0]
    gains = np.subtract(list(map(worth, state.view(0)["players"])), start)
    assert gains.max() > 3
    assert total == pytest.approx(rewards_for(state.ranks()) + 0.5 * gains)


def test_it_renders_each_board(capsys):
    envs = rl.vector_env(2, players=2, render_mode="ansi")
    envs.reset(seed=0)
    assert ["7 Fountain" in picture for picture in envs.render()] == [True, True]
    rl.vector_env(2, render_mode="human").reset()
    assert capsys.readouterr().out.count("7 Fountain") == 2


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("names", [None, ["random"], ["expert:iterations=1"]])
def test_a_duplicate_plays_the_same_games(duplicate, names):
    original = rl.vector_env(2, players=2, max_rounds=2, opponents=names)
    obs, _ = original.reset(seed=3)
    other, rng = duplicate(original), np.random.default_rng(0)
    for _ in range(30):
        actions = any_legal(obs, rng)
        obs = original.step(actions)[0]
        assert (other.step(actions)[0]["observation"] == obs["observation"]).all()


NEXT_STEP = gymnasium.vector.AutoresetMode.NEXT_STEP


def idle(observations, masks):
    end_turn = Game().action_from_name("end turn")
    return np.where(masks[:, end_turn], end_turn, masks.argmax(axis=1))


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("names", [None, ["random"], [first_legal]])
def test_next_step_shows_the_end_and_then_ignores_one_action(names):
    settings = {"players": 2, "max_rounds": 2, "opponents": names, "shaping": 1}
    same = rl.vector_env(1, **settings)
    later = rl.vector_env(2, autoreset_mode=NEXT_STEP, **settings)
    obs, _ = later.reset(seed=4)
    same.reset(seed=4)
    rng, endings = np.random.default_rng(0), 0
    for _ in range(40):
        actions = any_legal(obs, rng)
        expected, gain, ended, _, final = same.step(actions[:1])
        obs, reward, terminated, _, info = later.step(actions)
        assert (reward[0], terminated[0]) == (gain[0], ended[0])
        if ended[0]:
            assert all((obs[key][0] == row).all() for key, row in final["final_obs"][0].items())
            assert (obs["observation"][0] == rl.encode(later.view(0))).all()
            assert (info["final_info"]["ranks"][0] == final["final_info"]["ranks"][0]).all()
            obs, _, terminated, _, info = later.step([-1, any_legal(obs, rng)[1]])
            assert not terminated[0]
            assert not info["rewards"][0].any()
            endings += 1
        assert (obs["observation"][0] == expected["observation"][0]).all()
    assert endings > 2


def test_gymnasiums_observation_wrappers_work_under_next_step():
    bare = rl.vector_env(2, players=2, max_rounds=1, autoreset_mode="NextStep")
    flat = FlattenObservation(RecordEpisodeStatistics(bare))
    obs, _ = flat.reset(seed=0)
    steps, lengths = 0, []
    while len(lengths) < 2:
        obs, _, terminated, _, info = flat.step(obs[:, rl.OBSERVATION_SIZE :].argmax(axis=1))
        steps += 1
        if terminated[0]:
            lengths.append(info["episode"]["l"][0])
    assert steps == sum(lengths) + 1
    assert NormalizeObservation(flat).reset(seed=0)[0].shape == obs.shape


def test_a_policy_sees_what_a_bot_in_its_seat_would(plugin):
    """Beside a bot, both games are dealt alike."""
    by_bot, by_policy = [], []

    class First(Bot):
        def __init__(self, noting=False):
            self.noting = noting

        def act(self, turn):
            mask = rl.action_mask(turn.legal)
            if self.noting:
                by_bot.append(rl.encode(turn.view).tobytes() + mask.tobytes())
            return self.game.action_name(int(mask.argmax()))

    def policy(observations, masks):
        by_policy.extend(
            a.tobytes() + b.tobytes() for a, b in zip(observations, masks, strict=True)
        )
        return first_legal(observations, masks)

    plugin(First)
    traces = [
        trace(rl.vector_env(3, players=3, expansions=BAZAAR, max_rounds=2, opponents=both), 1, 20)
        for both in (["random", "random:noting=true"], ["random", policy])
    ]
    assert traces[0] == traces[1]
    assert sorted(by_policy) == sorted(by_bot) != []


def test_each_policy_answers_for_its_own_seats_in_many_games_at_once():
    batches = []

    def counting(observations, masks):
        batches.append(len(masks))
        return first_legal(observations, masks)

    envs = rl.vector_env(8, players=3, max_rounds=3, opponents=[counting, idle])
    seats = set()
    for before, (_, _, terminated, _, info) in random_steps(envs, 25):
        assert (info["seat"] == before["seat"])[~terminated].all()
        for index, learner in enumerate(info["seat"]):
            idler = envs.view(index)["players"][(learner + 2) % 3]  # it ends each turn at once
            assert idler["assistants"] == []
            seats.add(learner)
    assert max(batches) > 2
    assert seats == {0, 1, 2}


@pytest.mark.parametrize(
    ("policy", "error", "cause"),
    [
        (lambda _, masks: masks.argmin(axis=1), IllegalActionError, r"game \d: an opponent's act"),
        (lambda _, masks: masks, ValueError, r"policy must return \d whole numbers"),
    ],
)
def test_a_policys_bad_answer_is_named(policy, error, cause):
    with pytest.raises(error, match=cause):
        trace(rl.vector_env(4, players=2, opponents=[policy]), 0)


@pytest.mark.slow
def test_a_folder_plays_as_the_same_plugin_would_and_ends_with_the_environment(tmp_path):
    (tmp_path / "bot.toml").write_text('command = ["{python}", "bot.py"]')
    (tmp_path / "bot.py").write_text(
        "from arena.sdk import serve\nfrom arena_bots.greedy import GreedyBot\nserve(GreedyBot)"
    )
    settings = {"players": 3, "max_rounds": 2, "move_ms": 30_000}
    before = psutil.Process().children()
    envs = rl.vector_env(2, opponents=[f"{tmp_path}:blunder=0.5", first_legal], **settings)
    local = rl.vector_env(2, opponents=["greedy:blunder=0.5", first_legal], **settings)
    for seed in (0, 1):  # the second reset comes in the middle of a game
        assert trace(envs, seed, 12) == trace(local, seed, 12)
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(envs)
    envs.close()
    assert psutil.Process().children() == before


@pytest.mark.slow
def test_a_folders_fault_is_raised(tmp_path):
    (folder := tmp_path / "frail").mkdir()
    command = make_scripted_bot(folder, act="sys.exit('out of ideas')").command
    (folder / "bot.toml").write_text(f"command = {json.dumps(command)}")
    envs = rl.vector_env(1, players=2, opponents=[folder])
    with pytest.raises(BrokenBotError, match=r'(?s)"frail" exited with status 1.*out of ideas'):
        trace(envs, 0)
    envs.close()
