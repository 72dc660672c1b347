"""`expert`'s opinion of a position. Each answer depends on one seat's view and nothing else."""

from functools import lru_cache

from arena.engine import Game, View
from arena_bots.expert.network import Network, Value
from arena_bots.expert.position import Position
from arena_bots.expert.search import PRIOR_ROLLOUTS

DRAWS, FIRST_DRAWS, QUICK_DRAWS = 16, 8, 2  # samples of each draw
HAIR = 1e-6
ROLLOUTS_BY_SEATS = 16  # for each action: this divided by the number of seats
ROLLOUT_TURNS = 6  # in whole rounds. At two seats it looks as far as the player does
SEED = 0
MOST_ROUNDS = 100_000


class Judge:
    def __init__(self, network: Network | None = None) -> None:
        self.network = network or Network.load()

    def win_chances(self, game: Game, view: View) -> list[float]:
        """Each seat's chance of first place. For the seat to move, that of its best action."""
        position, seat = Position.from_view(game, view, SEED), view["seat"]
        if position.is_over or position.to_move != seat:
            return self.network.evaluate(position, seat).win
        actions = position.sensible_actions()
        values = self.network.value_actions(position, actions, FIRST_DRAWS, SEED)
        return max(values.values(), key=lambda value: value.win[seat]).win

    def action_values(
        self, game: Game, view: View, actions: list[str] | None = None
    ) -> dict[str, Value]:
        """What each action is worth to the seat to move, if the rest of the turn is played well.

        The default is every legal action. Rolls and draws count for their expectation.
        """
        position = _decision(game, view)
        actions = position.legal_actions() if actions is None else _legal(position, actions)
        return self.network.value_actions(position, actions, DRAWS, SEED)

    def action_chances(self, game: Game, view: View, actions: list[str]) -> list[float]:
        """The chance of the seat to move after each legal action.

        An action that `expert` never searches is never the best. The network was not trained on
        where it leads, so a high value there is more likely an error than a discovery.
        """
        position, seat = _decision(game, view), view["seat"]
        sensible = position.sensible_actions()
        others = [action for action in actions if action not in sensible]
        values = self.network.value_actions(position, sensible, FIRST_DRAWS, SEED)
        ceiling = max(value.win[seat] for value in values.values()) * (1 - HAIR)
        rough = self.network.value_actions(position, _legal(position, others), QUICK_DRAWS, SEED)
        return [
            values[action].win[seat] if action in values else min(rough[action].win[seat], ceiling)
            for action in actions
        ]

    def careful_chances(self, game: Game, view: View, actions: list[str]) -> list[float]:
        """As `action_chances`, with more draws, and corrected by rollouts that share their dice."""
        position = _decision(_uncapped(game), view)
        rounds, seeds = ROLLOUT_TURNS // game.players, range(ROLLOUTS_BY_SEATS // game.players)
        values, chances = self.action_values(game, view, actions), []
        for action in actions:
            chance = values[action].win[view["seat"]]
            gain = sum(
                self.network.rollout(position, action, rounds, seed, is_chance=True)
                for seed in seeds
            )
            chances.append(min(max(chance + gain / (len(seeds) + PRIOR_ROLLOUTS), 0.0), 1.0))
        return chances


def _legal(position: Position, actions: list[str]) -> list[str]:
    legal = position.legal_actions()
    if illegal := [action for action in actions if action not in legal]:
        raise ValueError(f'"{illegal[0]}" is not legal here.')
    return list(dict.fromkeys(actions))


@lru_cache(maxsize=1)
def _uncapped(game: Game) -> Game:
    """The network knows of no cap, so a rollout that met one would contradict it."""
    settings = game.settings
    settings["max_rounds"] = MOST_ROUNDS
    return Game(**settings, rules=game.rules)


def _decision(game: Game, view: View) -> Position:
    position = Position.from_view(game, view, SEED)
    if position.is_over or position.to_move != view["seat"]:
        raise ValueError(f"Seat {view['seat']} has nothing to decide here.")
    return position
