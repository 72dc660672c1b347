"""One run of a league: from a checked file to stored blocks."""

import itertools
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager

from msgspec import Struct
from msgspec.structs import replace

from arena.entrants.entries import require_no_bot_in
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.packages import installation
from arena.entrants.preparation import Lineup, ReadyBot, about_copies, as_broken, identify, start_up
from arena.errors import BadInputError
from arena.league import stages, warnings
from arena.league.enrolment import Enrolment
from arena.league.jobs import league_jobs, planned_blocks
from arena.league.qualifiers import keep_for_a_final
from arena.league.resume import admit_flags, require_unchanged
from arena.league.seed import Seed, league_seed
from arena.league.seed_commitment import Confirm, confirm_seed
from arena.league.setup import Setup, usual_seats
from arena.process.host_checks import require_sandbox
from arena.run.pipeline import Progress, RunOptions, check_options, run_blocks
from arena.store import League, Store, StoreWriter

ShowProgress = Callable[[Store, int], AbstractContextManager[Progress]]  # given the blocks in all


class Choices(Struct, frozen=True):
    """What the organiser has decided for this run."""

    exclude_broken: bool = False
    admit: Collection[str] = ()
    confirm: Confirm = lambda _: None


def run_league(
    setup: Setup,
    options: RunOptions,
    progress: ShowProgress,
    choices: Choices = Choices(),  # noqa: B008 (frozen)
) -> None:
    """Play what is left of the league in `setup.out`."""
    require_no_bot_in(setup.out, setup.entries)
    if setup.limits.sandbox:
        require_sandbox()
    check_options(options, setup.clock, setup.limits, setup.entries)
    for stray in setup.strays:
        options.say(stray.warning)
    for warning in warnings.about_entries(setup):
        options.say(f"Warning: {warning}")
    with StoreWriter.open(setup.out) as store:
        if store.block_count:  # whoever joins or leaves, the tables keep the size they began with
            setup = setup.seated_for(store.league.game.players)
        _Run(setup, options, store, progress, choices).play()


