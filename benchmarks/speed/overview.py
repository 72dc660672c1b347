"""Measures the engines and the runner beside their peers, and prints a Markdown table.

Run it on a quiet Linux machine with two cores or more. The peers come from the `bench` extra.
"""

from statistics import median

from benchmarks.shared import options
from benchmarks.shared.figures import begin_table, compare, row
from benchmarks.speed import engines, runner
from benchmarks.speed.c_engine import CLoop
from benchmarks.speed.install import seconds_to_install

RATES = {
    "base": "base game",
    "bazaar": "The Great Bazaar",
    "C base": "C engine, base game",
    "C bazaar": "C engine, The Great Bazaar",
}


def engine_rows(args):
    c_loop = CLoop(args.folder)
    runs = [
        engines.measure(runner.scaled(8, args.size), c_loop, args.size) for _ in range(args.rounds)
    ]
    rates, copies = (
        {name: [median(run[name]) for run in side] for name in side[0]}
        for side in zip(*runs, strict=True)
    )
    for name, title in RATES.items():
        measure = f"Random decisions/s, {title}"
        compare(measure, ",.0f", rates[name], rates.get("catanatron"), "Catanatron")
    copy = copies["base"]
    compare("Copy of a state, µs", ".2f", copy, copies.get("catanatron"), "Catanatron")
    compare("Copy of a C state, µs", ".3f", copies["C base"], copy, "Python engine")
    *_, size = c_loop.run([], seed=1, seconds=0)
    row("Size of a C state", f"{size} bytes")
    for name in sorted(rates.keys() & {"backgammon", "hearts"}):
        peer = f"OpenSpiel's {name}"
        compare("Random decisions/s, base game", ",.0f", rates["base"], rates[name], peer)
        compare("Copy of a state, µs", ".2f", copy, copies[name], peer)


def request_rows(args):
    one_bot, four_bots, ours, *baseline = runner.pipe_rates(args)
    compare("Requests/s, one job", ",.0f", ours, one_bot, "bare pipe")
    compare("Requests/s, a bare pipe to four bots", ",.0f", four_bots, one_bot, "bare pipe")
    if baseline:
        compare("Requests/s, one job", ",.0f", ours, *baseline)


def sandbox_rows(args):
    starts, moves = zip(*runner.sandbox_costs(args), strict=True)
    compare("Sandbox: starting four SDK bots, ms", ".0f", *starts)
    compare("Sandbox: a move, µs", ".0f", *moves)


def runner_rows(args):
    one, two, *baseline = runner.games_per_minute(args)
    measure = "Games/minute of four `greedy`, two jobs"
    compare(measure, ",.0f", two, one, "one job")
    if baseline:
        compare(measure, ",.0f", two, *baseline)
    act, game = runner.sizes(args)
    row("Mean `act`", f"{act:,.0f} bytes")
    row("Stored game", f"{game:,.0f} bytes")
    compare("`arena --help`, ms", ".0f", *runner.help_milliseconds(args), "bare typer")


def install_rows(args):
    revisions = ("HEAD", args.install)
    runs = [[seconds_to_install(each) for each in revisions] for _ in range(args.rounds)]
    compare("`pip install .`, s", ".0f", *zip(*runs, strict=True), args.install)


PARTS = {
    "engine": engine_rows,
    "requests": request_rows,
    "sandbox": sandbox_rows,
    "runner": runner_rows,
}


def add_arguments(parser):
    options.add_rounds(parser)
    options.add_baseline(parser)
    options.add_max_rounds(parser)
    parser.add_argument("--size", type=float, default=1, help="multiplies the work of a round")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    instead.add_argument("--install", metavar="REV", help="time `pip install .` of HEAD and of REV")


def run(args):
    begin_table()
    for rows in [install_rows] if args.install else map(PARTS.get, args.only):
        rows(args)
