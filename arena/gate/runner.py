"""One run of a gate: from two bots to a verdict."""

from collections.abc import Iterator

from msgspec.structs import replace

from arena.gate.plan import GatePlan
from arena.gate.report import conditions
from arena.gate.setup import Gate
from arena.gate.verdict import Terms, Verdict
from arena.protocol.seeds import gate_seed
from arena.run.pipeline import Run, open_run
from arena.run.resume import changed_bots, rules_in_force, seed_in_force
from arena.store import Entrant
from arena.terminal.messages import say

FORMAT = "gate"


def run_gate(gate: Gate) -> Verdict:
    title = f"{gate.terms.candidate} against {gate.terms.baseline}"
    with open_run(gate) as run:
        terms = _terms_in_force(run)
        plan = GatePlan(replace(run.spec, terms=terms), run.bots, rules_in_force(run.store))
        entrants = [
            Entrant.of(n, bot, aliases=gate.aliases.get(bot.name, ()))
            for n, bot in enumerate(run.bots)
        ]
        league = gate.as_league(title, FORMAT, seed=terms.seed, slack=terms.slack)
        run.resume(plan, league, entrants, str(terms.seed), _changes(run))
        if plan.is_decided:
            say(f"The games already in {gate.out} decide the test.")
        elif broken := run.start().broken:
            run.lineup.require_none_refused()
            reports = [
                f"{plan.decider.call(bot.name)} cannot start.\n{bot.reason}" for bot in broken
            ]
            plan.decider.give_up("\n".join(reports))
        else:
            say(f"Testing {title}: {conditions(terms)}")
            run.play(plan)
    return plan.verdict()


def _terms_in_force(run: Run[Gate]) -> Terms:
    """A folder keeps its seed and its bounds, and so its verdict."""
    gate, store, (candidate, baseline, *_) = run.spec, run.store, run.bots
    seed = seed_in_force(store, gate.seed, gate_seed(candidate.version, baseline.version))
    slack = store.league.slack if store and store.block_count else gate.terms.slack
    return replace(gate.terms, seed=seed, slack=slack)


def _changes(run: Run[Gate]) -> Iterator[str]:
    yield from changed_bots(run.store.entrants if run.store else [], run.bots)
