"""One run of `arena tune`: from the flags to a result."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from msgspec.structs import replace

from arena.entrants.command_line_bots import scratch_folder
from arena.entrants.entries import require_no_bot_in
from arena.entrants.names import file_name
from arena.entrants.preparation import prepare
from arena.run.pipeline import Progress, RunOptions, check_options, run_blocks
from arena.store import StoreWriter
from arena.store.folders import results_folder
from arena.tune import resume
from arena.tune.result import Result
from arena.tune.setup import START, Request, load_setup
from arena.tune.tuner import Tuner

ShowProgress = Callable[[Tuner, Path], AbstractContextManager[Progress]]


def run_tune(request: Request, options: RunOptions, progress: ShowProgress) -> Result:
    with scratch_folder() as scratch:
        setup = load_setup(request, scratch)
        check_options(options, setup.clock, setup.limits, [setup.bot, *setup.opponents])
        for warning in setup.warnings:
            options.say(warning)
        entries = [replace(setup.bot, name=START), *setup.opponents]
        with results_folder(request.out, file_name(f"tune-{setup.bot.name}")) as out:
            require_no_bot_in(out, entries)
            with StoreWriter.open(out) as store:
                lineup = prepare(entries, scratch, setup.clock, setup.limits, options.say)
                lineup.require_all()
                start, *opponents = bots = [bot.spec for bot in lineup.ready]
                tuner = Tuner(setup, start, opponents)
                resume.begin(store, tuner, bots)
                if tuner.blocks < setup.blocks:
                    shown = progress(tuner, out)
                    with run_blocks(
                        tuner.jobs(), lineup.ready, setup.clock, setup.limits, options, shown
                    ) as records:
                        for record in records:
                            resume.keep(store, tuner.job(record.block), record)
                            tuner.add(record)
    return tuner.result(out)
