"""SIGKILL a league at random points, and run it again each time: nothing may change or linger."""

import contextlib
import os
import random
import shutil
import subprocess
import sys
import time

import psutil

from arena.errors import BadInputError
from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.commands import arena, arena_command, games_in, leaderboard_of
from benchmarks.shared.leagues import NO_HURRY, TRIVIAL_BOT, league_file, trivial, write_toml

MARK = "ARENA_BENCHMARK_LEAGUE"  # in the environment of all that a league's runs start


def write_league(folder, args):
    built = shutil.copytree(TRIVIAL_BOT, folder / "built")
    write_toml(built / "bot.toml", command=["{python}", "bot.py"], build=["sleep", "0.3"])
    bots = [trivial(name, salt=salt) for salt, name in enumerate("abcd", 1)]
    bots += [trivial("stubborn", salt=5, stubborn=True), {"path": "built"}]
    schedule = {"format": args.format, "blocks": args.blocks}
    game = {"max_rounds": args.max_rounds}
    return league_file(folder, bots, schedule=schedule, game=game, clock=NO_HURRY)


def finish(league, jobs):
    """The seats and the digest of each game, and the ratings."""
    arena("run", league, "--jobs", jobs, env={MARK: str(league)})
    out = league.with_name("out")
    games = [(game["bots"], game["digest"]) for game in games_in(out)]
    return games, [(bot["name"], bot["mu"], bot["sigma"]) for bot in leaderboard_of(out)]


def stored_blocks(league):
    with contextlib.suppress(BadInputError), Store.open(league.with_name("out")) as store:
        return store.block_count
    return 0


def processes(league):
    found = psutil.process_iter(["environ"])
    return [each for each in found if (each.info["environ"] or {}).get(MARK) == str(league)]


def wait_until(condition, seconds, complaint):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(complaint)
        time.sleep(0.02)


def run_and_kill(league, jobs, blocks, delay):
    """Kills the run this many seconds after the folder holds this many blocks."""
    command, env = arena_command("run", league, "--jobs", jobs), os.environ | {MARK: str(league)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **quiet) as runner:
        try:
            wait_until(
                lambda: stored_blocks(league) >= blocks or runner.poll() is not None,
                90,
                "The run stores no blocks.",
            )
            time.sleep(delay)
            if runner.poll() is not None:
                sys.exit(f"The run exited with {runner.returncode} before it could be killed.")
        finally:
            runner.kill()
    wait_until(lambda: not processes(league), 10, "A process outlived the killed run.")


def add_arguments(parser):
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--blocks", type=int, help="default: 8 for each kill, and 100 more")
    parser.add_argument("--format", default="adaptive")
    parser.add_argument("--seed", type=int, default=0)
    options.add_max_rounds(parser, 20)
    options.add_jobs(parser, 2)


def run(args):
    args.blocks = args.blocks or 8 * args.kills + 100
    rng, stored_at_kills = random.Random(args.seed), []
    expected = finish(write_league(args.folder / "unbroken", args), jobs=1)
    league = write_league(args.folder / "killed", args)
    for kill in range(args.kills):
        if kill % 4:
            goal = stored_blocks(league) + rng.randint(1, max(1, args.blocks // args.kills // 2))
            run_and_kill(league, args.jobs, goal, rng.uniform(0, 0.05))
        else:  # in the start-up: imports, builds and handshakes
            run_and_kill(league, args.jobs, 0, rng.uniform(0, 1.5))
        stored_at_kills.append(stored_blocks(league))
    games, ratings = finish(league, args.jobs)
    left = processes(league)
    print(f"{args.kills} kills, with these blocks stored: {stored_at_kills}")
    print(f"{len(games)} games; the same digests: {games == expected[0]}")
    print(f"the same ratings: {ratings == expected[1]}; processes left: {len(left)}")
    return (games, ratings) == expected and not left
