"""Steps a second of the RL environments on one core, beside their peers, as a Markdown table.

Play is uniformly random, and every step makes an observation and a mask, but for Catanatron's.
The CPU time of the environment's own calls is counted, and not that of choosing the actions.
The subjects take turns in short slices, so that a change in the machine's pace hits them all.
The peers come from the `bench` extra.
"""

import argparse
import os
import random
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from time import process_time

import numpy as np

from arena import rl
from benchmarks.shared import options
from benchmarks.shared.cores import on_one_core
from benchmarks.shared.figures import build, ratios, with_spread
from benchmarks.speed.engines import Catanatron

REPOSITORY = Path(__file__).parents[2]
TABLES = {
    "base game, 2 seats": {"players": 2},
    "base game, 4 seats": {"players": 4},
    "Great Bazaar, 2 seats": {"players": 2, "expansions": ["mocha", "letters"]},
    "Great Bazaar, 4 seats": {"players": 4, "expansions": ["mocha", "letters"]},
}
PGX_GAMES = ("backgammon", "sparrow_mahjong", "chess")

# A subject is a generator. It yields a number of steps, and the seconds that they took.


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


def any_legal(masks, rng):
    rows, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
    choices = np.bincount(rows)
    return actions[choices.cumsum() - choices + rng.integers(choices)]


def vector_env(batch, **settings):
    envs, rng = rl.vector_env(batch, max_rounds=30, **settings), np.random.default_rng(0)
    obs, _ = envs.reset(seed=0)
    while True:
        (obs, *_), seconds = timed(envs.step, any_legal(obs["action_mask"], rng))
        yield batch, seconds


def against_a_policy(batch, **settings):
    """The policy's own time is taken off, so that it costs nothing."""
    rng, spent = np.random.default_rng(1), []

    def policy(observations, masks):
        actions, seconds = timed(any_legal, masks, rng)
        spent.append(seconds)
        return actions

    steps = vector_env(batch, opponents=[policy], **settings)
    next(steps)  # with the calls of the reset
    while True:
        spent.clear()
        taken, seconds = next(steps)
        yield taken, seconds - sum(spent)


def single_env(**settings):
    """A game at a time, timed whole: a clock call for each step would count for too much."""
    env = rl.env(max_rounds=30, **settings)

    def play(seed, choose):
        env.reset(seed=seed)
        actions = []
        for _ in env.agent_iter():
            obs, _, terminated, truncated, _ = env.last()
            actions.append(None if terminated or truncated else choose(obs))
            env.step(actions[-1])
        return [action for action in actions if action is not None]

    for seed in count():
        actions = play(seed, lambda obs: random.choice(np.flatnonzero(obs["action_mask"])))
        _, seconds = timed(play, seed, partial(next, iter(actions)))
        yield len(actions), seconds


def catanatron():
    for seed in count(1):
        yield timed(Catanatron().play, seed)


def pgx_env(name, batch):
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, rng = pgx.make(name), np.random.default_rng(0)
    batched = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def step(state, actions, seed):
        return batched(state, actions, jax.random.split(jax.random.key(seed), batch))

    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), batch))
    for seed in count(1):
        actions = any_legal(np.asarray(state.legal_action_mask), rng)
        start = process_time()
        state = jax.block_until_ready(step(state, actions, seed))
        yield batch, process_time() - start


def rate(subject, length):
    steps = seconds = 0
    while seconds < length:
        more_steps, more_seconds = next(subject)
        steps, seconds = steps + more_steps, seconds + more_seconds
    return steps / seconds


def serve_rates(args):
    """In the baseline's Python: a slice of its `rl.env` for each table that stdin names."""
    subjects = {table: single_env(**settings) for table, settings in TABLES.items()}
    for line in sys.stdin:
        print(rate(subjects[line.strip()], args.slice), flush=True)


def baseline_rate(child, table):
    print(table, file=child.stdin, flush=True)
    if not (line := child.stdout.readline()):
        sys.exit("The baseline failed. It needs the arena with its rl extra.")
    return float(line)


def slices(args, child):
    """By subject and table, a function that measures one slice."""
    found, measure = {}, partial(rate, length=args.slice)
    for table, settings in TABLES.items():
        found["`vector_env`", table] = partial(measure, vector_env(args.batch, **settings))
        found["`rl.env`", table] = partial(measure, single_env(**settings))
        if child:
            found["Baseline's `rl.env`", table] = partial(baseline_rate, child, table)
    for name in ("random", "greedy"):
        subject = vector_env(args.batch, players=2, opponents=[name])
        found[f"`vector_env` against `{name}`", "base game, 2 seats"] = partial(measure, subject)
    for table in ("base game, 2 seats", "Great Bazaar, 2 seats"):
        subject = against_a_policy(args.batch, **TABLES[table])
        found["`vector_env` against a policy", table] = partial(measure, subject)
    if find_spec("catanatron"):
        found["Catanatron", "4 seats, no observations"] = partial(measure, catanatron())
    for name in PGX_GAMES if find_spec("pgx") else ():
        found["Pgx", name] = partial(measure, pgx_env(name, args.batch))
    return found


def print_table(rates):
    """Ratios are taken round by round."""
    print(
        "| Environment | Game | Steps/s | Times self-play | Times the baseline | Times Catanatron |"
    )
    print("|---|---|---|---|---|---|")
    for (subject, table), ours in rates.items():
        baseline = rates.get(("Baseline's `rl.env`", table))
        peer = rates.get(("Catanatron", "4 seats, no observations"))
        self_play = rates.get(("`vector_env`", table)) if "against" in subject else None
        cells = [
            with_spread(ratios(ours, theirs), form) if theirs else ""
            for theirs, form in ((self_play, ".2f"), (baseline, ".1f"), (peer, ".1f"))
        ]
        print(f"| {subject} | {table} | {with_spread(ours, ',.0f')} | {' | '.join(cells)} |")


def add_arguments(parser):
    options.add_rounds(parser, 7)
    options.add_baseline(parser)
    parser.add_argument("--batch", type=int, default=256, help="games in a vector environment")
    parser.add_argument("--slice", type=float, default=0.25, help="seconds of CPU time")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)


def start_baseline(args):
    python = Path(args.baseline).absolute()
    command = [python, "-m", "benchmarks", "rl-speed", "--serve", "--slice", str(args.slice)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=REPOSITORY, **pipes)


def run(args):
    random.seed(0)
    if args.serve:
        serve_rates(args)
        return
    with on_one_core(), ExitStack() as stack:  # JAX would use every core
        child = args.baseline and stack.enter_context(start_baseline(args))
        measures, rates = slices(args, child), defaultdict(list)
        for measure in measures.values():
            measure()  # JAX compiles, and the games leave their openings
        for _ in range(args.rounds):
            for key, measure in measures.items():
                rates[key].append(measure())
    print(f"{build()}, batches of {args.batch}\n")
    print_table(rates)
