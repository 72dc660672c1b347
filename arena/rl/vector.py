"""Many games as one Gymnasium vector environment."""

import operator
import pickle
from collections.abc import Sequence, Sized
from numbers import Integral
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from arena.engine import Game, State, View
from arena.engine.numbering import ACTION_COUNT
from arena.rl import common
from arena.rl.encoding import BatchEncoder, Observation, observe
from arena.rl.native import batch
from arena.rl.opponents import Opponent, Opponents
from arena.rl.rewards import rewards_for

Array = NDArray[Any]
Info = dict[str, Any]


class IstanbulVectorEnv(VectorEnv):
    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponents: Sequence[Opponent] | None,
        move_ms: int,
        shaping: float,
        copy: bool,
        autoreset_mode: AutoresetMode | str,
        render_mode: str | None,
    ) -> None:
        self.game = game
        self.num_envs = _checked_count("num_envs", num_envs)
        self.shaping = float(shaping)
        self.render_mode = common.checked_render_mode(render_mode)
        mode = _checked_mode(autoreset_mode)
        self._resets_at_once = mode is AutoresetMode.SAME_STEP
        self.metadata = {"render_modes": common.RENDER_MODES, "autoreset_mode": mode}
        self.single_observation_space = common.observation_space()
        self.single_action_space = spaces.Discrete(ACTION_COUNT)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        move_ms = _checked_count("move_ms", move_ms)
        self._opponents = Opponents(opponents, self.num_envs, game, move_ms) if opponents else None
        self._encoder = BatchEncoder(self.num_envs, copy)
        self._deals = [Random() for _ in range(self.num_envs)]
        self._states: list[State] = []  # none before a reset, and after a step that was cut short
        self._seats: list[int] = []  # that the last observation was for

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Game `i` gets `seed + i`, or `seed[i]`, which also fixes its later deals."""
        if options:
            raise ValueError(f"reset takes no options, and was given {list(options)}")
        if seed is not None:
            self._seed(seed)
        self._states = []
        states = [self._new_state(index) for index in range(self.num_envs)]
        if self._opponents:
            self._opponents.reply(states, range(self.num_envs))
        return self._observe(states, {})

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array, Array, Info]:
        """An illegal action raises IllegalActionError, and then no game has changed."""
        states, actors = self._playing(), self._seats
        resting = batch.finished(states)  # since the last step, under NEXT_STEP
        before = batch.potentials(states) if self.shaping else None
        self._play(states, common.whole_numbers(actions, self.num_envs, "step takes"), resting)
        rewards = np.zeros((self.num_envs, self.game.players))
        if before is not None:
            gains = np.subtract(batch.potentials(states), before).reshape(rewards.shape)
            rewards += self.shaping * gains
        terminated, truncated = np.zeros((2, self.num_envs), bool)
        info: Info = {"rewards": rewards, "_rewards": np.ones(self.num_envs, bool)}
        if finished := [index for index in batch.finished(states) if index not in resting]:
            info |= self._final_info(states, actors, finished)
        for index in finished:
            rewards[index] += rewards_for(states[index].ranks())
            terminated[index] = True  # at the round limit too: nothing is left to bootstrap from
        self._deal(states, finished if self._resets_at_once else resting)
        observation, info = self._observe(states, info)
        return observation, rewards[np.arange(self.num_envs), actors], terminated, truncated, info

    def view(self, index: int) -> View:
        """That game's observation before it is encoded."""
        return self._playing()[index].view(self._seats[index])

    def close_extras(self, **_: Any) -> None:
        self._states = []
        if self._opponents:
            self._opponents.close()

    def render(self) -> tuple[str, ...] | None:
        if self.render_mode is None:
            return None
        pictures = tuple(common.picture(self.game, state) for state in self._playing())
        if self.render_mode == "ansi":
            return pictures
        print(*pictures, sep="\n\n")
        return None

    def __deepcopy__(self, memo: object) -> Any:
        return pickle.loads(pickle.dumps(self))  # a copied state loses the events that bots need

    def _seed(self, seed: int | Sequence[int | None]) -> None:
        seeds: Sequence[int | None]
        if isinstance(seed, Sized):
            seeds = seed
        else:
            first = operator.index(seed)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise ValueError(f"{len(seeds)} seeds do not fit {self.num_envs} games")
        self._deals = [
            deals if own is None else Random(operator.index(own))
            for deals, own in zip(self._deals, seeds, strict=True)
        ]

    def _new_state(self, index: int) -> State:
        if self._opponents:
            return self._opponents.deal(index, self._deals[index])
        return common.new_state(self.game, self._deals[index].getrandbits(64))

    def _deal(self, states: list[State], games: list[int]) -> None:
        for index in games:
            states[index] = self._new_state(index)
        if self._opponents:
            self._opponents.reply(states, games)

    def _play(self, states: list[State], actions: list[int], resting: list[int]) -> None:
        """The caller's actions and the replies to them. A resting game's action is ignored."""
        games: Sequence[int] = range(self.num_envs)
        live = states
        if resting:
            games = sorted(set(games).difference(resting))
            live, actions = [states[i] for i in games], [actions[i] for i in games]
        common.require_legal(self.game, live, actions, games)
        self._states = []
        batch.apply_all(live, actions)
        if self._opponents:
            self._opponents.reply(states, games)

    def _playing(self) -> list[State]:
        if not self._states:
            raise ResetNeeded("call reset() first: no game has begun, or a step was interrupted")
        return self._states

    def _observe(self, states: list[State], info: Info) -> tuple[Observation, Info]:
        seats = batch.seats_to_move(states)
        for index in batch.finished(states):  # seen by the seat that acted last
            seats[index] = self._seats[index]
        self._states, self._seats = states, seats
        info |= {"seat": np.array(seats), "_seat": np.ones(self.num_envs, bool)}
        if self.render_mode == "human":
            self.render()
        return self._encoder.observe(states, seats), info

    def _final_info(self, states: list[State], actors: list[int], finished: list[int]) -> Info:
        """The end of each finished game, for the seat that acted last, in Gymnasium's form."""
        ended = np.zeros(self.num_envs, bool)
        ended[finished] = True
        ranks = np.zeros((self.num_envs, self.game.players), int)
        ranks[finished] = [states[index].ranks() for index in finished]
        final = {"seat": np.where(ended, actors, 0), "ranks": ranks}
        info = {
            "final_info": final | {f"_{key}": ended.copy() for key in final},
            "_final_info": ended.copy(),
        }
        if not self._resets_at_once:
            return info
        observations = np.full(self.num_envs, None)
        for index in finished:
            observations[index] = observe(states[index], actors[index])
        return info | {"final_obs": observations, "_final_obs": ended}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for offered in (AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP):
        if mode in (offered, offered.value):
            return offered
    raise ValueError(f"autoreset_mode must be AutoresetMode.SAME_STEP or NEXT_STEP, not {mode!r}")


def _checked_count(name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}")
    return int(value)
