"""What the two environments share: the spaces, the deal, the final rewards and the picture."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike

from arena.engine import Game, IllegalActionError, State
from arena.engine.numbering import ACTION_COUNT
from arena.rl.native import batch
from arena.rl.native.layout import OBSERVATION_SIZE

RENDER_MODES = ["ansi", "human"]
RENDER_WIDTH = 120


def observation_space() -> spaces.Dict:
    """By keywords, since Gymnasium would sort a dict, and `flatten` follows the order."""
    return spaces.Dict(
        observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (ACTION_COUNT,), np.int8),
    )


def new_state(game: Game, seed: int) -> State:
    """At its first real choice."""
    state = game.new_state(seed)
    batch.skip_forced(state)
    return state


def whole_numbers(actions: ArrayLike, count: int, demand: str) -> list[int]:
    array = np.asarray(actions)
    if array.shape != (count,) or array.dtype.kind not in "iu":
        raise ValueError(
            f"{demand} {count} whole numbers, one for each game, "
            f"not {array.dtype} of shape {array.shape}"
        )
    numbers: list[int] = array.tolist()
    return numbers


def require_legal(
    game: Game, states: list[State], actions: list[int], indices: Sequence[int], whose: str = ""
) -> None:
    """`indices` are those of the states among all the games."""
    if (at := batch.first_illegal(states, actions)) is not None:
        action, name = actions[at], game.action_name
        shown = f'{action}, "{name(action)}",' if 0 <= action < ACTION_COUNT else action
        legal = ", ".join(map(name, states[at].legal_actions()))
        raise IllegalActionError(
            f"game {indices[at]}: {whose}action {shown} is not legal. Legal: {legal}"
        )


def agent_names(game: Game) -> list[str]:
    return [f"player_{seat}" for seat in range(game.players)]


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}")
    return mode


def picture(game: Game, state: State) -> str:
    """The standing of each seat and the board, as plain text. It shows no hidden card."""
    from rich.console import Console  # slow to import, and training never needs it

    from arena.terminal.board import position

    view, names = state.view(0), agent_names(game)
    lines = [f"Round {state.round}"]
    for name, player in zip(names, view["players"], strict=True):
        goods = ", ".join(f"{count} {colour}" for colour, count in player["goods"].items())
        place = game.place_name(player["merchant"])
        lines.append(f"{name}, {place}: {player['rubies']} Rubies, {player['lira']} Lira, {goods}")
    console = Console(width=RENDER_WIDTH, color_system=None, force_jupyter=False)
    with console.capture() as board:
        console.print(position(game, view, names))
    return "\n".join([*lines, board.get().rstrip()])
