"""Measures the engine and the runner beside their peers, and prints a Markdown table.

Run it on a quiet Linux machine with two cores or more. The peers come from the `bench` extra.
"""

import argparse
import platform
import sys
import tempfile
from statistics import median

import engines
import large_field
import runner
import scale
from install import seconds_to_install

from arena.engine import COMPILED
from c_engine import CLoop


def row(measure, ours, beside="", result="", target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"| {measure} | {ours} | {beside} | {result} | {target} | {verdict} |", flush=True)


def at_most(measure, ours, beside, ratio, target):
    row(measure, ours, beside, f"{ratio:.2f}x", f"{target}x or less", ratio <= target)


def compare(measure, ours, name, theirs, form, least=None, most=None):
    """Each side has a figure for every round."""
    shares = ratios(ours, theirs)
    ratio = with_spread(shares, ".2f" if median(shares) < 10 else ".0f")
    cells = [measure, with_spread(ours, form), f"{name} {with_spread(theirs, form)}", ratio]
    if least:
        cells += [f"{least}x or more", median(shares) >= least]
    elif most:
        cells += [f"{most}x or less", median(shares) <= most]
    row(*cells)


RATE_TARGETS = (
    ("base", "base game", 60),
    ("bazaar", "The Great Bazaar", 40),
    ("C base", "C engine, base game", 400),
    ("C bazaar", "C engine, The Great Bazaar", 250),
)


def engine_rows(scratch, rounds):
    c_loop = CLoop(scratch)
    runs = [engines.measure(8, c_loop) for _ in range(rounds)]
    rates, copies = (
        {name: [median(run[name]) for run in side] for name in side[0]}
        for side in zip(*runs, strict=True)
    )
    for name, title, target in RATE_TARGETS:
        measure = f"Random decisions/s, {title}"
        if "catanatron" in rates:
            compare(measure, rates[name], "Catanatron", rates["catanatron"], ",.0f", least=target)
        else:
            row(measure, with_spread(rates[name], ",.0f"), "Catanatron is not installed")
    copy = copies["base"]
    if "catanatron" in copies:
        compare("Copy of a state, µs", copy, "Catanatron", copies["catanatron"], ".2f", most=0.067)
    compare("Copy of a C state, µs", copies["C base"], "Python engine", copy, ".3f", most=0.1)
    *_, size = c_loop.run([], seed=1, seconds=0)
    row("Size of a C state", f"{size} bytes", target="1,024 or less", met=size <= 1024)
    for name in sorted(rates.keys() & {"backgammon", "hearts"}):
        peer = f"OpenSpiel's {name}"
        compare("Random decisions/s, base game", rates["base"], peer, rates[name], ",.0f")
        compare("Copy of a state, µs", copy, peer, copies[name], ".2f")


def with_spread(values, form):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def ratios(ours, theirs):
    """Round by round, since the machine's speed drifts."""
    return [one / other for one, other in zip(ours, theirs, strict=True)]


def request_rows(scratch, rounds, pythons):
    one_bot, four_bots, ours, *baseline = runner.pipe_rates(scratch, rounds, pythons)
    compare("Requests/s, one job", ours, "bare pipe", one_bot, ",.0f", least=0.6)
    others = [("a bare pipe to four bots", four_bots), *(("the baseline", b) for b in baseline)]
    for name, rates in others:
        compare(f"Requests/s, {name}", rates, "bare pipe", one_bot, ",.0f")


def sandbox_rows(rounds, pythons):
    installs = runner.sandbox_costs(rounds, pythons)
    for measure, key in (("starting four SDK bots, ms", "start_ms"), ("a move, µs", "move_us")):
        ours, *baseline = ([costs[key] for costs in install] for install in installs)
        if baseline:
            compare(f"Sandbox: {measure}", ours, "baseline", baseline[0], ".0f", most=0.33)
        else:
            row(f"Sandbox: {measure}", with_spread(ours, ".0f"))


def install_rows(rounds, revision):
    runs = [[seconds_to_install(each) for each in ("HEAD", revision)] for _ in range(rounds)]
    ours, theirs = zip(*runs, strict=True)
    compare("`pip install .`, s", ours, revision, theirs, ".0f", most=0.5)


