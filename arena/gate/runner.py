"""One run of a gate: from two names to a verdict."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from msgspec.structs import replace

from arena.entrants.command_line_bots import scratch_folder
from arena.entrants.entries import require_no_bot_in
from arena.entrants.preparation import Lineup, prepare
from arena.gate import resume
from arena.gate.blocks import gate_job
from arena.gate.decider import Decider
from arena.gate.setup import Gate, Request, load_gate
from arena.gate.verdict import Outlook, Verdict
from arena.run.pipeline import Progress, RunOptions, check_options, run_blocks
from arena.store import StoreWriter

ShowProgress = Callable[
    [Callable[[], Verdict], Callable[[], Outlook]], AbstractContextManager[Progress]
]


def run_gate(request: Request, options: RunOptions, progress: ShowProgress) -> Verdict:
    started = time.monotonic()
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        gate = load_gate(request, scratch)
        for warning in gate.warnings:
            options.say(warning)
        check_options(options, gate.terms.clock, gate.limits, gate.entries)
        for stray in gate.strays:
            options.say(stray.warning)
        if gate.out:
            require_no_bot_in(gate.out, gate.entries)
        store = stack.enter_context(StoreWriter.open(gate.out)) if gate.out else None
        decider = Decider(gate.terms)
        lineup = prepare(gate.entries, scratch, gate.terms.clock, gate.limits, options.say)
        if lineup.broken:
            _refuse(lineup, decider)
        else:
            _test(gate, lineup, decider, store, options, progress)
    seconds = round(time.monotonic() - started, 1)
    return replace(decider.verdict(), seconds=seconds, command=gate.command)


def _refuse(lineup: Lineup, decider: Decider) -> None:
    if all(bot.refused for bot in lineup.broken):
        lineup.require_all()  # bad input, not a finding
    reports = [f"{decider.call(bot.name)} cannot start.\n{bot.reason}" for bot in lineup.broken]
    decider.give_up("\n".join(reports))


def _test(
    gate: Gate,
    lineup: Lineup,
    decider: Decider,
    store: StoreWriter | None,
    options: RunOptions,
    progress: ShowProgress,
) -> None:
    bots = [bot.spec for bot in lineup.ready]
    if store is not None:
        resume.begin(store, gate, bots)
        for block in store.block_records():
            decider.add(block)
            if decider.outcome != "running":
                options.say(f"The games already in {store.folder} decide the test.")
                return
    rules, numbers = resume.rules_for(store), range(decider.blocks, gate.terms.max_blocks)
    jobs = (replace(gate_job(block, gate, bots), rules=rules) for block in numbers)
    shown = progress(decider.verdict, decider.outlook)
    with run_blocks(jobs, lineup.ready, gate.terms.clock, gate.limits, options, shown) as blocks:
        for block in blocks:
            if store is not None:
                store.add_block(block)
            decider.add(block)
            if decider.outcome != "running":
                return
