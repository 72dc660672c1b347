"""Reinforcement learning: a PettingZoo environment, and its encoding for use in a bot.

Only `env` needs the `rl` extra, so a trained policy can play where PettingZoo is not installed.
"""

from typing import TYPE_CHECKING, Any

from arena.engine import Game
from arena.rl.encoding import ACTION_COUNT, OBSERVATION_SIZE, action_mask, encode

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["ACTION_COUNT", "OBSERVATION_SIZE", "action_mask", "encode", "env"]


def env(*, render_mode: str | None = None, **settings: Any) -> "AECEnv[str, Any, int | None]":
    """A PettingZoo AEC environment. It takes the keyword arguments of `Game`."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "arena.rl.env needs PettingZoo, which comes with the rl extra. "
            'In a checkout of the arena, run: pip install ".[rl]"',
            name=error.name,
        ) from None
    from arena.rl.environment import IstanbulEnv

    return OrderEnforcingWrapper(IstanbulEnv(Game(**settings), render_mode))
