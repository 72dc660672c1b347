"""Which of the legal actions deserve a thought.

The rules allow many orders of the same few deeds, and many deeds that never help. A search that
tried them all would not get past its first turn.
"""

from typing import Final

from mypy_extensions import i64

from arena.engine import Game, State, constants
from arena.engine.reading import BoardReader, PlayerReader

NAMES: Final = list(map(Game().action_name, range(Game().action_count)))

# The kinds of action
OPEN: Final = 0  # always worth trying
AT_ONCE: Final = 1  # taken as soon as it is legal
NEVER: Final = 2
DETAIL: Final = 3  # its worth shows straight away, so only the best are followed up
SALE: Final = 4  # a detail too
LEAVING: Final = 5  # passes up the Place's action, if there is one
ERRAND: Final = 6
EDGE: Final = 7
CALL: Final = 8
BID: Final = 9
RECALL: Final = 10
TOP_UP: Final = 11
PARDON: Final = 12
BARRIER: Final = 13
CATCH: Final = 14  # must come before the end of the turn, and ends the chance to act

# An action's kind is that of the first of these with which its name begins.
BEGINNINGS: Final = {
    AT_ONCE: "play LIRA, play COFFEE_2, play SELL_, play DICE_GIFT, play TAKE_LETTER, "
    "play DELIVER_LETTER, play GOOD_AND_LIRA, play NO_FEES, pick up, pay fee, gather all, "
    "place companion, spend delivered, society ruby, baksheesh ruby",
    NEVER: "gather some, waste, play GUILD_DRAW",
    OPEN: "gain two, buy extension, buy ruby, pay seals, skip action",
    DETAIL: "gain, pay, buy, discard, return, swap, stop swapping, roast, done, skip, cover, "
    "pick, jump, deliver, spend letter, recall companion",
    SALE: "sell",
    LEAVING: "end turn, meet",
    ERRAND: "send, errand, use 1, use 2, use 3, use 4, use 5, use 6, use 7, use 8, use 9",
    EDGE: "block",
    CALL: "call",
    BID: "bid, pass",
    RECALL: "use yellow tile, play RECALL",
    TOP_UP: "play GOOD, play SWAP_3",
    PARDON: "play FAMILY",
    BARRIER: "tavern barrier",
    CATCH: "catch",
}


def _kind(name: str) -> int:
    for kind, beginnings in BEGINNINGS.items():
        if name.startswith(tuple(beginnings.split(", "))):
            return kind
    return OPEN


def _numbers(name: str) -> list[int]:
    """The numbers in a name, padded to two. For a sale, how many goods it takes."""
    if name.startswith("sell "):
        return [len(name) - len("sell "), 0]
    return [*[int(word) for word in name.split() if word.isdigit()], 0, 0]


KINDS: Final = bytes([_kind(name) for name in NAMES])
NUMBERS: Final = [_numbers(name)[0] for name in NAMES]
SECOND_NUMBERS: Final = [_numbers(name)[1] for name in NAMES]
END_TURN: Final[i64] = NAMES.index("end turn")


def _places(places: list[int]) -> i64:
    return sum([1 << place for place in places])


# As sets with one bit for each Place
POOR_ERRANDS: Final[i64] = _places(
    [
        constants.CARAVANSARY,
        constants.POLICE_STATION,
        constants.KIOSK,
        constants.AUCTION_HOUSE,
        constants.CATACOMBS,
    ]
)
WANT_GOODS: Final[i64] = _places(
    [
        constants.LARGE_MARKET,
        constants.SMALL_MARKET,
        constants.SULTANS_PALACE,
        constants.SMALL_MOSQUE,
        constants.GREAT_MOSQUE,
        constants.TAVERN,
    ]
)
WANT_FAMILY: Final[i64] = _places(
    [constants.WAINWRIGHT, constants.POLICE_STATION, constants.GEMSTONE_DEALER]
)
HAVE_RUBIES: Final[i64] = _places(
    [
        constants.WAINWRIGHT,
        constants.SULTANS_PALACE,
        constants.SMALL_MOSQUE,
        constants.GREAT_MOSQUE,
        constants.GEMSTONE_DEALER,
        constants.TAVERN,
        constants.COFFEE_HOUSE,
        constants.SECRET_SOCIETY,
    ]
)
OPENING_BID: Final = 4
HIGHEST_BID: Final = 5


