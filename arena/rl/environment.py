"""The game as a PettingZoo AEC environment. An agent is asked just when a league would ask it."""

import operator
from random import Random
from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from arena.engine import Game, View
from arena.engine.numbering import ACTION_COUNT
from arena.rl import common
from arena.rl.encoding import observe
from arena.rl.native.batch import skip_forced
from arena.rl.rewards import rewards_for


class IstanbulEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": "istanbul_v0",
            "render_modes": common.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.game = game
        self.render_mode = common.checked_render_mode(render_mode)
        self.possible_agents = common.agent_names(game)
        self.observation_spaces = {
            agent: common.observation_space() for agent in self.possible_agents
        }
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
        return observe(self._state, self.possible_agents.index(agent))

    def view(self, agent: str) -> View:
        """The observation before it is encoded: for shaped rewards, or features of your own."""
        return self._state.view(self.possible_agents.index(agent))

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(common.picture(self.game, self._state))
        return common.picture(self.game, self._state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _advance(self) -> None:
        state = self._state
        skip_forced(state)
        self.agent_selection = self.possible_agents[state.to_move]
        if state.is_over:
            self.rewards = dict(zip(self.agents, rewards_for(state.ranks()), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