def runner_rows(scratch, rounds, pythons):
    one, two, *baseline = runner.games_per_minute(scratch, rounds, pythons)
    measure = "Games/minute of four `greedy`, two jobs"
    compare(measure, two, "one job", one, ",.0f", least=1.7)
    for theirs in baseline:
        compare(measure, two, "baseline", theirs, ",.0f", least=2)
    act, game = runner.sizes(scratch)
    row("Mean `act`", f"{act:,.0f} bytes", target="2,500 or less", met=act <= 2500)
    row("Stored game", f"{game:,.0f} bytes", target="2,000 or less", met=game <= 2000)
    ours, bare = runner.help_milliseconds()
    at_most("`arena --help`", f"{ours:.0f} ms", f"bare typer {bare:.0f} ms", ours / bare, 1.5)


def scale_rows(scratch, games):
    few = games // 10
    few_ms, few_mb, _ = scale.measure(scratch, few)
    ms, mb, seconds = scale.measure(scratch, games)
    size = f"at {games:,} games"
    at_most(f"Peak memory {size}", f"{mb:.0f} MB", f"{few_mb:.0f} MB at {few:,}", mb / few_mb, 1.2)
    at_most(f"Time a game {size}", f"{ms:.2f} ms", f"{few_ms:.2f} ms at {few:,}", ms / few_ms, 1.1)
    row(f"`arena leaderboard` {size}", f"{seconds:.2f} s", target="under 1 s", met=seconds < 1)


def cost_rows(measure, ours, theirs, time_target, memory_target=None):
    """Each side is a cost for every round."""
    figures = [("CPU time, s", "seconds", time_target), ("peak, MB", "megabytes", memory_target)]
    for what, name, target in figures:
        mine, beside = ([getattr(cost, name) for cost in side] for side in (ours, theirs))
        compare(f"{measure}: {what}", mine, "baseline", beside, ".1f", most=target)


def leaderboard_rows(scratch, entrants, pythons, rounds):
    folder = large_field.stored_league(scratch, entrants)
    runs = [[large_field.leaderboard(python, folder) for python in pythons] for _ in range(rounds)]
    (cold, warm, bots), (old_cold, old_warm, old_bots) = (
        zip(*side, strict=True) for side in zip(*runs, strict=True)
    )
    if not all(old.items() <= new.items() for new, old in zip(bots[0], old_bots[0], strict=True)):
        sys.exit("The standings differ from the baseline's.")
    cost_rows(f"`leaderboard`, {entrants:,} entrants, no game rated yet", cold, old_cold, 0.2, 0.5)
    cost_rows(f"`leaderboard`, {entrants:,} entrants, games rated", warm, old_warm, 0.2, 0.5)


def first_game_rows(scratch, entrants, pythons, rounds):
    for kind, distinct in (("copies of one bot", False), ("different bots", True)):
        league = large_field.field_file(scratch, entrants, distinct)
        for command in ("run", "plan"):
            runs = [
                [large_field.first_games(python, command, league) for python in pythons]
                for _ in range(rounds)
            ]
            cost_rows(f"`{command}`, {entrants:,} {kind}", *zip(*runs, strict=True), 0.33)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="repeats; medians are printed")
    parser.add_argument("--only", choices=["engine", "requests", "runner"])
    parser.add_argument("--scale", type=int, metavar="GAMES", help="the large-league rows instead")
    parser.add_argument(
        "--field", type=int, metavar="ENTRANTS", help="`run` and `plan` for a large field instead"
    )
    parser.add_argument("--leaderboard", type=int, metavar="ENTRANTS", help="its standings instead")
    parser.add_argument("--install", metavar="REVISION", help="time the install instead, beside it")
    parser.add_argument("--baseline", metavar="PYTHON", help="that of an install to compare with")
    options = parser.parse_args()
    if (options.field or options.leaderboard) and not options.baseline:
        parser.error("--field and --leaderboard need --baseline")
    pythons = [sys.executable, *filter(None, [options.baseline])]
    print(f"CPython {platform.python_version()}, {'compiled' if COMPILED else 'pure'} engine\n")
    print("| Measure | Arena | Beside it | Ratio | Target | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        if options.field:
            first_game_rows(scratch, options.field, pythons, options.rounds)
            return
        if options.leaderboard:
            leaderboard_rows(scratch, options.leaderboard, pythons, options.rounds)
            return
        if options.scale:
            scale_rows(scratch, options.scale)
            return
        if options.install:
            install_rows(options.rounds, options.install)
            return
        if options.only in (None, "engine"):
            engine_rows(scratch, options.rounds)
        if options.only in (None, "requests"):
            request_rows(scratch, options.rounds, pythons)
            sandbox_rows(options.rounds, pythons)
        if options.only in (None, "runner"):
            runner_rows(scratch, options.rounds, pythons)


main()
