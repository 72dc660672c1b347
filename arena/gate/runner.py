"""One run of a gate: from two bots to a verdict."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from arena.gate.plan import GatePlan
from arena.gate.report import conditions
from arena.gate.setup import Gate
from arena.gate.verdict import Verdict
from arena.run.pipeline import Run, open_run
from arena.run.resume import changed_bots, rules_in_force
from arena.store import Entrant
from arena.terminal.messages import say

FORMAT = "gate"


def run_gate(gate: Gate) -> Verdict:
    started, terms = time.monotonic(), gate.terms
    title = f"{terms.candidate} against {terms.baseline}"
    with open_run(gate) as run:
        plan = GatePlan(run.spec, run.bots, rules_in_force(run.store))
        entrants = [
            Entrant.of(n, bot, aliases=gate.aliases.get(bot.name, ()))
            for n, bot in enumerate(run.bots)
        ]
        run.resume(plan, gate.as_league(title, FORMAT), entrants, str(terms.seed), _changes(run))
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
    seconds = round(time.monotonic() - started, 1)
    return replace(plan.decider.verdict(), seconds=seconds, command=gate.command)


def _changes(run: Run[Gate]) -> Iterator[str]:
    yield from changed_bots(run.store.entrants if run.store else [], run.bots)
