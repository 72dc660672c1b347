"""The placements of several bots as one run's plan. None of them depends on another."""

import itertools
from collections import Counter, deque
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from arena.entrants.preparation import Lineup
from arena.errors import ArenaError
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord, Fault
from arena.protocol.seeds import block_seed, rating_seed
from arena.rate.placement import THE_BOT, Placement
from arena.rate.setup import RateSpec
from arena.run.plan import Plan
from arena.schedule.seating import make_job
from arena.store import Entrant, StoreWriter
from arena.terminal.faults import fault_lines
from arena.terminal.wording import count


class Subject:
    """A bot that is being rated."""

    def __init__(self, bot: BotSpec, placement: Placement, seed: int) -> None:
        self.bot, self.placement, self.seed = bot, placement, rating_seed(seed, bot.version)
        self.faults: Counter[str] = Counter()  # by kind
        self.first_fault: Fault | None = None


class RatePlan(Plan):
    def __init__(self, spec: RateSpec, lineup: Lineup, seed: int, without: Collection[str]) -> None:
        self._spec = spec
        self._rungs = {bot.spec.version: bot.spec.anchor for bot in lineup.ready if bot.spec.anchor}
        self._anchor_names = {entry.anchor: entry.name for entry in spec.entries if entry.anchor}
        self.subjects = {
            bot.spec.name: Subject(bot.spec, Placement(spec.scale, spec.request.precision), seed)
            for bot in lineup.ready
            if not bot.spec.anchor and bot.spec.name not in without
        }
        self.field(lineup)

    def field(self, lineup: Lineup) -> None:
        """Only those that are ready play. An anchor that is not is missed only if it is needed."""
        self._lineup = lineup
        self._bots = {bot.spec.name: bot.spec for bot in lineup.ready}

    @property
    def unfinished(self) -> list[Subject]:
        subjects = (each for name, each in self.subjects.items() if name in self._bots)
        return [subject for subject in subjects if not subject.placement.is_finished]

    def jobs(self) -> Iterator[BlockJob | None]:
        """The first bots go first, so that few processes are needed at a time."""
        queue, numbers = deque(self.unfinished), itertools.count(self.done)
        sent = {subject: subject.placement.blocks for subject in queue}
        while queue:
            if queue[0].placement.is_finished:
                queue.popleft()
                continue
            for subject in queue:
                if rungs := subject.placement.opponents(sent[subject]):
                    yield replace(self._job(subject, sent[subject], rungs), block=next(numbers))
                    sent[subject] += 1
                    break
            else:
                yield None

    def _job(self, subject: Subject, block: int, rungs: list[int]) -> BlockJob:
        spec, names = self._spec, [self._anchor_names[rung] for rung in rungs]
        Lineup([], [bot for bot in self._lineup.broken if bot.name in names]).require_all()
        table = [self._bots[name] for name in (subject.bot.name, *names)]
        settings = spec.game.settings(len(table))
        return make_job(block, subject.seed, table, settings, spec.clock, spec.limits)

    def keep(self, block: BlockRecord, store: StoreWriter) -> None:
        """An anchor becomes an entrant with its first block."""
        seated = [self._bots[seat.bot] for seat in block.games[0].seats]
        for game in block.games:
            for fault in game.faults:
                if self._bots[name := game.seats[fault.seat].bot].anchor:
                    table = ", ".join(bot.name for bot in seated)
                    lead_in = f"An anchor faulted in a block of {table}, which does not count."
                    raise ArenaError("\n".join([lead_in, *fault_lines(fault, name)]))
        known = {(entrant.name, entrant.version) for entrant in store.entrants}
        if new := [bot for bot in seated if (bot.name, bot.version) not in known]:
            more = [Entrant.of(n, bot, reference=True) for n, bot in enumerate(new, len(known))]
            store.describe(store.league, [*store.entrants, *more])
        store.add_block(block)

    def add(self, block: BlockRecord) -> None:
        """A folder may also hold the blocks of other bots, and of other versions."""
        self.done += 1
        for seat in block.games[0].seats:
            subject = self.subjects.get(seat.bot)
            if subject and block.seed == block_seed(subject.seed, subject.placement.blocks):
                self._add(block, subject)

    def _add(self, block: BlockRecord, subject: Subject) -> None:
        name = subject.bot.name
        games = (
            (
                [THE_BOT if seat.bot == name else self._rungs[seat.version] for seat in game.seats],
                [seat.rank for seat in game.seats],
            )
            for game in block.games
        )
        faults = [fault for game in block.games for fault in game.faults]
        subject.placement.add(games, len(faults))
        for fault in faults:
            subject.faults[fault.kind] += 1
            subject.first_fault = subject.first_fault or fault

    def refresh(self) -> None:
        placements = (subject.placement for subject in self.unfinished)
        self.total = self.done + round(
            sum(max(p.expected_blocks - p.blocks, 1) for p in placements)
        )

    def status(self) -> str:
        left, parts = self.unfinished, []
        if len(self.subjects) > 1:
            parts.append(f"{len(self.subjects) - len(left):,}/{len(self.subjects):,} bots rated")
        for subject in left[:1]:
            placement = subject.placement
            parts.append(f"{subject.bot.name}: {count(placement.games, 'game')}")
            if placement.latest:
                parts.append(f"{placement.latest.elo:.0f} ± {placement.latest.margin:.0f} Elo")
        return ", ".join(parts)
