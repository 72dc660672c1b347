"""Trains a policy by imitation, and then by sb3-contrib's MaskablePPO against `greedy`.

Usage: python train.py [SCALE]. A scale of 2 trains twice as long.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from imitation import demonstrations, imitate
from sb3_contrib import MaskablePPO
from sb3_env import SB3Env, slots_in_use
from stable_baselines3.common.utils import ConstantSchedule, LinearSchedule
from stable_baselines3.common.vec_env import VecMonitor

from arena import rl

GAME = {"players": 2, "layout": "short-paths", "max_rounds": 40}
SCALE = float(sys.argv[1]) if sys.argv[1:] else 1
TEACHER_GAMES, CRITIC_STEPS, PPO_STEPS = (int(SCALE * n) for n in (2_000, 60_000, 800_000))


def save(name):
    """The actor's three layers, with the scaling of the inputs folded into the first."""
    w1, b1, w2, b2, w3, b3 = (weights.detach().numpy() for weights in actor.parameters())
    w1, b1 = w1 / spread, b1 - w1 @ (mean / spread)
    layers = {"w1": w1, "b1": b1, "w2": w2, "b2": b2, "w3": w3, "b3": b3}
    np.savez(Path(__file__).parent / "policy" / name, inputs=inputs, actions=actions, **layers)


torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)
inputs, actions = slots_in_use(rl.vector_env(256, **GAME))
envs = rl.vector_env(128, opponents=["greedy"], shaping=0.2, **GAME)
observations, masks, choices = demonstrations(TEACHER_GAMES, inputs, actions)
mean, spread = observations.mean(axis=0), np.sqrt(observations.var(axis=0) + 0.01)

model = MaskablePPO(
    "MlpPolicy",
    VecMonitor(SB3Env(envs, inputs, actions, mean, spread)),
    n_steps=64,
    batch_size=512,
    n_epochs=2,
    gae_lambda=0.9,
    policy_kwargs={
        "net_arch": {"pi": [256, 256], "vf": [128, 64]},
        "activation_fn": torch.nn.ReLU,
    },
    stats_window_size=500,
    seed=0,
    verbose=1,
)
actor = torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net)
imitate(model.policy, (observations - mean) / spread, masks, choices)
save("imitation.npz")

# The critic catches up first, so that its early errors do not spoil the actor.
actor.requires_grad_(False)
model.policy.zero_grad()
model.lr_schedule = ConstantSchedule(1e-3)
model.learn(CRITIC_STEPS, log_interval=10)
actor.requires_grad_(True)
model.lr_schedule = LinearSchedule(2e-4, 0, end_fraction=1)
model.learn(PPO_STEPS, log_interval=10)
save("weights.npz")
