"""What the network sees of a position: a few dozen small numbers, each on a scale of its own."""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import constants
from arena.engine.constants import COLOURS
from arena.engine.reading import BoardReader, PlayerReader
from arena_bots.search.position import (
    matching_goods,
    missing_goods,
    mosque_of,
    partner_of,
    seals,
    tile_price,
    turns_to,
)
from arena_bots.search.pruning import NAMES

SCALES: Final[list["Scale"]] = []


@final
class Scale:
    """A number from 0 to `top`. Each level above 0 is one input of the network."""

    def __init__(self, name: str, top: i64) -> None:
        self.name = name
        self.top = top
        self.first: i64 = SCALES[-1].first + SCALES[-1].top if SCALES else 0
        SCALES.append(self)


def _scales(name: str, count: int, top: int) -> list[Scale]:
    return [Scale(f"{name} {number}", top) for number in range(count)]


PLAYERS: Final = Scale("players over two", 3)
BOARD: Final = _scales("board", 4, 1)
RUBIES_TO_GO: Final = Scale("rubies to go", 6)
LIRA: Final = Scale("lira", 48)
EXTENSIONS: Final = Scale("extensions", 3)
STACK: Final = Scale("stack", 5)
GOODS: Final = _scales("goods", COLOURS, 5)
HAS_TILE: Final = _scales("has tile", COLOURS, 1)
TILE_PRICE: Final = _scales("tile price", COLOURS, 5)
TILE_PROGRESS: Final = _scales("tile progress", COLOURS, 4)
RUBY_IN_REACH: Final = _scales("progress to a mosque's ruby", 2, 5)
DEALER_PRICE: Final = Scale("dealer price", 13)
DEALER_PROGRESS: Final = Scale("dealer progress", 13)
SULTAN_PRICE: Final = Scale("sultan price", 8)
SULTAN_PROGRESS: Final = Scale("sultan progress", 7)
LARGE_SALE: Final = Scale("large sale", 5)
SMALL_SALE: Final = Scale("small sale", 5)
COFFEE: Final = Scale("coffee", 18)
COFFEE_PRICE: Final = Scale("coffee price", 6)
COFFEE_PROGRESS: Final = Scale("coffee progress", 7)
TAVERN_PROGRESS: Final = Scale("tavern progress", 4)
MOVEMENT_TILE: Final = Scale("movement tile", 1)
ENCOUNTER_TILE: Final = Scale("encounter tile", 1)
GUILD_CARDS: Final = _scales("guild card", 21, 1)
SEALS: Final = Scale("seals", 13)
LETTERS: Final = Scale("undelivered letters", 5)
NEAR_LETTERS: Final = Scale("letters one turn away", 3)
COMPANION: Final = Scale("companion", 2)
FAMILY_HOME: Final = Scale("family at home", 1)
CARDS: Final = {name[5:]: Scale(name[5:], 1) for name in NAMES if name.startswith("play ")}
# By Place: how easy it is to get to, on one scale if there is a deal to be had and another if not.
NEAR_DEAL: Final = _scales("near a deal at", constants.CATACOMBS + 1, 4)
NEAR: Final = _scales("near", constants.CATACOMBS + 1, 2)
INPUTS: Final = SCALES[-1].first + SCALES[-1].top


