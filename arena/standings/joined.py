"""One list from several results folders, in which each version of a bot is one row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from arena.errors import BadInputError
from arena.rating.online import Skill
from arena.rating.propagation import settled_skills
from arena.rating.settings import RatingSettings
from arena.standings.ranking import standings_of
from arena.standings.tally import Tally
from arena.standings.types import Standings
from arena.store import Entrant, League, Result, Store

RATING = RatingSettings(order="trueskill")  # whatever the folders' own orders are


class _Joined(Struct):
    league: League
    entrants: list[Entrant]
    rules_versions: list[str]
    block_count: int
    game_count: int


def joined_standings(stores: Sequence[Store]) -> Standings:
    first = stores[0]
    for store in stores[1:]:
        _require_alike(first, store)
    entrants = _by_version(stores)
    numbers = {entrant.version: entrant.id for entrant in entrants}
    tally = Tally(frozenset(bot.id for bot in entrants if bot.status == "disqualified"))
    tally.admit(len(entrants), Skill(RATING.mu, RATING.sigma))
    out = {bot.id for bot in entrants if bot.games_out}
    for block in _distinct_blocks(stores, numbers):
        seated = {seat.entrant for seat in block[0].seats}
        if len(seated) > 1 and not seated & out:
            tally.add_block([replace(game, block=tally.blocks) for game in block], None)
    tally.skills = settled_skills(tally.results, len(entrants), RATING)
    name = " + ".join(dict.fromkeys(store.league.name for store in stores))
    scale = next(filter(None, (store.league.scale for store in stores)), None)
    rating = replace(RATING, order="elo") if scale else RATING
    league = League(name, first.league.game, first.league.clock, rating=rating, scale=scale)
    facts = _Joined(league, entrants, first.rules_versions, tally.blocks, tally.games)
    return standings_of(facts, tally, rating)


def _require_alike(one: Store, other: Store) -> None:
    ours, theirs = _conditions(one), _conditions(other)
    if found := [
        f"{key}: {ours[key]} and {theirs[key]}" for key in ours if ours[key] != theirs[key]
    ]:
        heading = f"{one.folder} and {other.folder} were played under different conditions:"
        raise BadInputError("\n  ".join([heading, *found]))


def _conditions(store: Store) -> dict[str, object]:
    """Those that can change who wins."""
    found = asdict(store.league.game) | asdict(store.league.clock)
    del found["startup_ms"]
    found["rules"] = store.rules_versions
    return {k: list(v) if isinstance(v, tuple) else v for k, v in found.items()}


def _by_version(stores: Sequence[Store]) -> list[Entrant]:
    """Each under its first name. A disqualification in one folder holds for the whole list."""
    found: dict[str, Entrant] = {}
    for bot in (bot for store in stores for bot in store.entrants):
        if bot.version not in found or bot.status == "disqualified":
            found[bot.version] = bot
    played = {
        store.entrants[seat.entrant].version
        for store in stores
        for game in store.stored_results()
        for seat in game.seats
    }
    bots = [bot for version, bot in found.items() if version in played]
    uses = Counter(map(_own_name, bots))
    return [
        replace(
            bot,
            id=number,
            name=_own_name(bot) if uses[_own_name(bot)] == 1 else f"{_own_name(bot)}@{bot.version}",
            status=bot.status if bot.status == "disqualified" or bot.is_trial else "active",
            admitted=None,
        )
        for number, bot in enumerate(bots)
    ]


def _own_name(bot: Entrant) -> str:
    """Not its role in a gate."""
    return bot.aliases[0] if bot.aliases else bot.name


def _distinct_blocks(stores: Sequence[Store], numbers: dict[str, int]) -> Iterator[list[Result]]:
    """A block that was played again, with the same seed and the same moves, is no more evidence."""
    seen = set()
    for store in stores:
        for block in store.blocks():
            games = [
                replace(
                    game,
                    seats=tuple(
                        replace(seat, entrant=numbers[store.entrants[seat.entrant].version])
                        for seat in game.seats
                    ),
                )
                for game in block
            ]
            key = frozenset((game.digest, *(seat.entrant for seat in game.seats)) for game in games)
            if key not in seen:
                seen.add(key)
                yield games
