import itertools
import json
import random
import re
from collections import Counter

import pytest
from fake_executor import rolled
from in_process import invoke
from msgspec.structs import replace

from arena.audit.payments import payments
from arena.audit.teams import audit_teams
from arena.engine import Game
from arena.engine.constants import AUCTION_HOUSE
from arena.protocol.records import BlockRecord
from arena.protocol.seeds import deal_seed
from arena.store import GameFacts, Store, StoreWriter
from benchmarks.shared.league_simulation import draw_ranks
from benchmarks.shared.made_up_league import crash, made_up_game, write_league
from benchmarks.shared.played_games import record_of

SIX = "abcdef"


def level(bot, table):
    return 0


def company(**changes):
    """`ab=100` makes a stronger by 100 Elo where b is at the table."""
    return lambda bot, table: sum(changes.get(bot[0] + other[0], 0) for other in set(table))


def blocks(tables, count, elo=level, faulty=lambda bot, table: False, alike=False):
    """With `alike`, the deal decides all: a block's games have one finishing order."""
    rng = random.Random(1)
    for table in itertools.islice(itertools.cycle(tables), count):
        games = []
        for turn in range(len(table)):
            if not (alike and turn):
                drawn = draw_ranks([elo(bot, table) for bot in table], rng)
            bots, ranks = [*table[turn:], *table[:turn]], drawn[turn:] + drawn[:turn]
            faults = [crash(seat) for seat, bot in enumerate(bots) if faulty(bot, table)]
            for fault in faults:
                ranks[fault.seat] = len(table) + 1
            games.append(
                made_up_game(bots, [1 + sum(r < own for r in ranks) for own in ranks], faults)
            )
        yield games


def every_table(bots=SIX, seats=4):
    return list(itertools.combinations(bots, seats))


@pytest.fixture
def audit(tmp_path):
    def audit(played, bots=SIX, players=(4,), change=lambda entrant: entrant):
        with StoreWriter.open(write_league(tmp_path, bots, played, game=GameFacts(players))) as db:
            db.describe(db.league, [change(entrant) for entrant in db.entrants])
            return audit_teams(db)

    return audit


def named(audit):
    return sorted("".join(finding.bots) for finding in audit.findings)


@pytest.mark.parametrize(
    ("changes", "teams"),
    [
        ({}, []),
        ({"ab": 200}, ["ab"]),
        ({"ba": 200, "ab": -400}, ["ba"]),
        ({"ba": -900}, ["ab"]),  # b only gives way, which also flatters whoever meets both
        ({"ab": 400, "ba": 400}, ["ab", "ba"]),
        ({"ab": 250, "ac": 250}, ["ab", "ac"]),
        ({"ab": 250, "cd": 250, "dc": -500}, ["ab", "cd"]),
        ({"ab": -200, "ba": -200}, []),  # two that get in each other's way
    ],
)
def test_it_names_the_bot_that_gains_and_then_its_helper(audit, changes, teams):
    assert named(audit(blocks(every_table(), 150, company(**changes)))) == teams


@pytest.mark.parametrize(("bots", "seats"), [("abcd", 3), ("abcde", 4), (SIX, 3), (SIX, 5)])
def test_it_finds_a_team_in_a_small_field(audit, bots, seats):
    played = blocks(every_table(bots, seats), 150, company(ab=300, ba=-300))
    assert named(audit(played, bots, (seats,))) == ["ab"]


def test_the_evidence_measures_the_gain(audit):
    found = audit(blocks(every_table(), 300, company(ab=191, ba=-300)))
    (finding,) = found.findings
    figures = finding.figures
    assert figures["elo_low"] < 191 + 300 / 3 < figures["elo_high"]
    assert figures["helper_elo"] == pytest.approx(-300, abs=60)
    assert figures["shared_games"] == 300 * 4 * 6 / 15
    # 191 Elo are odds of 3 to 1, and 491 of 17 to 1.
    assert figures["score"] == pytest.approx((0.75 + 0.75 + 17 / 18) / 3, abs=0.03)
    assert figures["expected_score"] == pytest.approx(0.5, abs=0.05)
    assert found.tested == ("30 ordered pairs for teams, in 1,200 games.",)


def test_the_games_of_a_block_count_as_one_where_the_deal_decides(audit):
    bots = "abcdefghijkl"
    tables = random.Random(0).sample(every_table(bots, 5), 60)
    assert named(audit(blocks(tables, 60, alike=True), bots, (5,))) == []


def test_a_bot_that_crashes_in_anothers_company_is_not_its_helper(audit):
    played = blocks(every_table(), 300, faulty=lambda bot, table: bot == "b" and "a" in table)
    assert named(audit(played)) == []


def test_a_helper_cannot_hide_its_games_by_crashing(audit):
    played = blocks(every_table(), 150, company(ab=250), lambda bot, table: bot == "b")
    assert named(audit(played)) == ["ab"]


def test_a_better_version_that_arrives_with_a_newcomer_owes_it_nothing(audit):
    early, late = every_table(["a@1", *"cdef"]), every_table(["a@2", *"bcdef"])
    played = blocks(early * 20 + late * 7, 205, lambda bot, table: 500 * (bot == "a@2"))
    assert named(audit(played, ["a@1", "a@2", *"bcdef"])) == []


