"""Fast reads of a state, and three ways to steer one, for bots that search.

A view costs microseconds to build, and a search looks at thousands of positions a move. A reader
holds no data of its own: it follows its state as actions are applied.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from arena.engine.base.constants import GREAT_MOSQUE, LARGE_MARKET, SMALL_MARKET, SMALL_MOSQUE
from arena.engine.base.mosques import top_tile
from arena.engine.base.rounds import pass_turn
from arena.engine.base.ruby_tracks import SULTAN_GOODS, SULTAN_TRACK
from arena.engine.core import goods, packed, phases
from arena.engine.core.board import MAX_PLACES, PlaceNumber
from arena.engine.core.chance import Stream
from arena.engine.core.goods import COLOURS, Colour
from arena.engine.core.player import ASIDE, IN_SUPPLY
from arena.engine.core.state import State
from arena.engine.mocha.constants import TAVERN
from arena.engine.mocha.tavern import BAKSHEESH
from arena.engine.numbering import CARD_NAMES

__all__ = ["BoardReader", "PlayerReader", "cut_piles", "set_next_roll", "skip_turn"]


@final
@mypyc_attr(free_list_len=1)
class PlayerReader:
    """One player's figures and holdings. Colours are 0 to 3: red, green, yellow and blue."""

    def __init__(self, state: State, seat: i64) -> None:
        if not 0 <= seat < len(state.players):
            raise ValueError(f"no seat {seat}: the seats are 0 to {len(state.players) - 1}")
        self._player = state.players[seat]

    @property
    def merchant(self) -> PlaceNumber:
        return self._player.merchant

    @property
    def family(self) -> PlaceNumber:
        return self._player.family

    @property
    def companion(self) -> PlaceNumber:
        """Its Place, or 0 while it is off the board."""
        return 0 if self._player.companion == IN_SUPPLY else self._player.companion

    @property
    def has_companion(self) -> bool:
        return self._player.companion != ASIDE

    @property
    def stack(self) -> i64:
        return self._player.stack

    @property
    def lira(self) -> i64:
        return self._player.lira

    @property
    def capacity(self) -> i64:
        return self._player.capacity

    @property
    def rubies(self) -> i64:
        return self._player.rubies

    @property
    def coffee(self) -> i64:
        return self._player.coffee

    @property
    def has_movement_tile(self) -> bool:
        return self._player.movement_tile

    @property
    def has_encounter_tile(self) -> bool:
        return self._player.encounter_tile

    @property
    def cards(self) -> list[str]:
        return [CARD_NAMES[card] for card in self._player.hand]

    @property
    def card_count(self) -> i64:
        return len(self._player.hand)

    @property
    def guild_cards(self) -> tuple[int, ...]:
        return self._player.guild_hand

    @property
    def letters(self) -> tuple[int, ...]:
        """The undelivered ones, by the Place that each names."""
        return self._player.letters

    @property
    def delivered(self) -> tuple[int, ...]:
        return self._player.delivered

    def goods(self, colour: Colour) -> i64:
        return self._player.count(_checked_colour(colour))

    def has_mosque_tile(self, colour: Colour) -> bool:
        return self._player.has_tile(_checked_colour(colour))

    def has_assistant(self, place: PlaceNumber) -> bool:
        return packed.has(self._player.assistants, _checked_place(place))


