"""Fills the layout straight from a state, since building a view costs more than a whole step.

It must write just what `arena.rl.encode` makes of the seat's view, and so read nothing hidden.
"""

from typing import Final, final

from mypy_extensions import i64

from arena.engine.base.encounters import GOVERNOR, SMUGGLER
from arena.engine.base.mosques import top_tile
from arena.engine.base.ruby_tracks import DEALER_TRACK, SULTAN_TRACK
from arena.engine.core import goods, phases
from arena.engine.core.board import FIRST_PLACE, Board, PlaceNumber, gap
from arena.engine.core.components import Track
from arena.engine.core.goods import COLOURS, Goods
from arena.engine.core.piles import Demand
from arena.engine.core.player import ASIDE, IN_SUPPLY, Player
from arena.engine.core.state import NO_DEMAND, NO_PILE, State
from arena.engine.letters.delivery import COURIER
from arena.engine.letters.seals import society_lira
from arena.engine.mocha import tavern
from arena.engine.mocha.coffee import COFFEE_TRACK, COFFEE_TRADER
from arena.engine.pegasus.depot import Pegasus
from arena.rl.native.layout import (
    LETTERS,
    MAP,
    MOCHA,
    PLAYERS,
    STOCK,
    TURN,
    VIEWER,
    PlayerFields,
    TrackFields,
)
from arena.rl.native.row import Field, Row

# Over half of all that is written, and it seldom changes. So a game's row keeps these fields from
# step to step, and its `RowCache` says what they show. All others must be zero before a write.
CACHED_FIELDS: Final = [
    *[field for at in MAP.places for field in (at.present, at.row, at.column, at.distance)],
    *STOCK.large_market,
    *STOCK.small_market,
]


@final
class RowCache:
    def __init__(self) -> None:
        self.board: Board | None = None
        self.merchant: PlaceNumber = 0
        self.large_demand = NO_DEMAND
        self.small_demand = NO_DEMAND


def write_state(row: Row, cache: RowCache, state: State, seat: i64) -> None:
    viewer = state.players[seat]
    has_mocha = state.guild_pile is not NO_PILE
    has_letters = state.letter_pile is not NO_PILE
    for player in state.players:
        fields = PLAYERS[_from_viewer(state, seat, player.seat)]
        _player(row, fields, player)
        if has_mocha:
            _player_mocha(row, fields, player)
        if has_letters:
            _player_letters(row, fields, player)
    row.add(VIEWER.seat, seat)
    row.add_all(VIEWER.hand, viewer.hand)
    _turn(row, state, seat)
    _update_cached(row, cache, state, viewer.merchant)
    row.add(MAP.governor, GOVERNOR.place(state))
    row.add(MAP.smuggler, SMUGGLER.place(state))
    row.add_all(MAP.neutrals, state.neutrals)
    _stock(row, state)
    if has_mocha:
        _mocha(row, state, viewer)
    if has_letters:
        _letters(row, state)


def _update_cached(row: Row, cache: RowCache, state: State, merchant: PlaceNumber) -> None:
    if cache.board is not state.board:
        write_places(row, state.board)
        cache.board, cache.merchant = state.board, 0
    if cache.merchant != merchant:
        write_distances(row, state.board, merchant)
        cache.merchant = merchant
    if cache.large_demand is not state.large_demand:
        _demand(row, STOCK.large_market, state.large_demand)
        cache.large_demand = state.large_demand
    if cache.small_demand is not state.small_demand:
        _demand(row, STOCK.small_market, state.small_demand)
        cache.small_demand = state.small_demand


def write_places(row: Row, board: Board) -> None:
    for place in board.cells:
        fields = MAP.places[place - FIRST_PLACE]
        row.put(fields.present, 1)
        row.put(fields.row, board.row(place))
        row.put(fields.column, board.column(place))


def write_distances(row: Row, board: Board, merchant: PlaceNumber) -> None:
    own_row, own_column = board.row(merchant), board.column(merchant)
    for down in range(board.rows):
        for across in range(board.columns):
            place: i64 = board.cells[down * board.columns + across]
            distance = gap(down, own_row) + gap(across, own_column)
            row.put(MAP.places[place - FIRST_PLACE].distance, distance)


def _player(row: Row, fields: PlayerFields, player: Player) -> None:
    row.put(fields.present, 1)
    row.put(fields.rubies, player.rubies)
    row.put(fields.lira, player.lira)
    row.put(fields.capacity, player.capacity)
    _goods(row, fields.goods, player.goods)
    row.put(fields.stack, player.stack)
    row.put(fields.cards, len(player.hand))
    row.add(fields.merchant, player.merchant)
    row.add_set(fields.assistants, player.assistants)
    row.add(fields.family, player.family)
    row.add_set(fields.mosque_tiles, player.mosque_tiles)
    row.add_all(fields.known_cards, player.known)


