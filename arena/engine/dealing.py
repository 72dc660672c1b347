"""Puts the modules together into a variant, and deals or samples its states."""

from arena.engine.base.module import BaseGame
from arena.engine.base.rounds import begin_turn
from arena.engine.base.turn import TURN
from arena.engine.bazaar.catacombs import GreatBazaar
from arena.engine.core.board import Board
from arena.engine.core.chance import stream
from arena.engine.core.log import Log
from arena.engine.core.player import Player
from arena.engine.core.state import State
from arena.engine.core.variant import Module, Variant
from arena.engine.kebab.shop import Kebab
from arena.engine.letters.cards import LETTERS_CARDS
from arena.engine.letters.module import Letters
from arena.engine.mocha.module import Mocha
from arena.engine.pegasus.depot import Pegasus
from arena.engine.views import Settings, View


def variant_of(settings: Settings) -> Variant:
    expansions = settings["expansions"]
    modules: list[Module] = [BaseGame(settings["players"])]
    if "mocha" in expansions:
        modules.append(Mocha())
    if "letters" in expansions:
        modules.append(Letters())
    if "mocha" in expansions and "letters" in expansions:
        modules.append(GreatBazaar())
    if "pegasus" in expansions:
        modules.append(Pegasus())
    if "kebab" in expansions:
        modules.append(Kebab())
    cards = [card for module in modules for card in module.cards]
    if settings.get("bonus_cards") == "letters-only":
        cards = LETTERS_CARDS
    return Variant(settings, modules, cards, TURN)


def deal(variant: Variant, board: Board, seed: str, events: bool) -> State:
    state = _blank_state(variant, board, seed)
    if events:
        state.log = Log()
    for module in variant.modules:
        module.set_up(state)
    begin_turn(state)
    return state


def sample(variant: Variant, board: Board, seed: str, view: View) -> State:
    state = _blank_state(variant, board, seed)
    for module in variant.modules:
        module.restore(state, view)
    return state


def _blank_state(variant: Variant, board: Board, seed: str) -> State:
    players = tuple([Player(seat) for seat in range(variant.settings["players"])])
    state = State(variant, board, players, stream(seed, "dice"))
    state.seed = seed
    return state
