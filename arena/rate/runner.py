"""One run of `arena rate`: from bots to their grades."""

from collections.abc import Iterator
from pathlib import Path

from arena.league.folder_claim import claim_folder
from arena.league.kept_entries import keep_entries
from arena.league.warnings import about_written_seed
from arena.protocol.seeds import drawn_seed
from arena.rate.entrants import disqualifications, merged, todays, without_anchors
from arena.rate.grades import grade_of, warn_of_faults
from arena.rate.plan import RatePlan
from arena.rate.result import Ratings
from arena.rate.setup import RateSpec
from arena.rating.settings import RatingSettings
from arena.run.pipeline import Run, open_run
from arena.run.resume import seed_in_force
from arena.store import Store
from arena.terminal.messages import say

FORMAT = "rate"


def run_rate(spec: RateSpec) -> Ratings:
    with open_run(spec) as run:
        spec, store, league_file = run.spec, run.store, run.spec.request.league
        assert store is not None
        if league_file:
            _claim(store, league_file, spec)
        seed = seed_in_force(store, spec.seed, drawn_seed())
        disqualified = disqualifications(spec, store)
        plan = RatePlan(spec, run.lineup, seed, without=disqualified.keys())
        _require_all(run)
        league = spec.as_league(spec.name, FORMAT, seed=seed, rating=RatingSettings(order="elo"))
        run.resume(plan, league, [], None, _changes(store, seed))
        if plan.unfinished:
            run.confirm_cost("a rating takes several hundred games")
            plan.field(run.start())
            _require_all(run)
            if league_file:
                keep_entries(run.lineup.ready, spec.out, spec.limits.sandbox)
        entrants = list(todays(spec, run.lineup, disqualified))
        store.describe(store.league, merged(store.entrants, entrants, bool(league_file)))
        if plan.unfinished:
            run.play(plan)
        for entrant in entrants:
            if entrant.ranked:
                warn_of_faults(plan.subjects[entrant.name])
            elif entrant.status != "absent":
                say(f'Not rated, since it is {entrant.status}: "{entrant.name}". {entrant.reason}')
        return Ratings(
            scale=spec.scale.name,
            bots=[grade_of(entrant, plan.subjects.get(entrant.name), spec) for entrant in entrants],
            precision=spec.request.precision,
            at_least=spec.request.at_least,
            seed=seed,
            clock=spec.clock,
            clock_factors=store.clock_factors(),
            folder=str(spec.out),
        )


def _claim(store: Store, league_file: Path, spec: RateSpec) -> None:
    claim_folder(store, league_file, chosen=spec.out_is_chosen)
    if spec.seed_is_written and spec.limits.sandbox:
        say(f"Warning: {about_written_seed(league_file)}")


def _changes(store: Store, seed: int) -> Iterator[str]:
    if store.block_count and store.league.seed != seed:
        yield "the seed is another one"


def _require_all(run: Run[RateSpec]) -> None:
    """In a league, a bot that is broken must not cost the others their grades."""
    if run.spec.request.league is None:
        without_anchors(run.lineup, run.spec).require_all()
