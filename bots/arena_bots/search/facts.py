"""What any player knows of the game: the Places' numbers, the colours and a few printed prices."""

from typing import Final

from mypy_extensions import i64

from arena.engine.reading import BoardReader, PlayerReader

WAINWRIGHT: Final = 1
FABRIC_WAREHOUSE: Final = 2  # those for green and yellow follow
POST_OFFICE: Final = 5
CARAVANSARY: Final = 6
FOUNTAIN: Final = 7
BLACK_MARKET: Final = 8
TEA_HOUSE: Final = 9
LARGE_MARKET: Final = 10
SMALL_MARKET: Final = 11
POLICE_STATION: Final = 12
SULTAN: Final = 13
SMALL_MOSQUE: Final = 14
GREAT_MOSQUE: Final = 15
DEALER: Final = 16
TAVERN: Final = 19
COFFEE_HOUSE: Final = 20
KIOSK: Final = 22
AUCTION_HOUSE: Final = 23
SECRET_SOCIETY: Final = 24
CATACOMBS: Final = 25

RED: Final = 0
GREEN: Final = 1
YELLOW: Final = 2
BLUE: Final = 3
COLOURS: Final = 4

EXTENSION_PRICE: Final = 7
MAX_CAPACITY: Final = 5
TAVERN_RUBY_COFFEE: Final = 4
SOCIETY_SEALS: Final = 6
LARGE_MARKET_PRICES: Final = [0, 3, 7, 12, 18, 25]
SMALL_MARKET_PRICES: Final = [0, 2, 5, 9, 14, 20]


def mosque_of(colour: i64) -> i64:
    return SMALL_MOSQUE if colour < YELLOW else GREAT_MOSQUE


def partner_of(colour: i64) -> i64:
    """The other colour of the same Mosque."""
    return colour ^ 1


def seals(me: PlayerReader) -> i64:
    return len(me.letters) + 2 * len(me.delivered)


def matching_goods(board: BoardReader, me: PlayerReader, place: i64) -> i64:
    """How many of the goods that a Place shows are in the wheelbarrow."""
    held: i64 = 0
    for colour in range(i64(COLOURS)):
        held += min(me.goods(colour), board.wanted(place, colour))
    return held


def missing_goods(board: BoardReader, me: PlayerReader, place: i64) -> i64:
    """How many goods are lacking for the Ruby of the Sultan or the Tavern."""
    missing: i64 = 0
    stock: i64 = 0
    for colour in range(i64(COLOURS)):
        held = me.goods(colour)
        stock += held
        missing += max(board.wanted(place, colour) - held, 0)
    return max(missing, board.ruby_price(place) - stock)


def tile_price(board: BoardReader, me: PlayerReader, colour: i64) -> i64:
    """The goods to show for a Mosque tile, or 0 if it is owned or gone."""
    return 0 if me.has_mosque_tile(colour) else board.wanted(mosque_of(colour), colour)


def turns_to(board: BoardReader, me: PlayerReader, place: i64) -> i64:
    """Roughly how many turns it takes to use a Place."""
    steps = board.distance(me.merchant, place)
    turns = (steps + 1) // 2 if steps else 2
    if not (me.stack or place == FOUNTAIN or me.has_assistant(place)):
        turns += 1
    if me.companion:
        turns = min(turns, board.distance(me.companion, place) or 2)
    return turns
