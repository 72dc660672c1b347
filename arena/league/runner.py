"""One run of a league: from a checked file to stored blocks."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from arena.entrants.preparation import Lineup, ReadyBot, about_copies
from arena.errors import BadInputError
from arena.league import stages, warnings
from arena.league.enrolment import Enrolment
from arena.league.folder_claim import claim_folder
from arena.league.jobs import league_jobs, planned_blocks
from arena.league.kept_entries import keep_entries
from arena.league.plan import LeaguePlan, MatchPlan
from arena.league.resume import admit_flags, require_unchanged
from arena.league.seed import Seed, league_seed
from arena.league.seed_commitment import confirm_seed
from arena.league.setup import Setup, usual_seats
from arena.protocol.seeds import drawn_seed
from arena.run.pipeline import Run, open_run
from arena.run.resume import require_kind, rules_in_force, seed_in_force
from arena.schedule.formats import require_known_methods
from arena.schedule.tables import spans
from arena.store import League
from arena.terminal.messages import say


def run_league(setup: Setup, exclude_broken: bool = False, admit: Collection[str] = ()) -> Path:
    """Play what is left of the league. Returns its results folder."""
    setup.require_all_matched(exclude_broken)
    with open_run(setup) as run:
        _League(run, exclude_broken, admit).play()
    return run.spec.out


class _League:
    def __init__(self, run: Run[Setup], exclude_broken: bool, admit: Collection[str]) -> None:
        assert run.store is not None
        self._run, self._setup, self._store = run, run.spec, run.store
        if run.store.block_count:  # whoever joins or leaves, the tables keep their size
            self._setup = run.spec.seated_for(run.store.league.game.players)
        if not self._setup.from_file:
            seed = seed_in_force(run.store, self._setup.seed, drawn_seed())
            self._setup = replace(self._setup, seed=seed)
        self._exclude_broken = exclude_broken
        self._enrolment = Enrolment(self._setup, run.store, admit)

    def play(self) -> None:
        setup, store = self._setup, self._store
        if setup.from_file:
            claim_folder(store, setup.path, chosen=setup.out_is_chosen)
        self._require_open()
        setup.require_scale(rules_in_force(store))  # A started league keeps its seats and rules.
        seed = league_seed(setup.seed, store)
        lineup = self._enrolment.with_recorded_owners(self._run.lineup)
        if store.block_count:
            require_unchanged(setup, seed, lineup, self._enrolment, store)
        else:
            confirm_seed(setup, seed)
            if not lineup.broken:
                planned_blocks(setup)  # refuse a schedule that is far too long before any build
        lineup = self._without_barred(lineup)
        if stages.is_finished(setup, store) and not self._enrolment.is_changed_by(lineup):
            self._finish(seed, lineup)
            return
        for warning in (*warnings.about_seed(setup, seed), *warnings.about_owners(setup)):
            say(f"Warning: {warning}")
        lineup, resting = self._start_up(lineup)
        self._enrol(seed, lineup, resting)
        if store.league.rating.tau and store.league.rating.order != "score":
            say('Warning: "tau" in [rating] changes no rank, unless order = "score".')
        self._play_blocks(seed, lineup)

    def _finish(self, seed: Seed, lineup: Lineup) -> None:
        setup, store = self._setup, self._store
        entrants = self._enrolment.with_roster(store.entrants)
        played = [stage for stage, _ in spans(store.stages, store.block_count)]
        store.describe(self._league(seed, store.block_count), entrants, played)
        self._keep_entries(lineup)
        length = '"blocks" in [schedule]' if setup.from_file else "--games"
        say(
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
        require_kind(store, self._setup.format.name)
        require_known_methods(store)

    def _without_barred(self, lineup: Lineup) -> Lineup:
        enrolment = self._enrolment
        ready = [bot for bot in lineup.ready if enrolment.may_play(bot.spec.name)]
        broken = [bot for bot in lineup.broken if enrolment.may_play(bot.name)]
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

    def _start_up(self, lineup: Lineup) -> tuple[Lineup, list[ReadyBot]]:
        """Who plays and who is excluded; and on a ladder, who sits this run out."""
        setup, enrolment = self._setup, self._enrolment
        for note in about_copies(lineup.ready):
            say(note)
        self._run.lineup = lineup
        started = self._run.start()
        if not setup.from_file:
            started.require_all()
        if not setup.ladder:
            ranked = [bot for bot in started.broken if enrolment.is_ranked(bot.name)]
            Lineup([], ranked).require_all(
                "A bot that is in the league keeps its place. Run again with a version that "
                "starts, or take it out with `arena disqualify`."
            )
        news = [bot for bot in started.broken if not enrolment.stays_out(bot.name)]
        Lineup(started.ready, news).require_field(setup.challenger, self._exclude_broken)
        resting = {bot.name for bot in news if enrolment.is_ranked(bot.name, bot.version)}
        for bot in started.broken:
            outcome = "Keeps its rank, but sits out this run" if bot.name in resting else "Excluded"
            say(f"{outcome}: {bot.report}")
        if news and not setup.ladder:
            say("Once an excluded entry is mended, run again with --admit NAME.")
        excluded = [bot for bot in news if bot.name not in resting]
        return Lineup(started.ready, excluded), [b for b in lineup.ready if b.spec.name in resting]

    def _enrol(self, seed: Seed, lineup: Lineup, resting: list[ReadyBot]) -> None:
        store = self._store
        if not store.block_count:
            seats = usual_seats(len(lineup.ready), self._setup.has_anchors)
            self._setup = self._setup.seated_for((seats,))
        entrants = self._enrolment.entrants(Lineup(lineup.ready + resting, lineup.broken))
        playing = {bot.spec.name for bot in lineup.ready}
        field = [entrant for entrant in entrants if entrant.name in playing]
        planned, end = stages.extend(self._setup, field, store, seed.text)
        self._keep_entries(lineup)
        store.describe(self._league(seed, end), entrants, planned)
        for stage, blocks in spans(planned, end):
            if stage.late and blocks.stop > store.block_count:
                names = ", ".join(entrants[bot].name for bot in stage.late)
                say(f"Catching up in blocks {blocks[0]} to {blocks[-1]}: {names}.")
            if stage.owed and blocks.stop > store.block_count:
                say(f"Making up lost games in blocks {blocks[0]} to {blocks[-1]}.")

    def _keep_entries(self, lineup: Lineup) -> None:
        if self._setup.from_file:
            keep_entries(lineup.ready, self._setup.out, self._setup.limits.sandbox)

    def _league(self, seed: Seed, blocks: int) -> League:
        setup = self._setup
        stored = self._store.league if self._store.block_count else None
        league = setup.as_league(
            setup.name,
            setup.format.name,
            rules_in_force(self._store),
            scale=stored.scale if stored else None,  # it outlasts the anchors, as their games do
            rating=setup.rating_after(stored.rating) if stored else setup.rating,
            ladder=setup.ladder,
            blocks=blocks,
            seed_kind=seed.kind,
            commitment=seed.commitment,
            seed=None if setup.from_file else setup.seed,
            qualifiers=setup.qualifiers,
        )
        return replace(league, id=stored.id) if stored else league

    def _play_blocks(self, seed: Seed, lineup: Lineup) -> None:
        store, by_name = self._store, {bot.spec.name: bot.spec for bot in lineup.ready}
        specs = {e.id: by_name[e.name] for e in store.entrants if e.ranked and e.name in by_name}
        for note in warnings.about_speed(self._setup):
            say(f"Note: {note}")
        kind = LeaguePlan if self._setup.from_file else MatchPlan
        plan = kind(store, league_jobs(self._setup, seed.text, specs, store))
        try:
            self._run.play(plan)
        finally:
            plan.standings.save()
