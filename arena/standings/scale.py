"""Which scale a variant has, and which entrants of a league are its fixed points."""

from collections.abc import Iterable

from arena.engine import RULES_VERSION
from arena.errors import BadInputError
from arena.rating.scales import SCALES, Anchor, Scale
from arena.store import Entrant, GameFacts, League
from arena.terminal import wording


def scale_of(game: GameFacts, rules: str = RULES_VERSION) -> Scale | None:
    scale = _nearest(game)
    return None if _differences(game, rules, scale) else scale


def require_scale(game: GameFacts) -> Scale:
    if (scale := scale_of(game)) is None:
        raise BadInputError(why_no_scale(game))
    return scale


def why_no_scale(game: GameFacts, rules: str = RULES_VERSION) -> str:
    scale = _nearest(game)
    needs = wording.listing(_differences(game, rules, scale))
    return (
        f"No rating scale exists for this variant ({wording.variant(game)}). The nearest is "
        f"{scale.name} ({wording.variant(variant_of(scale))}), which needs {needs}."
    )


def anchors_among(entrants: Iterable[Entrant], league: League) -> dict[int, Anchor]:
    """By their place among these entrants."""
    if league.scale is None:
        return {}
    if league.scale not in SCALES:
        raise BadInputError(f'The scale "{league.scale}" is a later release\'s. Upgrade the arena.')
    rungs = SCALES[league.scale].anchors
    return {place: rungs[bot.anchor] for place, bot in enumerate(entrants) if bot.anchor in rungs}


def variant_of(scale: Scale) -> GameFacts:
    return GameFacts((scale.players,), scale.expansions)


def _nearest(game: GameFacts) -> Scale:
    """Among equals the later one wins: The Great Bazaar, four seats, the newer version."""

    def distance(scale: Scale) -> tuple[int, int]:
        seats = abs(scale.players - max(game.players))
        return len({*scale.expansions} ^ {*game.expansions}), seats

    return min(reversed(SCALES.values()), key=distance)


def _differences(game: GameFacts, rules: str, scale: Scale) -> list[str]:
    """What to set, in the league file's words."""
    wanted = variant_of(scale)
    settings = {
        "players": str(scale.players),
        "expansions": str(list(scale.expansions)).replace("'", '"'),
        "layout": f'"{wanted.layout}"',
        "max_rounds": str(wanted.max_rounds),
        "bonus_cards": f'"{wanted.bonus_cards}"',
    }
    found = [f"{k} = {v}" for k, v in settings.items() if getattr(game, k) != getattr(wanted, k)]
    # After the revision comes a hash of the stand-in values, none of which the base game has.
    same_revision = rules.partition("-")[0] == scale.rules.partition("-")[0]
    if not (rules == scale.rules if scale.expansions else same_revision):
        found.append(f"rules version {scale.rules}")
    return found
