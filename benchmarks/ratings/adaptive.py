"""Adaptive against sampled: the blocks that each needs to put simulated bots in their true order.

Strengths are drawn from a normal distribution, and each game's ranks from the Plackett-Luce model.
Both schedules get the same fields, and are judged by the ratings that a leaderboard shows.
"""

import statistics

from benchmarks.shared.league_simulation import Simulation, normal_field

FORMATS = ("sampled", "adaptive")


def blocks_needed(simulation, rating, tau, step):
    """The first block, looking every `step`, at which Kendall's tau is reached."""
    while simulation.kendall_tau(rating) < tau:
        simulation.play(step)
    return simulation.block_count


def add_arguments(parser):
    parser.add_argument("--bots", type=int, default=40)
    parser.add_argument("--deviation", type=float, default=150, help="in Elo")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tau", type=float, default=0.9)
    parser.add_argument("--step", type=int, default=5, help="blocks between looks at the ranking")
    parser.add_argument("--rating", choices=["trueskill", "batch"], default="trueskill")


def run(args):
    means = {}
    for format_ in FORMATS:
        needed = []
        for seed in range(args.first_seed, args.first_seed + args.seeds):
            field = normal_field(args.bots, args.deviation, seed)
            simulation = Simulation(field, format_, args.players, seed)
            simulation.play(args.step)
            needed.append(blocks_needed(simulation, args.rating, args.tau, args.step))
        means[format_] = statistics.mean(needed)
        error = statistics.stdev(needed) / len(needed) ** 0.5
        print(f"{format_:>8}: {means[format_]:.0f} blocks (standard error {error:.0f})")
    saving = 1 - means["adaptive"] / means["sampled"]
    print(f"adaptive needs {saving:.0%} fewer blocks")
