"""What differs between a league file and the league that a results folder holds."""

import shlex
from collections.abc import Iterator, Sequence

from arena.entrants.preparation import Lineup
from arena.league.enrolment import Enrolment
from arena.league.seed import Seed
from arena.league.setup import Setup
from arena.run.resume import MAX_LISTED, changes_of, require_same
from arena.store import Store


def require_unchanged(
    setup: Setup, seed: Seed, lineup: Lineup, enrolment: Enrolment, store: Store
) -> None:
    of_bots = {} if setup.ladder else dict(_bot_changes(lineup, enrolment))
    changes = [] if setup.ladder else [*_schedule_changes(setup, store), *of_bots]
    admissible = list(dict.fromkeys(filter(None, of_bots.values())))
    cure = f", or add {admit_flags(admissible)}" if admissible and setup.from_file else ""
    wanted = setup.as_league(setup.name, setup.format.name, ladder=setup.ladder)
    require_same(store, setup, wanted, seed.text, changes, cure)


def admit_flags(names: Sequence[str]) -> str:
    return " ".join(f"--admit {shlex.quote(name)}" for name in names[:MAX_LISTED])


def _schedule_changes(setup: Setup, store: Store) -> Iterator[str]:
    if setup.format.name != store.league.format:
        yield f"[schedule] format was {store.league.format}, and is now {setup.format.name}"
    elif setup.challenger:
        challenger = store.entrants[store.stages[0].field[0]].name
        if challenger != setup.challenger:
            yield f'the challenger was "{challenger}", and is now "{setup.challenger}"'


def _bot_changes(lineup: Lineup, enrolment: Enrolment) -> Iterator[tuple[str, str]]:
    """Each change, with the bot that --admit would take in spite of it, if any.

    Bots that are out of the league may change or go. A broken one is reported elsewhere.
    """
    stored = enrolment.current
    present = {bot.spec.name for bot in lineup.ready} | {bot.name for bot in lineup.broken}
    for name in sorted(present - stored.keys() - enrolment.admitted):
        yield f'the bot "{name}" is new', name
    for name in stored:
        if stored[name].ranked and name not in present:
            yield f'the bot "{name}" is gone', ""
    for bot in lineup.ready:
        name = bot.spec.name
        if not enrolment.is_ranked(name) or name in enrolment.admitted:
            continue
        for change in changes_of(stored[name], bot.spec):
            yield change, name
        if stored[name].owner != bot.entry.owner:
            yield f'the owner of the bot "{name}" has changed', name
