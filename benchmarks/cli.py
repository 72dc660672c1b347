"""Finds a benchmark by its name, and runs it.

A benchmark is a module with `add_arguments(parser)` and `run(args)`. Its files go in `args.folder`.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

PROGRAM = "python -m benchmarks"
BENCHMARKS = {
    "speed": ("speed.overview", "The engines, the runner, the sandbox and the install"),
    "long-league": ("speed.long_league", "Time and memory at 100,000 games"),
    "leaderboard": ("speed.leaderboard", "The standings of 100,000 games, rated or not"),
    "large-field": ("speed.large_field", "Time and memory with thousands of entrants"),
    "rl-speed": ("speed.rl", "Steps a second of the RL environments"),
    "soak": ("engine.soak", "The engine's invariants after every step"),
    "c-agreement": ("engine.c_agreement", "The C engine against the Python engine"),
    "strength": ("bots.strength", "How often one bot beats another"),
    "rounds": ("bots.rounds", "The length of a game among four copies of a bot"),
    "greedy-finishes": ("bots.greedy_finishes", "That `greedy` finishes in every variant"),
    "expert": ("bots.expert", "`expert`'s calibration, and whether its training repeats"),
    "llm-mock": ("bots.llm_mock", "`llm`'s counters against a mock endpoint's"),
    "llm-prompts": ("bots.llm_prompts", "The tokens in `llm`'s prompts"),
    "kills": ("runner.kills", "That a killed league continues to the same results"),
    "false-timeouts": ("runner.false_timeouts", "That instant bots never time out"),
    "cluster-speed": ("runner.cluster_speed", "A cluster against local workers"),
    "cluster-limit": ("runner.cluster_limit", "The most blocks a second for one coordinator"),
    "adaptive": ("ratings.adaptive", "The blocks that the adaptive schedule saves"),
    "improving-ladder": ("ratings.improving_ladder", "The pairs that each order gets wrong"),
    "interval-coverage": ("ratings.interval_coverage", "How often 95% intervals hold the truth"),
    "calibration": ("ratings.calibration", "The anchors' ratings in one variant"),
    "rate": ("ratings.rate", "The coverage of `arena rate`, and what its ratings foretell"),
    "slow-machine": ("runner.slow_machine", "The work on a scaled clock, on a slower machine"),
    "gate-errors": ("improving.gate_errors", "The gate's error rates"),
    "gate-levels": ("improving.gate_levels", "The same, by the share of level blocks"),
    "gate-savings": ("improving.gate_savings", "The gate against a test of fixed length"),
    "tuning-methods": ("improving.tuning_methods", "The tuner against other optimisers"),
    "tuning-starter": ("improving.tuning_starter", "What the tuner wins back for a detuned bot"),
    "tuning-false-gains": (
        "improving.tuning_false_gains",
        "How often the tuner claims a false gain",
    ),
    "review": ("improving.review", "The review's account, marks, luck, order and speed"),
    "export": ("improving.export", "The speed and memory of `arena export`"),
    "solve": ("improving.solve", "Who solves `greedy`'s mistakes, and the time of `arena solve`"),
    "teams": ("audit.teams", "The teams that the audit finds, its false findings and its time"),
    "copies": ("audit.copies", "The copies that an audit finds, and its time"),
    "site-scale": ("reports.site_scale", "The build time and size of a large site"),
    "watch-scale": ("reports.watch_scale", "How soon `arena watch` shows a game and a new block"),
    "stats-scale": ("reports.stats_scale", "The time of `arena stats` on 10,000 games"),
}


def listing():
    rows = (f"  {name:20}{summary}" for name, (_, summary) in BENCHMARKS.items())
    return "\n".join([f"usage: {PROGRAM} NAME [--help] [options]", "", *rows])


def parse(name, arguments):
    """The benchmark's module, and its options."""
    module = importlib.import_module(f"benchmarks.{BENCHMARKS[name][0]}")
    parser = argparse.ArgumentParser(
        prog=f"{PROGRAM} {name}",
        description=module.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    module.add_arguments(parser)
    return module, parser.parse_args(arguments)


def main(arguments):
    """The exit code. It is 1 if `run` returns False, which says that a check failed."""
    name, *options = arguments or ["--help"]
    if name in ("-h", "--help"):
        print(listing())
        return 0
    if name not in BENCHMARKS:
        print(f'There is no benchmark "{name}".\n{listing()}', file=sys.stderr)
        return 2
    module, args = parse(name, options)
    with tempfile.TemporaryDirectory() as scratch:
        args.folder = Path(getattr(args, "keep", None) or scratch).resolve()
        args.folder.mkdir(parents=True, exist_ok=True)
        return int(module.run(args) is False)
