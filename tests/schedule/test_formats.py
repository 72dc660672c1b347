import itertools
import random
from collections import Counter

import pytest

from arena.errors import BadInputError
from arena.schedule.formats import format_named, tables
from arena.schedule.seating import rotations
from arena.store import Stage
from benchmarks.shared.league_simulation import Simulation, normal_field

FORMATS = ["round-robin", "gauntlet", "sampled", "adaptive"]


def pass_length(stage):
    return format_named(stage.format).pass_length(stage)


def played(format_, bots, players, blocks=None, owners=None):
    simulation = Simulation(normal_field(bots, 150, 0), format_, players, owners=owners)
    simulation.play(blocks or pass_length(simulation.stage))
    return [tuple(sorted(table)) for table in simulation.tables]


def counts(tables):
    return Counter(itertools.chain.from_iterable(tables))


def test_a_round_robin_pass_has_every_table_of_every_size_once():
    every = [table for size in (2, 4) for table in itertools.combinations(range(6), size)]
    assert sorted(played("round-robin", 6, [2, 4])) == sorted(every)


def test_a_gauntlet_has_its_challenger_at_every_table():
    assert sorted(played("gauntlet", 4, 3)) == [(0, 1, 2), (0, 1, 3), (0, 2, 3)]


def test_with_fewer_bots_than_seats_all_sit_equally_often():
    assert played("round-robin", 2, 4) == [(0, 0, 1, 1)]
    assert sorted(played("round-robin", 3, 4)) == [(0, 0, 1, 2), (0, 1, 1, 2), (0, 1, 2, 2)]
    assert played("gauntlet", 2, 4) == [(0, 1, 1, 1)]
    for format_ in ("sampled", "adaptive"):
        assert counts(played(format_, 3, 4, blocks=6)) == {0: 8, 1: 8, 2: 8}


@pytest.mark.parametrize("format_", ["sampled", "adaptive"])
def test_table_sizes_take_turns(format_):
    assert list(map(len, played(format_, 4, [2, 3, 5], blocks=6))) == [2, 3, 5, 2, 3, 5]


@pytest.mark.parametrize(("bots", "players"), [(60, 4), (7, 4), (11, 5), (9, 2), (13, [2, 3, 5])])
def test_sampled_block_counts_never_differ_by_more_than_one(bots, players):
    so_far = Counter(dict.fromkeys(range(bots), 0))
    for table in played("sampled", bots, players, blocks=120):
        assert len(set(table)) == len(table)
        so_far.update(table)
        assert max(so_far.values()) - min(so_far.values()) <= 1


def test_sampled_pairs_meet_about_equally_often():
    tables = played("sampled", 60, 4, blocks=885)  # 3 meetings for each of the 1,770 pairs
    met = counts(itertools.combinations(table, 2) for table in tables)
    assert len(met) == 1770
    assert max(met.values()) <= 5  # at random, some would not meet and some would meet 10 times
    assert sum(2 <= times <= 4 for times in met.values()) > 0.97 * 1770


@pytest.mark.parametrize("format_", ["round-robin", "sampled", "adaptive"])
@pytest.mark.parametrize(
    "owned", [[2, 2, 2, 2], [3, 3, 3, 2, 1, 1], [3, 3, 3, 3, 2], [2] + [1] * 7]
)
def test_entries_of_one_owner_do_not_meet(format_, owned):
    owners = [f"owner {number}" for number, entries in enumerate(owned) for _ in range(entries)]
    random.Random(0).shuffle(owners)
    tables = played(format_, len(owners), 4, 100, owners)
    assert all(len({owners[bot] for bot in table}) == 4 for table in tables)
    assert len(counts(tables)) == len(owners)


@pytest.mark.parametrize("format_", FORMATS)
def test_too_few_owners_for_a_table_does_not_stop_a_league(format_):
    tables = played(format_, 6, 4, 20, ["a", "a", "a", "b", "b", "b"])
    assert all(len(set(table)) == 4 for table in tables)
    assert len(counts(tables)) == 6


@pytest.mark.parametrize("format_", FORMATS)
def test_a_schedule_can_be_picked_up_at_any_block(format_):
    unbroken, broken = (Simulation(normal_field(9, 150, 0), format_, 3) for _ in range(2))
    unbroken.play(40)
    for blocks in (1, 4, 1, 7, 13, 14):
        broken.play(blocks)
        broken.resume()
    assert broken.tables == unbroken.tables


def test_adaptive_spends_its_games_on_a_close_race_and_forgets_nobody():
    simulation = Simulation([0, 10, 20, 30, -900, -600, 600, 900], "adaptive", 2)
    simulation.play(400)
    late = counts(simulation.tables[200:])
    assert sum(late[bot] for bot in range(4)) > 2 * sum(late[bot] for bot in range(4, 8))
    assert len(late) == 8


def test_each_block_rotates_an_order_of_its_own():
    orders = set()
    for block in range(60):
        seatings = rotations(str(block), "abcd")
        assert all(sorted(seat) == list("abcd") for seat in zip(*seatings, strict=True))
        orders.add(min(seatings))
    assert len(orders) == 6  # every cyclic order of four


def test_an_unknown_format_is_refused():
    stage = Stage(0, "1", "swiss", (2,), (0, 1, 2), (None, None, None))
    with pytest.raises(BadInputError, match='no schedule format "swiss"'):
        tables(stage, "seed", None, 0)
