import re
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.options import ResultsDir
from arena.errors import BadInputError, IncompleteError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from arena.league.verify import Findings
    from arena.store import League

EXIT_DIFFERS = 3


def verify(
    folder: ResultsDir,
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="The seed's hash, as published before the event."),
    ] = None,
) -> None:
    """Check every stored game, and derive the standings again.

    Once the seed is revealed, also confirm that the schedule and the deals came from it.
    """
    from arena.escaping import plain
    from arena.league import verify as checks
    from arena.store import Store

    if commitment is not None:
        commitment = commitment.strip().lower()
        if not re.fullmatch("[0-9a-f]{64}", commitment):
            raise BadInputError("--commitment takes the 64 hex digits from `arena seed commit`.")
    with Store.open(folder) as store:
        if commitment is not None and store.league.revealed_seed is None:
            raise BadInputError(f"The seed of {folder} is not revealed, so it cannot be checked.")
        findings = checks.verify(store, commitment)
    for line in _report(findings, store.league, store.game_count):
        print(plain(line))
    if findings.difference_count:
        raise typer.Exit(EXIT_DIFFERS)
    if findings.other_rules:
        raise typer.Exit(IncompleteError.exit_code)


def _report(findings: "Findings", league: "League", games: int) -> "Iterator[str]":
    yield from findings.differences
    if more := findings.difference_count - len(findings.differences):
        yield f"And {more:,} more differences."
    yield f"{findings.agreeing:,} of {games:,} games agree with the engine."
    for rules, numbers in findings.other_rules.items():
        yield (
            f"{len(numbers):,} games, from {numbers[0]} to {numbers[-1]}, were played under other "
            f"rules (version {rules}). They are not checked: that takes an arena with those rules."
        )
    if findings.standings_confirmed:
        yield "The standings follow from the stored games."
    if findings.schedule_confirmed:
        yield f"The schedule and the deals came from the seed whose hash is {league.commitment}."
    elif league.commitment and league.revealed_seed is None:
        yield "The seed is still secret, so the schedule was not checked."
