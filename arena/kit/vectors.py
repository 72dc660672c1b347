"""Test vectors for a port of the rules. docs/engines.md describes their format."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Any

from msgspec import Raw, Struct, json

from arena.engine import EXPANSIONS, Game, State
from arena.engine.base.cards import Repeat
from arena.engine.base.constants import MAX_CAPACITY, MAX_PLAYERS, MIN_PLAYERS, START_CAPACITY
from arena.engine.base.places import extend_wheelbarrow
from arena.engine.base.views import card_names
from arena.engine.core import goods
from arena.engine.core.components import CARDS
from arena.engine.core.steps import ACTION_NAMES
from arena.engine.letters.delivery import draw_letters
from arena.engine.mocha.coffee import draw_guild_cards
from arena.engine.views import Event, Settings, View
from arena.kit.random_play import Policy, uniform, weighted

ROUNDS = 40  # random play may never end, and its later rounds show nothing new
CHANCE = frozenset({"roll", "draw", "demand"})
STYLES = ("uniform", "purposeful", "rich", "last round")
# Weights that take the rare chances to repeat an action, and that leave cards over for the end.
REPEAT = tuple((f"play {card.name}", 30) for card in CARDS if isinstance(card, Repeat))
HOARD = tuple((f"play {card.name}", 0.01) for card in CARDS if card.cash_rank)

_encode = json.Encoder().encode


class Vector(Struct):
    rules: str
    game: Settings
    position: View  # as `position` changes it
    legal: list[str]
    action: str
    chance: list[Event]
    after: View


def variants(players: int | None = None, expansions: Sequence[str] | None = None) -> list[Game]:
    """Every game with that table size and those expansions. None stands for all."""
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1) if players is None else [players]
    counts = range(len(EXPANSIONS) + 1)
    every_set = [chosen for count in counts for chosen in combinations(EXPANSIONS, count)]
    return [
        Game(size, chosen, max_rounds=ROUNDS, bonus_cards=cards)
        for chosen in (every_set if expansions is None else [expansions])
        for cards in ("mixed", "letters-only")
        if cards == "mixed" or ("letters" in chosen and "mocha" not in chosen)
        for size in sizes
    ]


def vectors(games: Sequence[Game], count: int, seed: int) -> Iterator[bytes]:
    """The lines of that many games. Each variant in turn is played once in each style."""
    random = Random(str(seed))  # as an int, -1 would be the same seed as 1
    order = random.sample(games, len(games))
    for number in range(count):
        game, style = order[number // len(STYLES) % len(order)], STYLES[number % len(STYLES)]
        yield from game_vectors(game, *opening(game, style, random))


def opening(game: Game, style: str, random: Random) -> tuple[State, Policy]:
    seed = random.getrandbits(64)
    state = game.new_state(seed, events=True)
    if style == "uniform":
        return state, uniform(seed)
    if style != "purposeful":
        _enrich(state, random, ends=style == "last round")
    return state, weighted(seed, (REPEAT + HOARD) if style == "last round" else REPEAT)


def _enrich(state: State, random: Random, ends: bool) -> None:
    """Hands out what random play seldom earns. It all comes from the board, as in a real game."""
    target = state.variant.ruby_target
    winner = random.choice(state.players) if ends else None
    for player in sorted(state.players, key=lambda player: player is not winner):
        state.me = player
        player.lira += random.randint(0, 60)
        for _ in range(random.randint(0, MAX_CAPACITY - START_CAPACITY)):
            extend_wheelbarrow(state)
        most = random.choice([0, 2, MAX_CAPACITY, 3 * MAX_CAPACITY])
        player.gain(goods.bundle(*(random.randint(0, most) for _ in range(goods.COLOURS))))
        if "mocha" in state.variant.settings["expansions"]:
            player.coffee += random.randint(0, random.choice([1, 30]))
        state.draw_cards(random.randint(0, 30 if ends else 10))
        draw_guild_cards(state, random.randint(0, 6))
        draw_letters(state, random.randint(0, 10))
        for _ in range(target if player is winner else random.randint(0, target - 3)):
            tracks = [track for track in state.variant.tracks if track.has_ruby(state)]
            if tracks:
                random.choice(tracks).take(state, "")
    state.me = state.players[0]
    state.settle()  # delivers the Letters for the Places where the figures start


def game_vectors(game: Game, state: State, policy: Policy) -> Iterator[bytes]:
    """Plays out a state that keeps its events, and yields a line for each step."""
    settings, before = _encoded(state.settings()), _encoded(position(state))
    while not state.is_over:
        legal, action, told = state.legal_actions(), policy(state), state.event_count
        state.apply(action)
        vector = Vector(
            rules=game.rules,
            game=settings,
            position=before,
            legal=[ACTION_NAMES[offered] for offered in legal],
            action=ACTION_NAMES[action],
            chance=[event for event in state.events(None, told) if event["type"] in CHANCE],
            after=_encoded(position(state)),
        )
        yield _encode(vector) + b"\n"
        before = vector.after


def _encoded(part: object) -> Any:
    """For a part that several lines hold, so that it is encoded once."""
    return Raw(_encode(part))


def position(state: State) -> dict[str, Any]:
    """A view that belongs to no seat, and shows every hand."""
    view: Any = state.view(0)
    del view["seat"], view["hand"]
    has_mocha = "mocha" in view
    if has_mocha:
        del view["mocha"]["guild_hand"]
    for player, shown in zip(state.players, view["players"], strict=True):
        shown["hand"] = card_names(player.hand)
        if has_mocha:
            shown["guild_hand"] = player.guild_hand
    if state.is_over:
        view["ranks"] = state.ranks()
    whole: dict[str, Any] = view
    return whole
