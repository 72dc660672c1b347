"""Plays the plugin `llm` against an unruly mock endpoint, and compares their counts."""

from collections import Counter, defaultdict

from arena.store import Store
from benchmarks.shared import options
from benchmarks.shared.leagues import NO_HURRY, play_league
from benchmarks.shared.mock_endpoint import Unruly, serving


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=200)
    options.add_max_rounds(parser, 5)
    options.add_jobs(parser, 4)


def run(args):
    mock, counted = Unruly(), defaultdict(Counter)
    with serving(mock) as url:
        model = {"plugin": "llm", "options": {"base_url": url, "model": "llm"}}
        results = play_league(
            args.folder,
            [model, {"plugin": "greedy"}],
            args.jobs,
            seed=7,
            game={"max_rounds": args.max_rounds},
            clock=NO_HURRY,
            schedule={"blocks": args.games // 2},
        )
    with Store.open(results) as store:
        games, faults = store.game_count, sum(len(game.faults) for game in store.results())
        seats = [seat for game in store.results() for seat in game.seats]
        due = sum(seat.counters.get("fallbacks", 0) > seat.decisions / 10 for seat in seats)
        for seat in seats:
            counted[store.entrants[seat.entrant].name].update(seat.counters)
    print(f"{games} games, {faults} faults, of which {due} are for too many fallbacks")
    print(f"The mock's answers: {dict(mock.kinds)}")
    print(f"{'':14}{'bot':>12}{'mock':>12}")
    for name, amount in counted["llm"].items():
        print(f"{name:14}{amount:12,}{mock.counts['llm'][name]:12,}")
    return faults == due and counted["llm"] == mock.counts["llm"]
