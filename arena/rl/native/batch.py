"""The loops over a batch of games."""

from typing import Final

from mypy_extensions import i64

from arena.engine.base.constants import START_CAPACITY
from arena.engine.core import goods, packed
from arena.engine.core.player import Player
from arena.engine.core.state import State
from arena.engine.numbering import ACTION_COUNT
from arena.rl.native.from_state import RowCache, write_state
from arena.rl.native.layout import OBSERVATION_SIZE
from arena.rl.native.row import Row

# What the shaped reward takes things to be worth, in Lira: a little more than each costs.
RUBY: Final = 40
MOSQUE_TILE: Final = 12
EXTENSION: Final = 10
ITEM: Final = 2  # a good, a coffee, a card or a Letter


def skip_forced(state: State) -> None:
    """Play on to the next real choice, as a league does."""
    while not state.is_over and len(legal := state.legal()) == 1:
        state.apply(legal[0])


def first_illegal(states: list[State], actions: list[int]) -> int | None:
    for index in range(len(states)):
        if not _is_legal(states[index], actions[index]):
            return index
    return None


def apply_all(states: list[State], actions: list[int]) -> None:
    for index in range(len(states)):
        states[index].apply(actions[index])
        skip_forced(states[index])


def finished(states: list[State]) -> list[int]:
    return [index for index, state in enumerate(states) if state.is_over]


def seats_to_move(states: list[State]) -> list[int]:
    return [state.to_move for state in states]


def write_counts(
    counts: bytearray, caches: list[RowCache], states: list[State], seats: list[int]
) -> None:
    """Each seat's observation of its game, unscaled."""
    row = Row(counts)
    for index in range(len(states)):
        write_state(row, caches[index], states[index], seats[index])
        row.offset += OBSERVATION_SIZE


def masks(states: list[State], seats: list[int]) -> bytearray:
    """Each seat's legal actions, which are none unless it decides now."""
    flags = bytearray(len(states) * ACTION_COUNT)
    offset: i64 = 0
    for index, state in enumerate(states):
        if state.to_move == seats[index]:
            for action in state.legal():
                flags[offset + action] = 1
        offset += ACTION_COUNT
    return flags


def potentials(states: list[State]) -> list[float]:
    """The worth of each seat's holdings, in Rubies, game by game."""
    return [_worth(player) / RUBY for state in states for player in state.players]


def _is_legal(state: State, action: int) -> bool:
    return any(legal == action for legal in state.legal())  # compiles better than `in`


def _worth(player: Player) -> int:
    items = goods.total(player.goods) + player.coffee + len(player.hand) + len(player.guild_hand)
    items += len(player.letters) + len(player.delivered)
    return (
        RUBY * player.rubies
        + MOSQUE_TILE * packed.size(player.mosque_tiles)
        + EXTENSION * (player.capacity - START_CAPACITY)
        + ITEM * items
        + player.lira
    )
