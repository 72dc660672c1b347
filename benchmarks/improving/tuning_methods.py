"""`arena tune` against other optimisers, on simulated bots with a known optimum.

Set OPENBLAS_NUM_THREADS=1. The methods `tpe` and `cma-es` need the `bench` extra.
"""

import math
from functools import cache, partial

import numpy as np

from arena.tune.confirmation import split_budget
from benchmarks.shared.simulated_bots import BOWL, RUGGED, WEAKEST_LINK, point_of, search_on

BOTS = {"bowl": BOWL, "rugged": RUGGED, "weakest link": WEAKEST_LINK}
GOAL = 0.9
FIRST_BUDGET = 250


def tune(bot, games, seeds):
    """It alone is charged for a test of its result, which takes a fifth of the games."""
    blocks, _ = split_budget(games // 2)
    return np.array([point_of(search_on(bot, blocks, seed).best) for seed in range(seeds)])


def spsa(bot, games, seeds, c_end=1 / 20, r_end=0.002):
    """Fishtest's rule, updated after every pair of games. All seeds run side by side."""
    rng, pairs = np.random.default_rng(0), games // 2
    alpha, gamma, offset = 0.602, 0.101, pairs / 10
    points = np.tile(bot.start, (seeds, 1))
    for pair in range(1, pairs + 1):
        c = c_end * (pairs / pair) ** gamma
        a = r_end * c_end**2 * ((offset + pairs) / (offset + pair)) ** alpha
        flips = np.where(rng.random(points.shape) < 0.5, -1, 1)
        wins = bot.wins((points + c * flips).clip(0, 1), (points - c * flips).clip(0, 1), 2, rng)
        points = (points + a / c * (2 * wins[:, None] - 2) * flips).clip(0, 1)
    return points


def local_regression(bot, games, seed, rounds=10, samples=1000, locality=3):
    """After CLOP: quadratic fits weigh down the weak points, and new ones follow the weights."""
    rng = np.random.default_rng(seed)
    each, batch = math.ceil(games / samples), min(games, samples) // rounds
    points, wins, fits = np.zeros((0, len(bot.start))), np.zeros(0), []
    chains = rng.random((batch, len(bot.start)))

    def log_weights(features):
        return np.min([np.zeros(len(features)), *(features @ fit for fit in fits)], axis=0)

    for _ in range(rounds):
        current = log_weights(quadratic(chains))
        for _ in range(40):  # Metropolis
            moved = 1 - abs(1 - abs(chains + rng.normal(0, 0.12, chains.shape)))
            proposed = log_weights(quadratic(moved))
            taken = np.log(rng.random(batch)) < proposed - current
            chains[taken], current[taken] = moved[taken], proposed[taken]
        points = np.vstack([points, chains])
        wins = np.append(wins, bot.wins(chains, bot.start, each, rng))
        features, weights, fits = quadratic(points), np.ones(len(points)), []
        while True:
            fit, _ = logistic_fit(features, weights * wins, weights * each)
            (mean,), variance = logistic_fit(features[:, :1], weights * wins, weights * each)
            fit[0] -= mean
            fits.append(fit / (locality * math.sqrt(variance)))
            before, weights = weights.sum(), np.exp(log_weights(features))
            if weights.sum() > 0.99 * before:
                break
    return np.average(points, axis=0, weights=weights)


def quadratic(points):
    terms = np.hstack([np.ones((len(points), 1)), 2 * points - 1])
    rows, columns = np.triu_indices(terms.shape[1])
    return terms[:, rows] * terms[:, columns]


def logistic_fit(features, wins, games):
    """The coefficients under a standard normal prior, and the variance of the first."""
    fit = np.zeros(features.shape[1])
    for _ in range(4):
        chances = 1 / (1 + np.exp(-features @ fit))
        precision = np.eye(len(fit)) + features.T * (games * chances * (1 - chances)) @ features
        fit += np.linalg.solve(precision, features.T @ (wins - games * chances) - fit)
    return fit, 1 / precision[0, 0]


def with_optuna(sampler, trials, bot, games, seed):
    """A trial plays the start. The answer is the mean of the best tenth, to even out luck."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    rng, names = np.random.default_rng(seed), [f"p{number}" for number in range(len(bot.start))]
    study = optuna.create_study(sampler=getattr(optuna.samplers, sampler)(seed=seed))
    study.enqueue_trial(dict(zip(names, bot.start.tolist(), strict=True)))

    def losses(trial):
        point = np.array([trial.suggest_float(name, 0, 1) for name in names])
        return bot.wins(bot.start, point, games // trials, rng)

    study.optimize(losses, n_trials=trials)
    best = sorted(study.trials, key=lambda trial: (trial.value, -trial.number))[: trials // 10]
    return np.mean([point_of(trial.params) for trial in best], axis=0)


def seed_by_seed(method):
    return lambda bot, games, seeds: np.array([method(bot, games, seed) for seed in range(seeds)])


METHODS = {
    "tune": tune,
    "spsa": spsa,
    "spsa-wide": partial(spsa, c_end=0.2, r_end=0.008),
    "clop": seed_by_seed(local_regression),
    "tpe": seed_by_seed(partial(with_optuna, "TPESampler", 100)),
    "cma-es": seed_by_seed(partial(with_optuna, "CmaEsSampler", 200)),
}
SEARCHED_FOR_THE_GOAL = ["tune", "spsa", "spsa-wide"]


@cache
def quartiles(method, bot, games, seeds):
    points = METHODS[method](BOTS[bot], games, seeds)
    return np.quantile(BOTS[bot].recovered(points), [0.25, 0.5, 0.75])


def games_needed(method, bot, seeds, most):
    """For the median run to reach the goal. The budget is doubled, and then interpolated."""
    games, before = FIRST_BUDGET, None
    while games <= most:
        median = quartiles(method, bot, games, seeds)[1]
        if median >= GOAL:
            back = 0 if before is None else (median - GOAL) / (median - before)
            return f"{round(games / 2**back, -1):,.0f}"
        games, before = 2 * games, median
    return f"over {most:,}"


def add_arguments(parser):
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--games", type=int, default=4000, help="the budget")
    parser.add_argument("--most-games", type=int, default=128_000, help="to reach the goal in")


def run(args):
    for method in args.methods:
        for bot in args.bots:
            low, median, high = quartiles(method, bot, args.games, args.seeds)
            line = (
                f"{method}, {bot}: {median:.0%} ({low:.0%} to {high:.0%}) in {args.games:,} games"
            )
            if method in SEARCHED_FOR_THE_GOAL:
                line += f"; {GOAL:.0%} in {games_needed(method, bot, args.seeds, args.most_games)}"
            print(line, flush=True)