class _Run:
    def __init__(
        self,
        setup: Setup,
        options: RunOptions,
        store: StoreWriter,
        progress: ShowProgress,
        choices: Choices,
    ) -> None:
        self._progress = progress
        self._choices = choices
        self._setup = setup
        self._options = options
        self._store = store
        self._enrolment = Enrolment(setup, store, choices.admit)
        self._generated_files = GeneratedFiles(setup.out)

    def play(self) -> None:
        setup, store = self._setup, self._store
        self._require_open()
        seed = league_seed(setup.seed, store)
        lineup = self._identify()
        if store.block_count:
            require_unchanged(setup, seed, lineup, self._enrolment, store)
        else:
            confirm_seed(setup, seed, self._choices.confirm)
            if not lineup.broken:
                planned_blocks(setup)  # refuse a schedule that is far too long before any build
        lineup = self._without_barred(lineup)
        if stages.is_finished(setup, store) and not self._enrolment.is_changed_by(lineup):
            self._finish(seed, lineup)
            return
        self._warn(seed)
        with self._generated_files:
            lineup, resting = self._start_up(lineup)
            self._enrol(seed, lineup, resting)
            self._play_blocks(seed, lineup)

    def _finish(self, seed: Seed, lineup: Lineup) -> None:
        setup, store = self._setup, self._store
        entrants = self._enrolment.with_roster(store.entrants)
        played = [stage for stage, _ in stages.spans(store.stages, store.block_count)]
        store.describe(self._league(seed, store.block_count), entrants, played)
        self._keep_for_a_final(lineup)
        length = '"blocks" in [schedule]' if setup.from_file else "--games"
        self._options.say(
            f"All {store.block_count} blocks are played. To play more, raise "
            f"{length}; to start afresh, give another folder with --out."
        )

    def _require_open(self) -> None:
        store = self._store
        if not store.is_new and store.league.revealed_seed is not None:
            raise BadInputError(
                f"The seed of {store.folder} has been revealed, so it takes no more blocks. "
                "To start afresh, give another folder with --out."
            )
        if store.block_count and not store.stages:
            raise BadInputError(
                f"{store.folder} holds a {store.league.format}'s games. Give another with --out."
            )

    def _identify(self) -> Lineup:
        setup = self._setup
        private = [setup.path.resolve(), setup.out.resolve()]
        unadmitted = self._enrolment.unadmitted_archives()
        if unadmitted:
            self._options.say(
                "Warning: a league that has started takes a new archive only on request. "
                f"Add {admit_flags(unadmitted)}."
            )
        entries = [entry for entry in setup.entries if entry.name not in unadmitted]
        refused = [entry for entry in setup.refused if entry.name not in unadmitted]
        lineup = identify(entries, setup.out, private, self._generated_files)
        return Lineup(lineup.ready, as_broken(refused) + lineup.broken)

    def _without_barred(self, lineup: Lineup) -> Lineup:
        enrolment, say = self._enrolment, self._options.say
        ready = [bot for bot in lineup.ready if enrolment.may_play(bot.spec.name, bot.spec.version)]
        broken = [bot for bot in lineup.broken if enrolment.may_play(bot.name, bot.version)]
        playing = {bot.spec.name for bot in ready}
        present = {bot.spec.name for bot in lineup.ready} | {bot.name for bot in lineup.broken}
        if barred := sorted(present - playing - {bot.name for bot in broken}):
            say(f"Left out, as recorded earlier: {', '.join(barred)}.")
        if waiting := [
            bot.spec.name
            for bot in lineup.ready
            if bot.spec.name not in playing and enrolment.has_news(bot.spec.name, bot.spec.version)
        ]:
            say(f"To take in what has arrived or changed since, add {admit_flags(waiting)}.")
        return Lineup(ready, broken)

    def _warn(self, seed: Seed) -> None:
        setup, options = self._setup, self._options
        for warning in itertools.chain(
            warnings.about_seed(setup, seed),
            warnings.about_owners(setup),
        ):
            options.say(f"Warning: {warning}")

    def _start_up(self, lineup: Lineup) -> tuple[Lineup, list[ReadyBot]]:
        """Who plays and who is excluded; and on a ladder, who sits this run out."""
        setup, enrolment = self._setup, self._enrolment
        beat, say = self._generated_files.beat, self._options.say
        for note in about_copies(lineup.ready):
            say(note)
        started = start_up(lineup, setup.clock, setup.limits, beat, say)
        if warning := installation.record(setup.limits.packages, setup.out):
            say(warning)
        if not setup.from_file:
            started.require_all()
        if not setup.ladder:
            ranked = [bot for bot in started.broken if enrolment.is_ranked(bot.name)]
            Lineup([], ranked).require_all(
                "A bot that is in the league keeps its place. Run again with a version that "
                "starts, or take it out with `arena disqualify`."
            )
        news = [bot for bot in started.broken if not enrolment.stays_out(bot.name)]
        Lineup(started.ready, news).require_field(setup.challenger, self._choices.exclude_broken)
        resting = {bot.name for bot in news if enrolment.is_ranked(bot.name, bot.version)}
        for bot in started.broken:
            outcome = "Keeps its rank, but sits out this run" if bot.name in resting else "Excluded"
            say(f"{outcome}: {bot.report}")
        if news and not setup.ladder:
            say("Once an excluded entry is mended, run again with --admit NAME.")
        excluded = [bot for bot in news if bot.name not in resting]
        if not self._store.block_count and not setup.ladder:  # so that their authors get feedback
            excluded += as_broken([stray for stray in setup.strays if stray.archive])
        return Lineup(started.ready, excluded), [b for b in lineup.ready if b.spec.name in resting]

    def _enrol(self, seed: Seed, lineup: Lineup, resting: list[ReadyBot]) -> None:
        store = self._store
        if not store.block_count:
            self._setup = self._setup.seated_for((usual_seats(len(lineup.ready)),))
        entrants = self._enrolment.entrants(Lineup(lineup.ready + resting, lineup.broken))
        playing = {bot.spec.name for bot in lineup.ready}
        field = [entrant for entrant in entrants if entrant.name in playing]
        planned, end = stages.extend(self._setup, field, store)
        self._keep_for_a_final(lineup)
        store.describe(self._league(seed, end), entrants, planned)
        for stage, blocks in stages.spans(planned, end):
            if stage.late and blocks.stop > store.block_count:
                names = ", ".join(entrants[bot].name for bot in stage.late)
                self._options.say(f"Catching up in blocks {blocks[0]} to {blocks[-1]}: {names}.")

    def _keep_for_a_final(self, lineup: Lineup) -> None:
        if self._setup.from_file:
            keep_for_a_final(lineup.ready, self._setup.out, self._setup.limits.sandbox)

    def _league(self, seed: Seed, blocks: int) -> League:
        setup = self._setup
        league = League(
            name=setup.name,
            game=setup.game,
            clock=setup.clock,
            limits=setup.limits.public(),
            rating=setup.rating,
            ladder=setup.ladder,
            format=setup.format.name,
            blocks=blocks,
            seed_kind=seed.kind,
            commitment=seed.commitment,
        )
        return replace(league, id=self._store.league.id) if self._store.block_count else league

    def _play_blocks(self, seed: Seed, lineup: Lineup) -> None:
        setup, store, options = self._setup, self._store, self._options
        by_name = {bot.spec.name: bot.spec for bot in lineup.ready}
        specs = {e.id: by_name[e.name] for e in store.entrants if e.ranked and e.name in by_name}
        jobs = league_jobs(setup, seed.text, specs, store)
        progress = self._progress(store, store.league.blocks)
        with run_blocks(
            jobs,
            lineup.ready,
            setup.clock,
            setup.limits,
            options,
            progress,
            self._generated_files.beat,
        ) as blocks:
            for block in blocks:
                store.add_block(block)