def test_a_helper_cannot_hide_by_changing_its_version(audit):
    helpers = [f"b@{version}" for version in range(30)]
    tables = [table for b in helpers for table in every_table(["a", b, *"cdef"])[::2]]
    played = blocks(tables + every_table("acdef") * 4, 260, company(ab=250))
    assert named(audit(played, ["a", *helpers, *"cdef"])) == ["ab"]


def test_being_better_at_a_full_table_is_no_team(audit):
    tables = every_table(seats=3) + every_table(seats=5) * 4
    played = blocks(tables, 300, lambda bot, table: 600 * (bot == "a" and len(table) == 5))
    assert named(audit(played, players=(3, 5))) == []


def test_a_gauntlets_challenger_can_be_helped(audit):
    tables = [("a", *others) for others in every_table("bcdef", 3)]
    assert named(audit(blocks(tables, 150, company(ab=200)))) == ["ab"]


def test_a_bot_may_take_several_seats(audit):
    tables = [(*table, table[seat]) for table in every_table(seats=3) for seat in range(3)]
    assert named(audit(blocks(tables, 180, company(ab=300)))) == ["ab"]


def test_a_reference_bot_is_in_no_team(audit):
    played = blocks(every_table(), 150, company(ab=300, cd=300))
    found = audit(played, change=lambda entrant: replace(entrant, reference=entrant.name == "b"))
    assert named(found) == ["cd"]


def test_a_shared_owner_is_part_of_the_evidence(audit):
    played = blocks(every_table(), 90, company(ab=400))
    (finding,) = audit(played, change=lambda entrant: replace(entrant, owner="x")).findings
    assert finding.evidence[-1] == "They have the same owner."


@pytest.mark.parametrize(
    ("bots", "seats", "count", "reason"),
    [
        ("abc", 2, 150, "three bots at a table"),
        ("abcd", 4, 50, "both with and without"),
        (SIX, 4, 3, "both with and without"),
        (SIX, 4, 0, "both with and without"),
    ],
)
def test_it_says_when_the_games_cannot_show_a_team(audit, bots, seats, count, reason):
    rock_paper_scissors = company(ab=400, bc=400, ca=400)
    found = audit(blocks(every_table(bots, seats), count, rock_paper_scissors), bots, (seats,))
    assert not found.findings
    assert not found.tested
    assert reason in found.skipped[0].reason


def test_payments_are_fees_and_the_bids_that_win_anothers_auction(tmp_path):
    game = Game(3, ["letters"], max_rounds=1)
    deals = ((str(n), game.new_state(deal_seed(str(n)), events=True)) for n in itertools.count())
    move = f"move {AUCTION_HOUSE}"
    seed, state = next(d for d in deals if game.action_from_name(move) in d[1].legal_actions())
    arrive = [move, "leave assistant"]
    # The seats begin with 2, 3 and 4 Lira.
    script = [*arrive, "hold auction", "gain red", "bid 1", "pass", "bid 2", "pass", "end turn"]
    script += [*arrive, "pay fee", "end turn", move, "end turn"]
    for name in script:
        state.apply(game.action_from_name(name))
        while len(legal := state.legal_actions()) == 1 and "double" in game.action_name(legal[0]):
            state.apply(legal[0])
    with StoreWriter.open(write_league(tmp_path, "abc", [])) as store:
        store.add_block(BlockRecord(0, seed, (record_of(state, "abc"),)))
        assert payments(store.game(0)) == Counter({(2, 0): 2, (1, 0): 2})


def test_a_run_ends_by_naming_a_team_and_still_exits_with_0(project, fake_executor, monkeypatch):
    def helped(job):
        table = {bot.name for bot in job.bots}
        bots = [replace(b, options={"elo": company(ab=500)(b.name, table)}) for b in job.bots]
        return rolled(replace(job, bots=tuple(bots)))

    monkeypatch.setattr("fake_executor.rolled", helped)
    *_, warning, advice = project.write(SIX, schedule={"blocks": 60}).run().stderr.splitlines()
    assert re.match(r"Warning: a possible team. a gains .* when b is at the table", warning)
    assert advice.endswith(f"arena audit {project.out}")


def test_the_command_exits_with_3_and_says_what_it_skipped(tmp_path):
    write_league(tmp_path, SIX, blocks(every_table(), 90, company(ab=400)))
    data = json.loads(invoke("audit", tmp_path, "--format", "json", exit_code=3).stdout)
    (finding,) = data["findings"]
    assert (finding["kind"], finding["bots"]) == ("team", ["a", "b"])
    assert [each["kinds"] for each in data["skipped"]] == [["copy", "bundled"]]
    with Store.open(tmp_path) as store:
        for number in finding["games"]:
            ranks = {seat.bot: seat.rank for seat in store.record(number).seats}
            assert ranks["a"] == 1
            assert "b" in ranks


def test_an_honest_league_exits_with_0(tmp_path):
    write_league(tmp_path, SIX, blocks(every_table(), 45))
    assert invoke("audit", tmp_path).stdout.endswith("No findings.\n")


def test_a_team_is_named_for_as_long_as_its_games_count(tmp_path):
    for folder, flags in ((tmp_path / "out", []), (tmp_path / "kept", ["--keep-games"])):
        write_league(folder, SIX, blocks(every_table(), 90, company(ab=400)))
        invoke("disqualify", folder, "b", "--reason", "a feeder", *flags)
    assert invoke("audit", tmp_path / "out").stdout.endswith("No findings.\n")
    kept = invoke("audit", tmp_path / "kept", exit_code=3).stdout
    assert "b is disqualified, but these games still count." in kept
