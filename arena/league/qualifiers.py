"""A `[[bots]]` table with `from`: another league's best, in the versions that played there."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from arena.config.league_file import BotEntry
from arena.entrants.entries import Entry
from arena.entrants.names import resolve_path
from arena.errors import BadInputError
from arena.league.kept_entries import BY_HAND, Recipe, as_it_played, read_recipes
from arena.league.owed_games import has_games_to_make_up
from arena.standings.types import BotStanding
from arena.standings.updater import read_standings
from arena.store import Entrant, Store
from arena.store.types import Qualifier
from arena.terminal.wording import some


class Qualifiers:
    """Reads each table with `from`, and gathers what else the league needs to know of them."""

    def __init__(self, base: Path) -> None:
        self._base = base
        self.roster_ids: dict[str, str] = {}
        self.leagues: list[Qualifier] = []
        self.warnings: list[str] = []
        self.commitments: list[str] = []  # to the seeds of their leagues

    def entries(self, table: BotEntry) -> list[Entry]:
        if replace(table, from_=None, top=None) != BotEntry():
            raise BadInputError('"from" goes only with "top": the bots are entered as they played.')
        folder = resolve_path(table.from_ or "", self._base)
        with Store.open(folder) as store:
            store.require_private("for it: a final needs the entrants' code")
            self.leagues.append(Qualifier(store.league.id, store.league.name))
            standings = read_standings(store)
            entrants = {entrant.name: entrant for entrant in store.entrants if entrant.ranked}
            self.commitments += filter(None, [store.league.commitment])
            if store.league.revealed_seed is None and has_games_to_make_up(store):
                self.warnings.append(
                    f"{folder} has games to make up since a disqualification, so its best may "
                    "still change. Play them with `arena run`."
                )
        rated = [bot for bot in standings.bots if bot.rank]
        if not rated:
            raise BadInputError(f"{folder} has no rated bot yet. Play that league first.")
        top = table.top or len(rated)
        self.warnings += _about_the_cut(folder, rated, top)
        chosen = [entrants[bot.name] for bot in rated[:top]]
        self.warnings += _about_trust(folder, chosen)
        self.roster_ids |= {bot.name: bot.roster_id for bot in chosen if bot.roster_id}
        return [as_it_played(entrant, folder) for entrant in chosen]


def _about_the_cut(folder: Path, rated: Sequence[BotStanding], top: int) -> Iterator[str]:
    if top > len(rated):
        yield f"top = {top}, but {folder} has only {len(rated)} rated bots."
    inside = [bot.name for bot in rated[:top] if (bot.worst_rank or 0) > top]
    outside = [bot.name for bot in rated[top:] if (bot.best_rank or 0) <= top]
    if inside or outside:
        sides = {"In, but may belong out": inside, "Out, but may belong in": outside}
        doubts = " ".join(f"{side}: {some(names, 8)}." for side, names in sides.items() if names)
        yield (
            f"the cut after rank {top} of {folder} falls inside the error bars. {doubts} "
            'To settle it, raise that league\'s "blocks", or raise "top".'
        )


def _about_trust(folder: Path, chosen: Sequence[Entrant]) -> Iterator[str]:
    recipes = read_recipes(folder)
    if names := [bot.name for bot in chosen if recipes.get(bot.name, Recipe()).trusted]:
        yield (
            f"these finalists were trusted in {folder}, and are not here: {some(names, 8)}. "
            "In the sandbox they have no network and no key, and they cannot stop the run. "
            f"To trust them, {BY_HAND}"
        )
