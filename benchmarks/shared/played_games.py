"""Games that the engine really played, with no bots behind them, for the site to replay."""

from collections import Counter

from arena.engine import RULES_VERSION, Game
from arena.kit.random_play import weighted
from arena.protocol.records import GameRecord, SeatResult, final_ranks
from arena.protocol.seeds import deal_seed

BLOCK_SEED = "00"  # that of every block which made_up_league writes


def played_game(bots, expansions=(), max_rounds=100, faults=(), seed=0):
    """A bot is `name`, or `name@version`. `seed` sets the choices; the deal is always the same."""
    game = Game(players=len(bots), expansions=expansions, max_rounds=max_rounds)
    state, choose = game.new_state(deal_seed(BLOCK_SEED), events=True), weighted(seed)
    while not state.is_over:
        state.apply(choose(state))
    return record_of(state, bots, faults)


def record_of(state, bots, faults=()):
    """Of a finished game that has kept its events."""
    actions = []
    for event in state.events(None):
        if event["type"] == "turn":
            round_ = event["round"]
        elif event["type"] == "action":
            actions.append((round_, event["seat"], event["action"]))
    ranks = final_ranks(state.ranks(), {fault.seat for fault in faults})
    seats = tuple(_seat(state, seat, bot, ranks[seat]) for seat, bot in enumerate(bots))
    facts = (RULES_VERSION, state.round, state.capped, tuple(actions), tuple(faults))
    return GameRecord(seats, state.settings(), *facts, state.digest())


def _seat(state, seat, bot, rank):
    name, _, version = bot.partition("@")
    rubies = [event for event in state.events(None) if event["type"] == "ruby"]
    sources = dict(Counter(event["source"] for event in rubies if event["seat"] == seat))
    times = {"decisions": 90, "think_us": 400_000, "slowest_us": 30_000}
    score = state.scores()[seat]
    return SeatResult(name, version or "v1", rank, **score, rubies_from=sources, **times)
