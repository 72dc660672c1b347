"""The game as a PettingZoo AEC environment. An agent is asked just when a league would ask it."""

import operator
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.engine import Game, View
from arena.rl.encoding import ACTION_COUNT, OBSERVATION_SIZE, action_mask, encode

RENDER_MODES = ["ansi", "human"]


class IstanbulEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self.metadata = {
            "name": "istanbul_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.game = game
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(ACTION_COUNT) for agent in self.possible_agents
        }
        self._deals = Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this deal, and those of the later resets that give none."""
        if seed is not None:
            self._deals = Random(operator.index(seed))
        self._state = self.game.new_state(self._deals.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._advance()

    def step(self, action: int | None) -> None:
        """An illegal action raises IllegalActionError, and changes nothing."""
        if self._state.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and needs an action")
        self._state.apply(operator.index(action))
        self._advance()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        legal = self._state.legal_actions() if agent == self.agent_selection else []
        return {
            "observation": encode(self.view(agent)),
            "action_mask": action_mask(map(self.game.action_name, legal)),
        }

    def view(self, agent: str) -> View:
        """The observation before it is encoded: for shaped rewards, or features of your own."""
        return self._state.view(self.possible_agents.index(agent))

    def render(self) -> str | None:
        lines = [f"Round {self._state.round}"]
        for agent, player in zip(self.possible_agents, self._state.view(0)["players"], strict=True):
            goods = ", ".join(f"{count} {colour}" for colour, count in player["goods"].items())
            place = self.game.place_name(player["merchant"])
            lines.append(
                f"{agent}, {place}: {player['rubies']} Rubies, {player['lira']} Lira, {goods}"
            )
        if self.render_mode == "human":
            print(*lines, sep="\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _advance(self) -> None:
        state = self._state
        while not state.is_over and len(legal := state.legal_actions()) == 1:
            state.apply(legal[0])
        self.agent_selection = self.possible_agents[state.to_move]
        if state.is_over:
            self.rewards = dict(zip(self.agents, rewards_for(state.ranks()), strict=True))
            self.terminations = dict.fromkeys(self.agents, not state.capped)
            self.truncations = dict.fromkeys(self.agents, state.capped)
            self._accumulate_rewards()


def rewards_for(ranks: list[int]) -> list[float]:
    """The share of opponents beaten, less the share lost to: from -1 to 1, and 0 in sum."""
    return [
        sum((rank < other) - (other < rank) for other in ranks) / (len(ranks) - 1) for rank in ranks
    ]


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
    )
