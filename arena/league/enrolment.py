"""Who is in the league now, given who was in it and who is ready today."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from arena.entrants.entries import Entry, Refused
from arena.entrants.names import normalise
from arena.entrants.preparation import NO_VERSION, Lineup
from arena.errors import BadInputError
from arena.league.setup import Setup
from arena.schedule.tables import spans
from arena.store import Entrant, Store
from arena.store.types import Admission, current_versions
from arena.suggestions import suggest

NO_HAND_IN = "No hand-in matched its line of the roster."


class Enrolment:
    """`admit` has the names that the organiser gave to `--admit`."""

    def __init__(self, setup: Setup, store: Store, admit: Collection[str] = ()) -> None:
        self._setup = setup
        self._listed: list[Entry | Refused] = [*setup.entries, *setup.refused]
        self._block = store.block_count
        # Until a game is stored, nothing binds the league to an earlier file.
        self._stored = store.entrants if store.block_count else []
        self._fielded = {
            bot for stage, _ in spans(store.stages, store.block_count) for bot in stage.field
        }
        self.current = current_versions(self._stored)
        self.admitted = {self._admissible(name) for name in admit}

    def _admissible(self, typed: str) -> str:
        setup, name = self._setup, normalise(typed)
        names = [entry.name for entry in self._listed]
        if name in setup.absent:
            raise BadInputError(f'--admit: no hand-in matches the roster\'s entry for "{name}".')
        if name not in names:
            hint = suggest(name, names, otherwise="")
            raise BadInputError(f'--admit: {setup.path} has no bot named "{name}". {hint}'.rstrip())
        if name in self.current and self.current[name].status == "disqualified":
            raise BadInputError(
                f'--admit: "{name}" is disqualified. First run `arena disqualify` with --undo.'
            )
        return name

    def with_recorded_owners(self, lineup: Lineup) -> Lineup:
        """Version 0.1.0 took a stranger's owner from its bot.toml, and drew tables by that."""
        ready = []
        for bot in lineup.ready:
            entry, old = bot.entry, self.current.get(bot.spec.name)
            if old and not (self._setup.ladder or entry.owner) and old.owner == entry.claimed_owner:
                entry = replace(entry, owner=old.owner)
            ready.append(replace(bot, entry=entry))
        return replace(lineup, ready=ready)

    def may_play(self, name: str) -> bool:
        """A ladder tries its broken bots again."""
        if (old := self.current.get(name)) is None or old.ranked or name in self.admitted:
            return True
        return self._setup.ladder and old.status != "disqualified"

    def has_news(self, name: str, version: str) -> bool:
        """Whether a bot that is out is there in a version that has not been tried."""
        old = self.current[name]
        return old.status != "disqualified" and old.version != version

    def stays_out(self, name: str) -> bool:
        """Whether a bot that fails today was out already, and nobody asked for it."""
        old = self.current.get(name)
        return not (self._setup.ladder or old is None or old.ranked or name in self.admitted)

    def is_changed_by(self, lineup: Lineup) -> bool:
        return any(bot.name in self.admitted for bot in lineup.broken) or any(
            not self.is_ranked(bot.spec.name, bot.spec.version)
            or self.current[bot.spec.name].owner != bot.entry.owner
            for bot in lineup.ready
        )

    def is_ranked(self, name: str, version: str | None = None) -> bool:
        old = self.current.get(name)
        return old is not None and old.ranked and version in (None, old.version)

    def entrants(self, lineup: Lineup) -> list[Entrant]:
        """The stored entrants with their status brought up to date, and then the new ones."""
        today = as_entrants(lineup)
        for name in today.keys() & self._setup.hand_ins.keys():
            received = f'Received as "{self._setup.hand_ins[name]}".'
            today[name] = replace(today[name], notes=(received, *today[name].notes))
        entrants = [self._brought_up_to_date(old, today.get(old.name)) for old in self._stored]
        known = {(entrant.name, entrant.version) for entrant in entrants}
        for new in today.values():
            if (new.name, new.version) not in known:
                entrants.append(replace(new, id=len(entrants), admitted=self._admission(new)))
        return self.with_roster(entrants)

    def with_roster(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """With the roster's IDs, the references marked, and those who have handed in nothing."""
        ids, names = self._setup.roster_ids, {entrant.name for entrant in entrants}
        absent = [name for name in self._setup.absent if name not in names]
        added = [as_absent(number, name) for number, name in enumerate(absent, len(entrants))]
        marks = {entry.name: entry.name in self._setup.references for entry in self._listed}
        return [
            replace(
                e, roster_id=ids.get(e.name, e.roster_id), reference=marks.get(e.name, e.reference)
            )
            for e in (*entrants, *added)
        ]

    def _brought_up_to_date(self, old: Entrant, new: Entrant | None) -> Entrant:
        ladder = self._setup.ladder
        if new is None:
            has_left = ladder and old.status in ("active", "excluded")
            return replace(old, status="removed", reason="") if has_left else old
        is_placeholder = old.status == "absent" or not (ladder or old.id in self._fielded)
        if new.version != old.version and not is_placeholder:
            return replace(old, status="replaced", reason="")
        owner = new.owner if new.ranked else old.owner
        return replace(new, id=old.id, owner=owner, admitted=self._admission(new) or old.admitted)

    def _admission(self, new: Entrant) -> Admission | None:
        if self._setup.ladder or not self._block or not new.ranked:
            return None
        old = self.current.get(new.name)
        if old is None or old.status == "absent":
            return Admission("late", self._block)
        if old.id not in self._fielded and not old.ranked:
            return Admission("mended", self._block)
        return Admission("changed", self._block) if old.version != new.version else None


def as_absent(number: int, name: str) -> Entrant:
    return Entrant(number, name, NO_VERSION, None, "absent", NO_HAND_IN)


def as_entrants(lineup: Lineup) -> dict[str, Entrant]:
    return {
        bot.spec.name: Entrant.of(0, bot.spec, owner=bot.entry.owner, notes=bot.notes)
        for bot in lineup.ready
    } | {
        bot.name: Entrant(0, bot.name, bot.version, None, "excluded", bot.reason, notes=bot.notes)
        for bot in lineup.broken
    }