def _player_mocha(row: Row, fields: PlayerFields, player: Player) -> None:
    row.put(fields.coffee, player.coffee)
    row.put(fields.guild_cards, len(player.guild_hand))
    if player.movement_tile:
        row.add_word(fields.tavern_tiles, "movement")
    if player.encounter_tile:
        row.add_word(fields.tavern_tiles, "encounter")


def _player_letters(row: Row, fields: PlayerFields, player: Player) -> None:
    row.put(fields.society_paid, int(player.society_paid))
    row.add_all(fields.letters, player.letters)
    row.put(fields.delivered, len(player.delivered))
    if player.companion == ASIDE:
        row.add_word(fields.companion, "aside")
    elif player.companion == IN_SUPPLY:
        row.add_word(fields.companion, "supply")
    else:
        row.add(fields.companion, player.companion)


def _turn(row: Row, state: State, seat: i64) -> None:
    row.put(TURN.round, state.round)
    row.put(TURN.ruby_target, state.variant.ruby_target)
    row.add(TURN.to_move, _from_viewer(state, seat, state.me.seat))
    row.add(TURN.active, _from_viewer(state, seat, state.active))
    row.add(TURN.phase, state.phase)
    field, pending = TURN.step, state.pending
    while pending is not None:
        row.add_word(field, pending.step.name)
        field, pending = TURN.later_steps, pending.rest
    row.add_set(TURN.flags, state.flags)
    if state.site:
        row.add(TURN.site, state.site)
    if state.actor != phases.FIGURE:
        row.add(TURN.actor, state.actor)
    if state.first_die:
        row.add(TURN.dice, state.first_die)
        row.add(TURN.dice, state.second_die)
    if state.guild_card:
        row.add(TURN.guild_card, state.guild_card)
    row.put(TURN.call, state.call)
    if state.bid:
        row.add(TURN.bidder, _from_viewer(state, seat, state.bidder))
        row.put(TURN.bid, state.bid)


def _stock(row: Row, state: State) -> None:
    if _has_depot(state):
        row.add_set(STOCK.depot, state.mail)
    else:
        row.add(STOCK.post_office, state.mail)
    for colour in range(i64(COLOURS)):
        row.put(STOCK.mosque_tiles, top_tile(state, colour), colour)
    _track(row, STOCK.sultan, state, SULTAN_TRACK)
    _track(row, STOCK.dealer, state, DEALER_TRACK)
    row.put(STOCK.bonus_pile, len(state.bonus_pile.cards))
    discards = state.bonus_pile.discards
    if discards:
        row.add(STOCK.top_discard, discards[-1])
    if len(discards) > 1:
        row.add(STOCK.second_discard, discards[-2])
    row.add_all(STOCK.discards, discards)


def _mocha(row: Row, state: State, viewer: Player) -> None:
    row.add_all(MOCHA.guild_hand, viewer.guild_hand)
    row.add_all(MOCHA.guild_discards, state.guild_pile.discards)
    row.add(MOCHA.coffee_trader, COFFEE_TRADER.place(state))
    _track(row, MOCHA.coffee_house, state, COFFEE_TRACK)
    _goods(row, MOCHA.baksheesh, tavern.BAKSHEESH[state.baksheesh])
    if state.barrier:
        row.add_set(MOCHA.barrier, state.barrier)
        row.add(MOCHA.barrier_holder, _from_viewer(state, viewer.seat, state.barrier_holder))
    row.put(MOCHA.tavern_tiles, tavern.tile_price(state, tavern.MOVEMENT_TILE), 0)
    row.put(MOCHA.tavern_tiles, tavern.tile_price(state, tavern.ENCOUNTER_TILE), 1)


def _letters(row: Row, state: State) -> None:
    row.add_all(LETTERS.discards, state.letter_pile.discards)
    row.add_all(LETTERS.kiosk_offer, state.kiosk_offer)
    row.add_all(LETTERS.kiosk_discards, state.kiosk_pile.discards)
    row.add(LETTERS.courier, COURIER.place(state))
    row.put(LETTERS.society_lira, society_lira(state))
    row.put(LETTERS.spare_rubies_taken, state.spare_rubies_taken)


def _demand(row: Row, fields: list[Field], demand: Demand) -> None:
    for depth in range(i64(len(demand.tiles))):
        _goods(row, fields[depth], demand.tiles[depth] if demand.is_seen(depth) else 0)


def _goods(row: Row, field: Field, bundle: Goods) -> None:
    for colour in range(i64(COLOURS)):
        row.put(field, goods.count(bundle, colour), colour)


def _track(row: Row, fields: TrackFields, state: State, track: Track) -> None:
    row.put(fields.price, track.price(state))
    row.put(fields.rubies, track.rubies(state))


def _has_depot(state: State) -> bool:
    return any(isinstance(box, Pegasus) for box in state.variant.expansions)


def _from_viewer(state: State, viewer: i64, seat: i64) -> i64:
    return seat - viewer if seat >= viewer else seat - viewer + len(state.players)
