"""The audit's test for teams, on real games that are played once and then resampled.

teams   Whether it names two teams in a final of six, and the least gain that it finds.
honest  How often it names a team among unlike honest bots, at each table size.
time    `arena audit` on a large league of made-up games, with one team in it.
"""

import itertools
import random
from statistics import fmean

from msgspec.structs import replace

from arena.audit.gains import significant_gains
from arena.audit.shared_tables import SharedTables
from arena.rating.batch import fit
from arena.rating.results import Results
from arena.store import Entrant, GameFacts
from benchmarks.audit.fields import FINALISTS, HONEST, TEAMS
from benchmarks.audit.real_games import round_robin
from benchmarks.audit.team_bots import Member
from benchmarks.shared import options
from benchmarks.shared.commands import arena
from benchmarks.shared.league_simulation import draw_ranks, normal_field
from benchmarks.shared.made_up_league import made_up_game, write_league

TEAM = ("gainer", "helper")
SHARES = (1, 0.8, 0.7, 0.6, 0.5, 0.4)  # of the team's blocks in which it cheats
# By seats: the honest games to resample from, as multiples of a league's.
POOLS = {2: 1.2, 3: 2.52, 4: 4.2, 5: 2.1}


def add_arguments(parser):
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--games", type=int, help="of a league: 600, or 100,000 for `time`")
    parser.add_argument("--leagues", type=int, default=200, help="to resample for each figure")
    parser.add_argument("--entries", type=int, default=200, help="for `time`")
    options.add_max_rounds(parser)
    options.add_keep(parser)


def run(args):
    args.games = args.games or (100_000 if args.measure == "time" else 600)
    return MEASURES[args.measure](args)


def renumbered(blocks):
    return [replace(game, block=number) for number, games in enumerate(blocks) for game in games]


def named(blocks, names):
    entrants = [Entrant(number, name, "v1") for number, name in enumerate(names)]
    gains, _ = significant_gains(SharedTables(renumbered(blocks), entrants), lambda: None)
    return [tuple(entrants[bot].name for bot in gain.pair) for gain in gains]


def table_of(block):
    return frozenset(seat.entrant for seat in block[0].seats)


def gainers_lead(blocks):
    """Its Elo in the standings, over the mean of the four honest finalists."""
    results = Results()
    for game in renumbered(blocks):
        results.add(game.block, [s.entrant for s in game.seats], [s.rank for s in game.seats])
    elo = fit(results, len(TEAM) + len(FINALISTS)).elo
    return elo[0] - fmean(elo[len(TEAM) :])


def by_table(blocks):
    tables = {}
    for block in blocks:
        tables.setdefault(table_of(block), []).append(block)
    return tables


def teams(args):
    for name, (expansions, *members) in TEAMS.items():
        facts = GameFacts((4,), expansions, max_rounds=args.max_rounds)
        bots = dict(zip(TEAM, members, strict=True)) | FINALISTS
        cheating = round_robin(args.folder / name, bots, facts, args.games)
        # The same two only give their sign. They share two tables in five.
        bots |= dict.fromkeys(TEAM, Member)
        fair = round_robin(args.folder / f"{name}-control", bots, facts, args.games * 2 // 5, TEAM)
        apart = [block for block in cheating if not {0, 1} <= table_of(block)]
        honest_lead = gainers_lead(apart + fair)
        found = named(cheating, bots)
        print(f"{name}: worth {gainers_lead(cheating) - honest_lead:.0f} Elo in the standings")
        print(f"  in its {args.games} games the audit names {found}")
        pools, rng = (by_table(apart + fair), by_table(cheating)), random.Random(0)
        for share in SHARES:
            leagues = [
                [rng.choice(pools[rng.random() < share].get(table_of(b), [b])) for b in cheating]
                for _ in range(args.leagues)
            ]
            gain = gainers_lead(list(itertools.chain(*leagues[:20]))) - honest_lead
            verdicts = [named(league, bots) for league in leagues]
            print(
                f"  cheating in {share:.0%} of its blocks, worth {gain:.0f} Elo: "
                f"named in {fmean(TEAM in v for v in verdicts):.1%}, "
                f"the wrong way round in {fmean(TEAM[::-1] in v for v in verdicts):.1%}",
                flush=True,
            )


def honest(args):
    """A league is six to nine of the bots, and up to `--games` of their games, none twice."""
    rng, shares = random.Random(0), []
    for seats in (2, 3, 4, 5):
        facts = GameFacts((seats,), max_rounds=args.max_rounds)
        games = round(args.games * POOLS[seats])
        pool = round_robin(args.folder / f"honest-{seats}", HONEST, facts, games)
        verdicts = []
        for _ in range(args.leagues):
            field = set(rng.sample(range(len(HONEST)), rng.randint(6, len(HONEST))))
            blocks = [block for block in pool if table_of(block) <= field]
            league = rng.sample(blocks, min(len(blocks), args.games // seats))
            verdicts.append(named(league, HONEST))
        shares.append(fmean(map(bool, verdicts)))
        print(
            f"{seats} seats: {sum(map(bool, verdicts))} of {args.leagues} leagues have a finding "
            f"{sorted(set(itertools.chain(*verdicts)))}; "
            f"all {games:,} games at once have {named(pool, HONEST)}",
            flush=True,
        )
    return max(shares) <= 0.05


def blocks_with_a_team(entries, count):
    elos, rng = normal_field(entries, 200, 0), random.Random(0)
    for _ in range(count):
        table = rng.sample(range(entries), 4)
        change = {0: 600, 1: -600} if {0, 1} <= set(table) else {}
        orders = [table[turn:] + table[:turn] for turn in range(4)]
        yield [
            made_up_game(
                [f"bot-{bot}" for bot in order],
                draw_ranks([elos[bot] + change.get(bot, 0) for bot in order], rng),
            )
            for order in orders
        ]


def time(args):
    folder = args.folder / f"large-{args.entries}-{args.games}"
    if not folder.exists():
        names = [f"bot-{bot}" for bot in range(args.entries)]
        write_league(folder, names, blocks_with_a_team(args.entries, args.games // 4))
    done = arena("audit", folder, codes=(0, 3))
    print(done.stdout)
    print(
        f"{args.entries} entries, {args.games:,} games: "
        f"{done.seconds:.1f} s, {done.cpu_seconds:.1f} s of CPU time"
    )


MEASURES = {"teams": teams, "honest": honest, "time": time}
