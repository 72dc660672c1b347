"""Trains a linear policy by REINFORCE in self-play. Usage: python train.py [GAMES]"""

import sys
from pathlib import Path

import numpy as np

from arena import rl

LEARNING_RATE, DISCOUNT = 0.01, 0.8

env = rl.env(players=2, layout="short-paths", max_rounds=15)
weights = np.zeros((rl.ACTION_COUNT, rl.OBSERVATION_SIZE), dtype=np.float32)
rng = np.random.default_rng(0)


def wealth(agent):
    """A win is too far off to learn from at first, so the reward is any gain in this."""
    view = env.unwrapped.view(agent)
    me = view["players"][view["seat"]]
    return 25 * me["rubies"] + me["lira"] + sum(me["goods"].values())


def self_play(seed):
    """For each agent, its decisions and its wealth at the end."""
    env.reset(seed=seed)
    decisions = {agent: [] for agent in env.agents}
    for agent in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            yield decisions[agent], wealth(agent)
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        scores = weights[legal] @ seen["observation"]
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        action = rng.choice(legal, p=chances)
        gradient = np.outer((legal == action) - chances, seen["observation"])
        decisions[agent].append((legal, gradient, wealth(agent)))
        env.step(action)


for seed in range(int(sys.argv[1]) if sys.argv[1:] else 500):
    for decisions, after in self_play(seed):
        gain = 0.0
        for legal, gradient, before in reversed(decisions):
            gain, after = after - before + DISCOUNT * gain, before
            weights[legal] += LEARNING_RATE * gain * gradient

np.save(Path(__file__).parent / "policy/weights.npy", weights)