def kind_of(action: i64) -> i64:
    return KINDS[action]


def is_detail(action: i64) -> bool:
    return kind_of(action) in (DETAIL, SALE)


def is_crucial(state: State, actions: list[int]) -> bool:
    """Whether this choice picks a Place, or may lead to the last Ruby at the one in reach."""
    board = BoardReader(state)
    if board.phase == "move" or kind_of(actions[0]) == ERRAND:
        return True
    to_go = board.ruby_target - PlayerReader(state, state.to_move).rubies
    return to_go == 1 and _has(HAVE_RUBIES, board.site)


def sensible_actions(state: State, board: BoardReader) -> list[int]:
    """At least one of the legal actions."""
    legal = state.legal_actions()
    if len(legal) == 1:
        return legal
    first_kind = kind_of(legal[0])
    if first_kind == BID:
        return [_bid(legal)]
    if first_kind == EDGE:
        return _covering_edges(legal)
    largest_sale: i64 = 0
    for action in reversed(legal):  # cards come last, and are played first
        kind = kind_of(action)
        if kind == AT_ONCE:
            return [action]
        if kind == SALE:
            largest_sale = max(largest_sale, i64(NUMBERS[action]))
    can_act = board.phase == "act" and first_kind not in (LEAVING, CATCH)
    must_catch = False
    sensible: list[int] = []
    for action in legal:
        kind = kind_of(action)
        if kind == SALE:
            is_sensible = NUMBERS[action] >= largest_sale - 1
        elif kind in (LEAVING, CATCH):
            is_way_out = kind == CATCH or action == END_TURN
            may_skip = not can_act or (is_way_out and _has(WANT_GOODS, board.site))
            is_sensible = may_skip and not must_catch  # the first catch precedes other encounters
            must_catch = must_catch or kind == CATCH
        else:
            is_sensible = kind in (OPEN, DETAIL) or _is_timely(action, state, board)
        if is_sensible:
            sensible.append(action)
    return sensible or legal[:1]


def obvious_action(state: State) -> int | None:
    """The only sensible action, if there is just one."""
    actions = sensible_actions(state, BoardReader(state))
    return actions[0] if len(actions) == 1 else None


def _is_timely(action: i64, state: State, board: BoardReader) -> bool:
    kind = kind_of(action)
    number: i64 = NUMBERS[action]
    if kind == ERRAND:
        return not _has(POOR_ERRANDS, number)
    if kind == BARRIER:
        return not board.is_remote
    if kind == TOP_UP:
        return board.phase == "act" and _has(WANT_GOODS, board.site)
    if kind == PARDON:
        return board.phase == "act" and _has(WANT_FAMILY, board.site)
    me = PlayerReader(state, state.to_move)
    if kind == CALL:
        return 7 <= number <= 8 or number == board.ruby_price(constants.GEMSTONE_DEALER) - me.lira
    return kind == RECALL and board.phase == "assistant" and me.stack == 0


def _bid(legal: list[int]) -> int:
    """Two Bonus cards are worth a few Lira. Unless the bid opens, the first action passes."""
    if NUMBERS[legal[0]] == 1:
        return legal[min(OPENING_BID, len(legal)) - 1]
    return legal[1] if NUMBERS[legal[1]] <= HIGHEST_BID else legal[0]


def _covering_edges(legal: list[int]) -> list[int]:
    """A few spots for the Barrier that between them touch every Place worth using."""
    covered = POOR_ERRANDS
    edges: list[int] = []
    for fresh_ends in (2, 1):
        for action in legal:
            one: i64 = NUMBERS[action]
            other: i64 = SECOND_NUMBERS[action]
            if int(not _has(covered, one)) + int(not _has(covered, other)) == fresh_ends:
                covered |= (1 << one) | (1 << other)
                edges.append(action)
    return edges


def _has(places: i64, place: i64) -> bool:
    return (places >> place) & 1 != 0
