"""The Lira that passed between players, as fees or in auctions. The engine plays the game again."""

from collections import Counter

from arena.engine import Game, IllegalActionError
from arena.engine.reading import PlayerReader
from arena.protocol.seeds import deal_seed
from arena.store import StoredGame


def payments(stored: StoredGame) -> Counter[tuple[int, int]] | None:
    """By the entrant that paid and the one that was paid. None if the engine cannot follow."""
    entrants = [seat.entrant for seat in stored.result.seats]
    paid: Counter[tuple[int, int]] = Counter()
    try:
        game = Game(**stored.settings, rules=stored.result.rules)
        state = game.new_state(deal_seed(stored.seed))
        players = [PlayerReader(state, seat) for seat in range(len(entrants))]
        before = [player.lira for player in players]
        for _, _, name in stored.actions:
            state.apply(game.action_from_name(name))
            after = [player.lira for player in players]
            if after != before:
                changes = [new - old for new, old in zip(after, before, strict=True)]
                if min(changes) < 0:  # one seat pays in an action, and what others gain is from it
                    payer = entrants[changes.index(min(changes))]
                    for entrant, change in zip(entrants, changes, strict=True):
                        paid[payer, entrant] += max(change, 0)
                before = after
    except (IllegalActionError, ValueError):
        return None
    return +paid
