"""A warm start: the policy first learns to predict the moves of the bundled `expert`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

TEACHER = "expert:iterations=1"
GAMES_AT_ONCE = 100  # an export's observations are loaded whole, and only then narrowed


def arena(*words):
    command = [sys.executable, "-m", "arena", *map(str, words)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def demonstrations(games, inputs, actions):
    """The observations, masks and choices of games between experts."""
    parts, config = [], Path(__file__).with_name("game.toml")
    for seed, done in enumerate(range(0, games, GAMES_AT_ONCE)):
        with TemporaryDirectory() as folder:
            results, file = Path(folder, "results"), Path(folder, "decisions.npz")
            # Equal bots play a block's two games alike, so one bot's decisions are one whole game.
            terms = ("--games", 2 * min(GAMES_AT_ONCE, games - done), "--seed", seed)
            arena("match", TEACHER, TEACHER, *terms, "--config", config, "--out", results)
            arena("export", results, "--bot", TEACHER, "--out", file)
            with np.load(file) as arrays:
                rows, choices = np.nonzero(arrays["action"][:, None] == actions)
                observations, masks = arrays["observation"], arrays["action_mask"]
        parts.append((observations[np.ix_(rows, inputs)], masks[np.ix_(rows, actions)], choices))
    return map(np.concatenate, zip(*parts, strict=True))


def imitate(policy, observations, masks, choices, epochs=5, batch_size=512):
    observations, choices = torch.from_numpy(observations), torch.from_numpy(choices)
    batches = [rows for _ in range(epochs) for rows in torch.randperm(len(masks)).split(batch_size)]
    optimizer = torch.optim.AdamW(policy.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=len(batches))
    for number, rows in enumerate(batches):
        chances = policy.get_distribution(observations[rows], masks[rows.numpy()])
        loss = -chances.log_prob(choices[rows]).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if number % 500 == 0:
            print(f"imitation: batch {number} of {len(batches)}, loss {loss.item():.2f}")
