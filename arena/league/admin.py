"""An organiser's acts on a results folder, outside its runs."""

from pathlib import Path

from msgspec.structs import replace

from arena.config.league_file import LeagueFile
from arena.config.toml_file import read_toml
from arena.entrants.names import normalise
from arena.errors import BadInputError
from arena.league.folder_claim import claim_folder
from arena.league.owed_games import has_games_to_make_up
from arena.league.seed import commitment_to, league_seed, secret_seed
from arena.league.seed_commitment import Commitment, recall, remember
from arena.league.stages import missed_by
from arena.run.config_file import league_folder
from arena.store import Entrant, Store, StoreWriter
from arena.suggestions import suggest
from arena.terminal.messages import confirm
from arena.terminal.wording import count


def commit_to_seed(path: Path, out: Path | None, yes: bool = False) -> Commitment:
    """The secret seed is made now, if the league of this file has none yet."""
    file = read_toml(path, LeagueFile)  # its entries need not have arrived yet
    folder = out or league_folder(file, path)
    with StoreWriter.open(folder) as store:
        if file.seed is not None or (store.block_count and store.league.commitment is None):
            raise BadInputError(
                'A written "seed" is no secret. Remove it from the league file, and commit '
                "before the first game."
            )
        if not store.is_new and store.league.revealed_seed is not None:
            raise BadInputError(
                f"The seed of {folder} has been revealed. For a new event, use another folder."
            )
        claim_folder(store, path, chosen=out is not None)
        earlier = recall(path)
        made = Commitment(commitment_to(league_seed(None, store).text), folder)
        if not store.block_count:
            if earlier and earlier.hash != made.hash:
                confirm(
                    f"{path} already has a secret seed, with the hash {earlier.hash}. If "
                    f"that is published, a league in {folder} will fail it. {earlier.cure}",
                    yes,
                )
            remember(path, made)
        return made


def reveal_seed(folder: Path, yes: bool = False) -> str:
    """Put the secret seed in the database for all to check. That closes the league."""
    with _open_league(folder) as store:
        league = store.league
        if league.commitment is None:
            raise BadInputError(f"{folder} was played with a written seed: it has no secret.")
        seed = league.revealed_seed or secret_seed(store).text
        if league.revealed_seed is None and (cost := _cost_of_closing(store)):
            confirm(cost, yes)
        store.describe(replace(league, revealed_seed=seed), store.entrants, store.stages)
        return seed


def _cost_of_closing(store: Store) -> str | None:
    if store.league.ladder:
        return (
            f"{store.folder} is a ladder, and once its seed is revealed it can never play again. "
            "To keep it going, leave the seed secret."
        )
    field = [entrant.id for entrant in store.entrants if entrant.ranked]
    if store.block_count < store.league.blocks:
        state = f"has played only {store.block_count:,} of {store.league.blocks:,} blocks"
    elif behind := missed_by(store, field):
        state = f'has blocks left that "{store.entrants[min(behind)].name}" needs to catch up'
    elif has_games_to_make_up(store):
        state = "has games to make up since a disqualification"
    else:
        return None
    return (
        f"{store.folder} {state}, and once its seed is revealed the rest can never be played. "
        "To keep them, finish the league with `arena run` first."
    )


def disqualify(folder: Path, name: str, reason: str, keep_games: bool = False) -> str:
    """Every version of the bot loses its rating and gets no more games. Returns what follows."""
    with _open_league(folder) as store:
        out = {entrant.id for entrant in _versions(store, name)}
        entrants = [
            _disqualified(entrant, reason, keep_games) if entrant.id in out else entrant
            for entrant in store.entrants
        ]
        store.describe(store.league, entrants, store.stages)
        if keep_games:
            return "Its games still count for the others, who keep their order."
        lost = sum(any(s.entrant in out for s in game.seats) for game in store.stored_results())
        outcome = f"That takes {count(lost, 'game')} out."
        if not has_games_to_make_up(store):
            return outcome
        if store.league.revealed_seed is not None:
            return f"{outcome} The seed is revealed, so what the others lost cannot be made up."
        return f"{outcome} The next `arena run` makes up what the others lost."


def _disqualified(entrant: Entrant, reason: str, keep_games: bool) -> Entrant:
    if entrant.status != "disqualified":
        entrant = replace(entrant, before_disqualification=(entrant.status, entrant.reason))
    return replace(
        entrant, status="disqualified", reason=normalise(reason), games_out=not keep_games
    )


def reinstate(folder: Path, name: str) -> None:
    with _open_league(folder) as store:
        versions = _versions(store, name)
        if versions[0].status != "disqualified":
            raise BadInputError(f'"{name}" is not disqualified.')
        entrants = list(store.entrants)
        for old in versions:
            status, reason = old.before_disqualification or (old.status, old.reason)
            entrants[old.id] = replace(
                old, status=status, reason=reason, before_disqualification=None, games_out=False
            )
        store.describe(store.league, entrants, store.stages)


def _open_league(folder: Path) -> StoreWriter:
    Store.open(folder).close()  # so that a mistyped folder is refused, and not made
    return StoreWriter.open(folder)


def _versions(store: Store, name: str) -> list[Entrant]:
    name = normalise(name)
    if versions := [entrant for entrant in store.entrants if entrant.name == name]:
        return versions
    names = dict.fromkeys(entrant.name for entrant in store.entrants)
    raise BadInputError(f'{store.folder} has no bot named "{name}". {suggest(name, names)}')
