"""`rl.vector_env` for Stable-Baselines3, which has a vector API of its own."""

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv


def slots_in_use(envs, steps=2000):
    """The inputs that vary and the actions that come up in random play. Most slots do neither."""
    rng = np.random.default_rng(0)
    obs, _ = envs.reset(seed=0)
    first, varies, offered = obs["observation"][0], False, False
    for _ in range(steps):
        varies |= (obs["observation"] != first).any(axis=0)
        offered |= obs["action_mask"].any(axis=0)
        tickets = rng.integers(1, 256, obs["action_mask"].shape, np.uint8)
        obs, *_ = envs.step((obs["action_mask"].view(np.uint8) * tickets).argmax(axis=1))
    return np.flatnonzero(varies), np.flatnonzero(offered)


class SB3Env(VecEnv):
    """Shows the learner only these inputs, standardised, and these actions: a small network."""

    def __init__(self, envs, inputs, actions, mean, spread):
        self.envs, self.inputs, self.actions = envs, inputs, actions
        self.mean, self.spread = mean, spread
        observations = spaces.Box(-np.inf, np.inf, (len(inputs),), np.float32)
        super().__init__(envs.num_envs, observations, spaces.Discrete(len(actions)))

    def reset(self):
        obs, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return self._narrow(obs)

    def step_async(self, actions):
        self.chosen = self.actions[actions]

    def step_wait(self):
        obs, reward, done, _, info = self.envs.step(self.chosen)
        infos = [{} for _ in done]
        for index in np.flatnonzero(done):
            ranks, seat = info["final_info"]["ranks"][index], info["final_info"]["seat"][index]
            infos[index]["is_success"] = ranks[seat] == 1  # logged as success_rate
        return self._narrow(obs), reward, done, infos

    def _narrow(self, obs):
        self.masks = obs["action_mask"][:, self.actions]
        return (obs["observation"][:, self.inputs] - self.mean) / self.spread

    def action_masks(self):
        return self.masks

    def close(self):
        self.envs.close()

    # Stable-Baselines3 expects an object for each game behind these.

    def env_method(self, method_name, *args, indices=None, **kwargs):
        return getattr(self, method_name)(*args, **kwargs)

    def get_attr(self, attr_name, indices=None):
        return [getattr(self, attr_name, None)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs
