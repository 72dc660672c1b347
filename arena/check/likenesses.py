"""The audit's test for copies and wrappers, before there are games to draw positions from."""

import functools
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from arena.audit.copies import audit_entries
from arena.audit.questions import PlayedGame
from arena.check.checks import Conditions
from arena.check.findings import Checked
from arena.check.sample_positions import GAMES_TRIED, stand_in_decisions
from arena.engine import Game
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.seeds import block_seed
from arena.run.pipeline import Run
from arena.run.spec import RunSpec


def with_likenesses(
    run: Run[RunSpec], conditions: Conditions, checked: Sequence[Checked]
) -> list[Checked]:
    """Of those that passed. None that may spend tokens is asked."""
    paid = {entry.name for entry in run.spec.entries if entry.rights.may_be_paid}
    names = {entry.name for entry in checked if entry.result == "passed"} - paid
    variants = conditions.variants
    games = [
        PlayedGame(None, functools.partial(_play, variants[n % len(variants)], n))
        for n in range(GAMES_TRIED)
    ]
    found = audit_entries(run, names, games).findings
    return [
        replace(
            entry,
            plays_like=tuple(
                other
                for finding in found
                if finding.kind == "copy" and entry.name in finding.bots
                for other in finding.bots
                if other != entry.name
            ),
            plays_like_bundled=next(
                (f.bots[1] for f in found if f.kind == "bundled" and f.bots[0] == entry.name), None
            ),
        )
        for entry in checked
    ]


def _play(game: Game, number: int) -> Iterator[GameSession]:
    session = GameSession(game, seed := block_seed("likenesses", number), Clock())
    return (session for _ in stand_in_decisions(session, seed))