@final
@mypyc_attr(free_list_len=1)
class BoardReader:
    """What the players share: the Places, their prices, and how far the turn has come."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def players(self) -> i64:
        return len(self._state.players)

    @property
    def ruby_target(self) -> i64:
        return self._state.variant.ruby_target

    @property
    def active(self) -> i64:
        """The seat whose turn it is."""
        return self._state.active

    @property
    def phase(self) -> str:
        return phases.NAMES[self._state.phase]

    @property
    def site(self) -> PlaceNumber:
        """The Place whose action is on offer or can be repeated, or 0."""
        return self._state.site

    @property
    def is_remote(self) -> bool:
        """Whether that action is taken by something other than the figure that moved."""
        return self._state.actor != phases.FIGURE

    @property
    def call(self) -> i64:
        """The number named at the Tea House in this turn, or 0."""
        return self._state.call

    def has_place(self, place: PlaceNumber) -> bool:
        return packed.has(self._state.board.places, _checked_place(place))

    def distance(self, one: PlaceNumber, other: PlaceNumber) -> i64:
        """The steps between two Places, as if there were no Barrier."""
        if not (self.has_place(one) and self.has_place(other)):
            raise ValueError(f"Places {one} and {other} are not both on this board")
        return self._state.board.distance(one, other)

    def ruby_price(self, place: PlaceNumber) -> i64:
        """In goods, Lira or coffee, at Place 13, 16 or 20. It is 0 where no Ruby is for sale."""
        for track in self._state.variant.tracks:
            if track.place == place and track.has_ruby(self._state):
                return track.price(self._state)
        return 0

    def wanted(self, place: PlaceNumber, colour: Colour) -> i64:
        """The goods of a colour that a Place shows: a Market, a Mosque, the Sultan, the Tavern."""
        state = self._state
        colour = _checked_colour(colour)
        if place == LARGE_MARKET:
            return goods.count(state.large_demand.tiles[0], colour)
        if place == SMALL_MARKET:
            return goods.count(state.small_demand.tiles[0], colour)
        if place == SULTAN_TRACK.place and SULTAN_TRACK.has_ruby(state):
            return goods.count(SULTAN_GOODS[SULTAN_TRACK.price(state)], colour)
        if place == (SMALL_MOSQUE if colour < goods.YELLOW else GREAT_MOSQUE):
            return top_tile(state, colour)
        if place == TAVERN and self.has_place(place):
            return goods.count(BAKSHEESH[state.baksheesh], colour)
        return 0


def set_next_roll(state: State, first: i64, second: i64) -> None:
    """Make the next two dice show these faces."""
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise ValueError(f"a die shows 1 to 6, so there is no roll of {first} and {second}")
    state.dice = _LOADED_DICE[6 * (first - 1) + second - 1].copy()


def cut_piles(state: State, cards: i64) -> None:
    """Move that many cards from the top of each face-down pile to its bottom."""
    for pile in (state.bonus_pile, state.guild_pile, state.letter_pile, state.kiosk_pile):
        if pile.cards:
            kept = len(pile.cards) - cards % len(pile.cards)
            pile.cards = pile.cards[kept:] + pile.cards[:kept]


def skip_turn(state: State) -> None:
    """Drop what is left of the current turn. The rules have no such move."""
    if state.is_over:
        raise ValueError("the game is over")
    if state.guild_card:
        state.guild_pile.discard(state.guild_card)
    for tile in state.kiosk_offer:
        state.kiosk_pile.discard(tile)
    state.kiosk_offer = ()
    state.guild_card = state.bid = state.bidder = 0
    state.me = state.players[state.active]
    state.pending = None
    state.forget_legal()
    pass_turn(state)


def _checked_colour(colour: Colour) -> Colour:
    if not 0 <= colour < COLOURS:
        raise ValueError(f"no colour {colour}: the colours are 0 to {COLOURS - 1}")
    return colour


def _checked_place(place: PlaceNumber) -> PlaceNumber:
    if not 1 <= place <= MAX_PLACES:
        raise ValueError(f"no Place {place}: the Places are 1 to {MAX_PLACES}")
    return place


def _loaded_dice() -> list[Stream]:
    """For each roll, a stream that begins with it."""
    found: dict[int, Stream] = {}
    attempt = 0
    while len(found) < 36:
        attempt += 1
        dice = Stream(f"loaded/{attempt}")
        dice.die()  # so that its copies share a block that is already hashed
        probe = dice.copy()
        found.setdefault(6 * (probe.die() - 1) + probe.die() - 1, dice)
    return [found[roll] for roll in range(36)]


_LOADED_DICE: Final = _loaded_dice()
