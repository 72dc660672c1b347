"""Whole games with every invariant checked after every step."""

from collections import Counter
from random import Random

from arena.engine import Game
from arena.kit.random_play import uniform, weighted
from arena.sdk import Turn
from arena_bots.greedy import GreedyBot
from benchmarks.shared.variants import ACTION_NAMES

MARKETS = (10, 11)
DEMAND_TILES = 5
# A uniformly random game never ends by itself, and its later rounds are like its earlier ones.
ROUNDS = {"random": 40, "weighted": 100, "greedy": 100}


def greedy(game, seed):
    """A policy like those of `playouts`. The bot sees only the view of the seat to move."""
    bot = GreedyBot()
    bot.game, bot.rng = game, Random(seed)

    def choose(state):
        legal = state.legal_actions()
        if len(legal) == 1:
            return legal[0]
        bot.seat = state.to_move
        names = [ACTION_NAMES[action] for action in legal]
        return game.action_from_name(bot.act(Turn(state.view(bot.seat), [], names, 100, 5_000)))

    return choose


def soak_game(variant, style, seed):
    """Returns the last state and the actions taken. A broken invariant raises."""
    players, expansions = variant
    may_drop_base_cards = "letters" in expansions and "mocha" not in expansions
    cards = "letters-only" if may_drop_base_cards and Random(seed).random() < 0.25 else "mixed"
    game = Game(players, expansions, max_rounds=ROUNDS[style], bonus_cards=cards)
    simple = {"random": uniform, "weighted": weighted}
    policy = simple[style](seed) if style in simple else greedy(game, seed)
    state, actions = game.new_state(seed, events=True), []
    state.check_invariants()
    while not state.is_over:
        actions.append(policy(state))
        state.apply(actions[-1])
        state.check_invariants()
    check_history(state.events(None), state.scores())
    return state, actions


def check_history(events, scores):
    """The invariants that no single state can show."""
    rubies, shown = Counter(), {market: [] for market in MARKETS}
    for event in events:
        if event["type"] == "ruby":
            rubies[event["seat"]] += 1
        elif event["type"] == "demand":
            shown[event["place"]].append(event["demand"])
    for tiles in shown.values():
        cycle = tiles[:DEMAND_TILES]
        in_order = tiles[DEMAND_TILES:] == tiles[:-DEMAND_TILES] and len(set(cycle)) == len(cycle)
        assert in_order, "each Market's tiles keep their cyclic order"
    kept = all(score["rubies"] == rubies[seat] for seat, score in enumerate(scores))
    assert kept, "a player never loses a Ruby"
