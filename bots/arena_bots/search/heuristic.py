"""What a position is worth by rules of thumb: a price on each holding, and the next good deal."""

from typing import Final, final

from mypy_extensions import i64

from arena.engine import State, constants
from arena.engine.constants import BLUE, COLOURS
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
from arena_bots.search.turn_tree import Evaluator

USEFUL_GOODS: Final = 2  # of one colour: the most that the Sultan asks for
USEFUL_LIRA: Final = 30
FINISH: Final = 6  # in Rubies: more than all that a player could hoard
POCKET_MONEY: Final = 4
USEFUL_COFFEE: Final = 11
USEFUL_CARDS: Final = 4
NEARNESS: Final = bytes([0, 100, 60, 35, 20, 10])  # in percent, by the turns to get there


@final
class Appraisal(Evaluator):
    """Its prices are in thousandths of a round. `weights.prices` holds the tuned ones."""

    def __init__(self, prices: dict[str, int]) -> None:
        self.ruby: i64 = prices["ruby"]
        self.lira: i64 = prices["lira"]
        self.good: i64 = prices["good"]
        self.blue_good: i64 = prices["blue_good"]
        self.extension: i64 = prices["extension"]
        self.first_tile: i64 = prices["first_mosque_tile"]
        self.tile_power: i64 = prices["mosque_tile_power"]
        self.assistant: i64 = prices["assistant"]
        self.family: i64 = prices["family_at_home"]
        self.card: i64 = prices["card"]
        self.coffee: i64 = prices["coffee"]
        self.guild_card: i64 = prices["guild_card"]
        self.tavern_tile: i64 = prices["tavern_tile"]
        self.seal: i64 = prices["seal"]
        self.companion: i64 = prices["companion"]
        self.shortfall: i64 = prices["missing_good"]
        self.prospect: i64 = prices["prospect_percent"]

    def worth(self, state: State, seat: i64) -> i64:
        board = BoardReader(state)
        me = PlayerReader(state, seat)
        to_go = board.ruby_target - me.rubies
        if to_go <= 0:
            return self.ruby * (me.rubies + FINISH) + me.lira * self.lira // 4  # Lira break a tie
        return (
            self.ruby * me.rubies
            + self._stock(board, me)
            + self._tools(me) * (to_go + 2) // 7  # they pay off over the rest of the game
            + self._part_rubies(board, me)
            + self._helpers(me)
            + self._best_deal(board, me) * self.prospect // 10_000
        )

    def _stock(self, board: BoardReader, me: PlayerReader) -> i64:
        # Once a track is sold out, hoarding for it must stop.
        extensions = constants.EXTENSION_PRICE * (constants.MAX_CAPACITY - me.capacity)
        useful_lira = (
            USEFUL_LIRA
            if board.ruby_price(constants.GEMSTONE_DEALER)
            else extensions + POCKET_MONEY
        )
        has_coffee_ruby = board.ruby_price(constants.COFFEE_HOUSE) > 0
        useful_coffee: i64 = USEFUL_COFFEE if has_coffee_ruby else constants.TAVERN_RUBY_PRICE
        worth = _tapered(me.lira, useful_lira, self.lira)
        for colour in range(i64(COLOURS)):
            price = self.blue_good if colour == BLUE else self.good
            worth += _tapered(me.goods(colour), USEFUL_GOODS, price)
        worth += _tapered(me.coffee, useful_coffee, self.coffee)
        worth += _tapered(seals(me), constants.SOCIETY_RUBY_PRICE, self.seal)
        worth += self.card * min(me.card_count, USEFUL_CARDS)
        return worth + self.guild_card * min(len(me.guild_cards), 2)

    def _tools(self, me: PlayerReader) -> i64:
        worth = self.companion if me.has_companion else 0
        for colour in range(i64(COLOURS)):
            if me.has_mosque_tile(colour):
                worth += self.tile_power
        return worth + self.tavern_tile * (int(me.has_movement_tile) + int(me.has_encounter_tile))

    def _part_rubies(self, board: BoardReader, me: PlayerReader) -> i64:
        """Extensions and Mosque tiles that are on the way to a Ruby."""
        extensions = me.capacity - constants.START_CAPACITY
        worth = self.extension * (extensions if me.capacity < constants.MAX_CAPACITY else 1)
        for colour in range(i64(COLOURS)):
            if me.has_mosque_tile(partner_of(colour)) and tile_price(board, me, colour):
                worth += self.first_tile
        return worth

    def _helpers(self, me: PlayerReader) -> i64:
        """Each assistant in the stack is worth less than the one before."""
        worth = self.assistant * 3 * me.stack // (me.stack + 2)
        return worth + (self.family if me.family == constants.POLICE_STATION else 0)

    def _best_deal(self, board: BoardReader, me: PlayerReader) -> i64:
        """The profit of the best deal in sight, times its nearness."""
        best = _better(0, self._extension_profit(me), board, me, constants.WAINWRIGHT)
        for colour in range(i64(BLUE)):
            profit = (me.capacity - me.goods(colour)) * self.good
            best = _better(best, profit, board, me, constants.FABRIC_WAREHOUSE + colour)
        best = _better(best, self.assistant * (2 - me.stack), board, me, constants.FOUNTAIN)
        profit = self.blue_good * max(USEFUL_GOODS - me.goods(BLUE), 0)
        best = _better(best, profit, board, me, constants.BLACK_MARKET)
        best = _better(best, 4 * self.lira, board, me, constants.TEA_HOUSE)
        for market in range(i64(constants.LARGE_MARKET), constants.SMALL_MARKET + 1):
            best = _better(best, self._sale_profit(board, me, market), board, me, market)
        for colour in range(i64(COLOURS)):
            profit = self._tile_profit(board, me, colour)
            best = _better(best, profit, board, me, mosque_of(colour))
        return self._best_ruby(best, board, me)

    def _extension_profit(self, me: PlayerReader) -> i64:
        if me.lira < constants.EXTENSION_PRICE or me.capacity == constants.MAX_CAPACITY:
            return 0
        is_last = me.capacity == constants.MAX_CAPACITY - 1
        gain = self.ruby - self.extension if is_last else self.extension
        return gain - constants.EXTENSION_PRICE * self.lira

    def _sale_profit(self, board: BoardReader, me: PlayerReader, market: i64) -> i64:
        sold = matching_goods(board, me, market)
        is_large = market == constants.LARGE_MARKET
        prices = constants.LARGE_MARKET_PRICES if is_large else constants.SMALL_MARKET_PRICES
        lira: i64 = prices[sold]
        return min(lira, max(2 * USEFUL_LIRA - me.lira, 0)) * self.lira - sold * self.good

    def _tile_profit(self, board: BoardReader, me: PlayerReader, colour: i64) -> i64:
        price = tile_price(board, me, colour)
        if not price or price > me.capacity:
            return 0
        completes = me.has_mosque_tile(partner_of(colour))
        gain = self.ruby - self.first_tile if completes else self.first_tile
        return gain + self.tile_power - self.shortfall * max(price - me.goods(colour), 0)

    def _best_ruby(self, best: i64, board: BoardReader, me: PlayerReader) -> i64:
        """The same as `_best_deal` for the Rubies on sale, or `best` if that is more."""
        if price := board.ruby_price(constants.SULTANS_PALACE):
            missing = missing_goods(board, me, constants.SULTANS_PALACE)
            profit = self.ruby - price * self.good - self.shortfall * missing
            best = _better(best, profit, board, me, constants.SULTANS_PALACE)
        if 0 < (price := board.ruby_price(constants.GEMSTONE_DEALER)) <= me.lira:
            profit = self.ruby - price * self.lira
            best = _better(best, profit, board, me, constants.GEMSTONE_DEALER)
        if me.coffee and 0 < (price := board.ruby_price(constants.COFFEE_HOUSE)) <= me.coffee:
            profit = self.ruby - price * self.coffee
            best = _better(best, profit, board, me, constants.COFFEE_HOUSE)
        if me.coffee >= constants.TAVERN_RUBY_PRICE:
            cost = constants.TAVERN_RUBY_PRICE * self.coffee + 3 * self.good
            profit = self.ruby - cost - self.shortfall * missing_goods(board, me, constants.TAVERN)
            best = _better(best, profit, board, me, constants.TAVERN)
        if seals(me) >= constants.SOCIETY_RUBY_PRICE:
            profit = self.ruby - constants.SOCIETY_RUBY_PRICE * self.seal
            best = _better(best, profit, board, me, constants.SECRET_SOCIETY)
        return best


def _better(best: i64, profit: i64, board: BoardReader, me: PlayerReader, place: i64) -> i64:
    """The profit at a Place times its nearness, or `best` if that is more."""
    if profit * 100 <= best:
        return best
    return max(best, profit * i64(NEARNESS[turns_to(board, me, place)]))


def _tapered(amount: i64, useful: i64, price: i64) -> i64:
    """What is more than useful counts half, and what is over twice that counts for nothing."""
    return (min(amount, 2 * useful) + min(amount, useful)) * price // 2
