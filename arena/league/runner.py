"""One run of a league: from a checked file to stored blocks."""

import itertools
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from arena.errors import BadInputError
from arena.league import cautions, field
from arena.league.changes import require_unchanged
from arena.league.entries import require_no_bot_in
from arena.league.footprints import Footprints
from arena.league.jobs import league_jobs, planned_blocks
from arena.league.launch import Cluster, open_workers, require_cluster
from arena.league.roster import Roster, as_broken, identify, start_up
from arena.league.secret import Seed, league_seed
from arena.league.setup import Setup, usual_seats
from arena.league.workers import play_in_order
from arena.referee import require_sandbox
from arena.store import League, Store, StoreWriter

QUICK_FIELD = 8  # so few bots, with no builds, are ready before anyone wonders


class Progress(Protocol):
    def advance(self) -> None: ...


class RunOptions(Struct, frozen=True):
    say: Callable[[str], None]
    progress: Callable[[Store, int], AbstractContextManager[Progress]]  # given the blocks in all
    jobs: int | None = None
    cluster: str | None = None
    exclude_broken: bool = False


def run_league(setup: Setup, options: RunOptions) -> None:
    """Play what is left of the league in `setup.out`."""
    require_no_bot_in(setup.out, setup.entries)
    if setup.limits.sandbox:
        require_sandbox()
    if options.cluster is not None:
        require_cluster(options.cluster)
    with StoreWriter.open(setup.out) as store:
        if store.block_count:  # whoever joins or leaves, the tables keep the size they began with
            setup = setup.seated_for(store.league.game.players)
        _Run(setup, options, store).play()


class _Run:
    def __init__(self, setup: Setup, options: RunOptions, store: StoreWriter) -> None:
        self._setup = setup
        self._options = options
        self._store = store
        # Until a game is stored, nothing binds the league to an earlier file.
        self._stored = store.entrants if store.block_count else []
        self._footprints = Footprints(setup.out)

    def play(self) -> None:
        setup, store = self._setup, self._store
        self._require_open()
        seed = league_seed(setup.seed, store)
        roster = self._identify()
        if store.block_count:
            require_unchanged(setup, seed, roster, store)
        elif not roster.broken:
            planned_blocks(setup)  # refuse a schedule that is far too long before any build
        roster = self._without_barred(roster)
        if field.is_finished(setup, store):
            store.describe(self._league(seed, store.block_count), store.entrants, store.stages)
            self._options.say(
                f"All {store.block_count} blocks are played. To play more, raise "
                '"blocks" in [schedule]; to start afresh, give another folder with --out.'
            )
            return
        self._warn(seed)
        with self._footprints:
            roster = self._start_up(roster)
            self._enrol(seed, roster)
            self._play_blocks(seed, roster)

    def _require_open(self) -> None:
        store = self._store
        if not store.is_new and store.league.revealed_seed is not None:
            raise BadInputError(
                f"The seed of {store.folder} has been revealed, so it takes no more blocks. "
                "To start afresh, give another folder with --out."
            )
        if store.block_count and not store.stages:
            raise BadInputError(f"{store.folder} holds a gate's games. Give another with --out.")

    def _identify(self) -> Roster:
        setup = self._setup
        private = [setup.path.resolve(), setup.out.resolve()]
        roster = identify(setup.entries, setup.out, private, self._footprints)
        return Roster(roster.ready, as_broken(setup.refused) + roster.broken)

    def _without_barred(self, roster: Roster) -> Roster:
        barred = field.barred(self._stored, self._setup.ladder)
        if barred:
            self._options.say(f"Left out, as recorded earlier: {', '.join(sorted(barred))}.")
        return Roster(
            [bot for bot in roster.ready if bot.spec.name not in barred],
            [bot for bot in roster.broken if bot.name not in barred],
        )

    def _warn(self, seed: Seed) -> None:
        setup, options = self._setup, self._options
        for caution in itertools.chain(
            cautions.about_seed(setup, seed),
            cautions.about_jobs(None if options.cluster else options.jobs, setup.clock),
            cautions.about_owners(setup),
        ):
            options.say(f"Warning: {caution}")

    def _start_up(self, roster: Roster) -> Roster:
        setup = self._setup
        if len(roster.ready) > QUICK_FIELD or any(bot.entry.build for bot in roster.ready):
            self._options.say(f"Building and greeting {len(roster.ready)} bots.")
        roster = start_up(roster, setup.clock, setup.limits, self._footprints.beat)
        roster.require_field(setup.challenger, self._options.exclude_broken)
        for bot in roster.broken:
            self._options.say(f"Excluded: {bot.report}")
        return roster

    def _enrol(self, seed: Seed, roster: Roster) -> None:
        if not self._stored:
            self._setup = self._setup.seated_for((usual_seats(len(roster.ready)),))
        entrants = field.enrol(self._stored, roster, self._setup.ladder)
        stages, end = field.extend(self._setup, entrants, self._store)
        self._store.describe(self._league(seed, end), entrants, stages)

    def _league(self, seed: Seed, blocks: int) -> League:
        setup = self._setup
        league = League(
            name=setup.name,
            game=setup.game,
            clock=setup.clock,
            limits=replace(setup.limits, hidden=()),  # results may be shared; local paths are not
            rating=setup.rating,
            ladder=setup.ladder,
            format=setup.format,
            blocks=blocks,
            seed_kind=seed.kind,
            commitment=seed.commitment,
        )
        return replace(league, id=self._store.league.id) if self._stored else league

    def _play_blocks(self, seed: Seed, roster: Roster) -> None:
        setup, store, options = self._setup, self._store, self._options
        by_name = {bot.spec.name: bot.spec for bot in roster.ready}
        specs = {entrant.id: by_name[entrant.name] for entrant in store.entrants if entrant.ranked}
        jobs = league_jobs(setup, seed.text, specs, store)
        cluster = None
        if options.cluster is not None:
            cluster = Cluster(options.cluster, setup.clock, setup.limits, options.say)
        with (
            open_workers(options.jobs, cluster, roster.ready) as workers,
            options.progress(store, store.league.blocks) as progress,
        ):
            for record in play_in_order(workers, jobs, self._footprints.beat):
                store.add_block(record)
                progress.advance()
