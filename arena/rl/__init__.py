"""Reinforcement learning: two environments, and their encoding for use in a bot.

Only the environments need the `rl` extra, so a trained policy can play where it is not installed.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from arena.engine import Game
from arena.engine.numbering import ACTION_COUNT
from arena.rl.encoding import action_mask, encode
from arena.rl.native.layout import OBSERVATION_SIZE

if TYPE_CHECKING:
    from gymnasium.vector import AutoresetMode
    from pettingzoo import AECEnv

    from arena.rl.opponents import Opponent
    from arena.rl.vector import IstanbulVectorEnv

__all__ = ["ACTION_COUNT", "OBSERVATION_SIZE", "action_mask", "encode", "env", "vector_env"]


def env(*, render_mode: str | None = None, **settings: Any) -> "AECEnv[str, Any, int | None]":
    """A PettingZoo AEC environment. It takes the keyword arguments of `Game`."""
    with _needs_extra("env", "PettingZoo"):
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    from arena.rl.environment import IstanbulEnv

    return OrderEnforcingWrapper(IstanbulEnv(Game(**settings), render_mode))


def vector_env(
    num_envs: int,
    *,
    opponents: "Sequence[Opponent] | None" = None,
    move_ms: int = 100,
    shaping: float = 0.0,
    copy: bool = True,
    autoreset_mode: "AutoresetMode | str" = "SameStep",
    render_mode: str | None = None,
    **settings: Any,
) -> "IstanbulVectorEnv":
    """A Gymnasium vector environment of that many games. It takes the keyword arguments of `Game`.

    The caller decides for every seat, unless `opponents` take all seats but one. Each is a bot,
    named as on the command line, or a `policy(observations, masks)` that returns an action for each
    row. Bots have `move_ms` for a decision. `shaping` is the reward for gaining a Ruby's worth of
    holdings. With `copy=False`, each step overwrites the last observation.
    """
    with _needs_extra("vector_env", "Gymnasium"):
        from arena.rl.vector import IstanbulVectorEnv

    game = Game(**settings)
    return IstanbulVectorEnv(
        game, num_envs, opponents, move_ms, shaping, copy, autoreset_mode, render_mode
    )


@contextmanager
def _needs_extra(function: str, library: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"arena.rl.{function} needs {library}, which comes with the rl extra. "
            'In a checkout of the arena, run: pip install ".[rl]"',
            name=error.name,
        ) from None
