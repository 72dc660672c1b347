"""Hides copies and wrappers among entries that grew from one starter, and audits the league."""

import json

from benchmarks.audit.grown_entries import CHEATS, write_cheats, write_honest
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.leagues import play_league

ONE_PROGRAM = {"source", "renamed", "nudged", "port"}


def add_arguments(parser):
    parser.add_argument("--entries", type=int, default=30, help="honest ones, with the copied one")
    parser.add_argument("--cheats", nargs="*", choices=CHEATS, default=CHEATS)
    parser.add_argument("--ponder", action="store_true", help="honest entries use their whole time")
    parser.add_argument("--seed", type=int, default=1, help="of the changes of strategy")
    parser.add_argument("--blocks", type=int, default=7, help="that the positions come from")
    options.add_max_rounds(parser, 40)
    options.add_jobs(parser)
    options.add_keep(parser)


def run(args):
    entries = args.folder / "entries"
    due = {finding for kind in args.cheats for finding in CHEATS[kind]}
    if not entries.exists():
        write_honest(entries, args.entries - 1, args.seed, args.ponder)
        write_cheats(entries, args.cheats)
    results = play_league(
        args.folder,
        [{"path": "entries/*"}],
        args.jobs,
        game={"max_rounds": args.max_rounds},
        clock={"move": "50ms"},
        limits={"bundled_bots": True},
        schedule={"format": "sampled", "blocks": args.blocks},
    )
    done = arena("audit", results, "--format", "json", "--jobs", args.jobs, codes=(0, 3))
    report = json.loads(done.stdout)
    found = {
        (each["kind"], *sorted(each["bots"])): each["figures"]
        for each in report["findings"]
        if each["kind"] != "team"
    }
    for (kind, one, other), figures in found.items():
        print(f"{kind}: {one} and {other}, {figures['agreed']:g} of {figures['compared']:g}")
    honest = [key for key in found.keys() - due if not ONE_PROGRAM.issuperset(key[1:])]
    print(*report["tested"], *(each["reason"] for each in report["skipped"]), sep="\n")
    print(f"Found {len(due & found.keys())} of {len(due)} cheats")
    print(f"Honest pairs named: {len(honest)}")
    print(f"The audit took {done.seconds:.0f} s, and {done.cpu_seconds:.0f} s of CPU time")
    return due <= found.keys()
