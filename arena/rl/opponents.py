"""The seats that the learner does not take: bots, and policies that answer for many games."""

import os
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arena.engine import Game, State
from arena.rl.common import new_state, require_legal, whole_numbers
from arena.rl.encoding import SubsetEncoder
from arena.rl.native import batch
from arena.rl.seated_bots import seat_bots

Policy = Callable[[NDArray[np.float32], NDArray[np.int8]], ArrayLike]
Opponent = str | os.PathLike[str] | Policy


class Opponents:
    """Those of all the games. A seat is known by its gap: how far after the learner it sits."""

    def __init__(self, opponents: Sequence[Opponent], games: int, game: Game, move_ms: int) -> None:
        self._game = game
        by_gap = dict(enumerate(_for_each_seat(opponents, game.players), 1))
        self._policy_by_gap = {gap: each for gap, each in by_gap.items() if callable(each)}
        self._policies = list({id(each): each for each in self._policy_by_gap.values()}.values())
        self._seated: list[list[Policy | None]] = [[] for _ in range(games)]  # by game and seat
        self._encoder = SubsetEncoder(games)
        names = {gap: os.fspath(each) for gap, each in by_gap.items() if not callable(each)}
        self._bots = seat_bots(names, games, game, move_ms) if names else None

    def deal(self, index: int, rng: Random) -> State:
        """A new game, in which the learner's seat is drawn at random."""
        players = self._game.players
        learner, seed = rng.randrange(players), rng.getrandbits(64)
        gaps = [(seat - learner) % players for seat in range(players)]
        self._seated[index] = [self._policy_by_gap.get(gap) for gap in gaps]
        return self._bots.deal(index, learner, seed) if self._bots else new_state(self._game, seed)

    def reply(self, states: list[State], games: Sequence[int]) -> None:
        """Play each of these games on to the learner's next decision, or to its end."""
        while games:
            if self._bots:
                for index in games:
                    self._bots.advance(index)
            games = self._ask_policies(states, games)

    def close(self) -> None:
        if self._bots:
            self._bots.close()

    def _ask_policies(self, states: list[State], games: Sequence[int]) -> list[int]:
        """Take one action in each game that waits for a policy. Returns those games."""
        seated = self._seated
        waiting = [
            [i for i in games if seated[i][states[i].to_move] is policy and not states[i].is_over]
            for policy in self._policies
        ]
        asked = []
        for policy, own in zip(self._policies, waiting, strict=True):
            if own:
                self._ask(policy, [states[index] for index in own], own)
                asked += own
        return asked

    def _ask(self, policy: Policy, states: list[State], games: list[int]) -> None:
        seen = self._encoder.observe(games, states, batch.seats_to_move(states))
        answer = policy(seen["observation"], seen["action_mask"])
        actions = whole_numbers(answer, len(games), "an opponent's policy must return")
        require_legal(self._game, states, actions, games, whose="an opponent's ")
        batch.apply_all(states, actions)


def _for_each_seat(opponents: Sequence[Opponent], players: int) -> list[Opponent]:
    is_list = isinstance(opponents, Sequence) and not isinstance(opponents, str)
    if not (is_list and all(callable(o) or isinstance(o, str | os.PathLike) for o in opponents)):
        raise ValueError(
            f'opponents must be a list of names or policies, such as ["greedy"], not {opponents!r}'
        )
    if len(opponents) not in (1, players - 1):
        raise ValueError(
            f"{len(opponents)} opponents do not fit a game of {players} players: "
            "name one for each seat but the learner's, or one for all of them"
        )
    return list(opponents) * ((players - 1) // len(opponents))