class FeatureExtractor:
    """Reads a position, and calls `activate` for each input that is on."""

    def __init__(self) -> None:
        self._deals: i64 = 0  # one bit for each Place

    def activate(self, index: i64) -> None:
        raise NotImplementedError

    def read(self, board: BoardReader, me: PlayerReader) -> None:
        self._deals = 0
        has_mocha = board.has_place(constants.COFFEE_HOUSE)
        has_letters = board.has_place(constants.SECRET_SOCIETY)
        self._note(BOARD[int(has_mocha) + 2 * int(has_letters)], 1)
        self._note(PLAYERS, board.players - 2)
        self._note(RUBIES_TO_GO, board.ruby_target - me.rubies)
        self._read_holdings(me)
        self._read_mosques(board, me)
        self._read_buyers(board, me)
        if has_mocha:
            self._read_mocha(board, me)
        if has_letters:
            self._read_letters(board, me)
        self._read_distances(board, me)

    def _note(self, scale: Scale, level: i64) -> None:
        if level > 0:
            self.activate(scale.first + min(level, scale.top) - 1)

    def _deal(self, place: i64, is_on: bool) -> None:
        if is_on:
            self._deals |= 1 << place

    def _read_holdings(self, me: PlayerReader) -> None:
        self._note(LIRA, me.lira)
        self._note(EXTENSIONS, me.capacity - constants.START_CAPACITY)
        can_extend = me.capacity < constants.MAX_CAPACITY and me.lira >= constants.EXTENSION_PRICE
        self._deal(constants.WAINWRIGHT, can_extend)
        self._note(STACK, me.stack)
        self._deal(constants.FOUNTAIN, me.stack <= 1)
        is_home = me.family == constants.POLICE_STATION
        self._note(FAMILY_HOME, int(is_home))
        self._deal(constants.POLICE_STATION, is_home)
        for colour in range(i64(COLOURS)):
            self._note(GOODS[colour], me.goods(colour))
            source = (
                constants.BLACK_MARKET
                if colour == constants.BLUE
                else constants.FABRIC_WAREHOUSE + colour
            )
            self._deal(source, me.capacity - me.goods(colour) >= 2)
        for card in me.cards:
            self._note(CARDS[card], 1)

    def _read_mosques(self, board: BoardReader, me: PlayerReader) -> None:
        for colour in range(i64(COLOURS)):
            self._note(HAS_TILE[colour], int(me.has_mosque_tile(colour)))
            price = tile_price(board, me, colour)
            if price:
                missing = max(price - me.goods(colour), 0)
                self._note(TILE_PRICE[colour], price)
                self._deal(mosque_of(colour), missing == 0)
                if price <= me.capacity:
                    self._note(TILE_PROGRESS[colour], 4 - missing)
                if me.has_mosque_tile(partner_of(colour)):
                    lacking_room = max(price - me.capacity, 0)
                    self._note(RUBY_IN_REACH[colour // 2], 5 - min(missing, 2) - lacking_room)

    def _read_buyers(self, board: BoardReader, me: PlayerReader) -> None:
        price = board.ruby_price(constants.GEMSTONE_DEALER)
        if price:
            self._note(DEALER_PRICE, constants.DEALER_LAST_PRICE + 1 - price)
            self._note(DEALER_PROGRESS, DEALER_PROGRESS.top + me.lira - price)
            self._deal(constants.GEMSTONE_DEALER, me.lira >= price)
        price = board.ruby_price(constants.SULTANS_PALACE)
        if price:
            missing = missing_goods(board, me, constants.SULTANS_PALACE)
            self._note(SULTAN_PRICE, constants.SULTAN_LAST_PRICE + 1 - price)
            self._note(SULTAN_PROGRESS, SULTAN_PROGRESS.top - missing)
            self._deal(constants.SULTANS_PALACE, missing == 0)
        large = matching_goods(board, me, constants.LARGE_MARKET)
        small = matching_goods(board, me, constants.SMALL_MARKET)
        self._note(LARGE_SALE, large)
        self._note(SMALL_SALE, small)
        self._deal(constants.LARGE_MARKET, large >= 3)
        self._deal(constants.SMALL_MARKET, small >= 4)

    def _read_mocha(self, board: BoardReader, me: PlayerReader) -> None:
        self._note(COFFEE, me.coffee)
        price = board.ruby_price(constants.COFFEE_HOUSE)
        if price:
            self._note(COFFEE_PRICE, constants.COFFEE_LAST_PRICE + 1 - price)
            self._note(COFFEE_PROGRESS, COFFEE_PROGRESS.top + me.coffee - price)
            self._deal(constants.COFFEE_HOUSE, me.coffee >= price)
        if me.coffee >= constants.TAVERN_RUBY_PRICE:
            missing = missing_goods(board, me, constants.TAVERN)
            self._note(TAVERN_PROGRESS, TAVERN_PROGRESS.top - missing)
            self._deal(constants.TAVERN, missing == 0)
        self._note(MOVEMENT_TILE, int(me.has_movement_tile))
        self._note(ENCOUNTER_TILE, int(me.has_encounter_tile))
        for card in me.guild_cards:
            self._note(GUILD_CARDS[card], 1)

    def _read_letters(self, board: BoardReader, me: PlayerReader) -> None:
        self._note(SEALS, seals(me))
        self._deal(constants.SECRET_SOCIETY, seals(me) >= constants.SOCIETY_RUBY_PRICE)
        self._note(LETTERS, len(me.letters))
        near: i64 = 0
        for place in me.letters:
            if turns_to(board, me, place) == 1:
                near += 1
        self._note(NEAR_LETTERS, near)
        self._note(COMPANION, int(me.has_companion) + int(me.companion != 0))

    def _read_distances(self, board: BoardReader, me: PlayerReader) -> None:
        for place in range(i64(1), i64(constants.CATACOMBS + 1)):
            if board.has_place(place):
                turns = turns_to(board, me, place)
                if turns == 1 and me.has_assistant(place):
                    turns = 0
                if (self._deals >> place) & 1:
                    self._note(NEAR_DEAL[place], max(4 - turns, 1))
                else:
                    self._note(NEAR[place], 2 - turns)


@final
class Recorder(FeatureExtractor):
    """Lists the inputs that are on, for training."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: list[int] = []

    def activate(self, index: i64) -> None:
        self.inputs.append(index)
