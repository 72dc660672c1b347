import csv
import io
import itertools
import json

import fake_executor
import pytest
from in_process import invoke
from league_project import bot
from msgspec.structs import replace

from arena.errors import BrokenBotError
from arena.protocol.records import Fault
from arena.rating.scales import RUNGS, SCALES
from arena.site.bot_profiles import for_the_public
from arena.standings.updater import read_standings

ANCHORS = SCALES["base-2p-v1"].anchors
COARSE = ("--precision", 100)


@pytest.fixture(autouse=True)
def _in_the_project(project, monkeypatch):
    monkeypatch.chdir(project.root)
    project.folder("mine")


def rate(*arguments, exit_code=0):
    done = invoke("rate", *COARSE, *arguments, "--format", "json", exit_code=exit_code)
    return json.loads(done.stdout)


def grades(project, *flags, exit_code=0):
    done = invoke(
        "rate", "--league", project.file, *COARSE, *flags, "--format", "csv", exit_code=exit_code
    )
    return {row["name"]: row for row in csv.DictReader(io.StringIO(done.stdout.lstrip("\ufeff")))}


def course(project, strengths, **keys):
    tables = [bot(name, options={"elo": elo}) for name, elo in strengths.items()]
    return project.write(tables, **{"game": {"max_rounds": None}} | keys)


def with_faults(monkeypatch, is_faulty):
    rolled = fake_executor.rolled

    def faulting(job):
        block = rolled(job)
        games = [
            replace(
                game,
                faults=tuple(
                    Fault(seat, "crash", "it exited", "")
                    for seat, index in enumerate(seating)
                    if is_faulty(job.bots[index])
                ),
            )
            for game, seating in zip(block.games, job.seatings, strict=True)
        ]
        return replace(block, games=tuple(games))

    monkeypatch.setattr(fake_executor, "rolled", faulting)


def test_a_rating_has_its_scale_its_interval_and_the_rungs_on_either_side(dice):
    result = rate("mine:elo=1630", "--seed", 1)
    (grade,) = result["bots"]
    assert (result["scale"], grade["name"], grade["faults"]) == ("base-2p-v1", "mine", 0)
    assert grade["elo_low"] < 1630 < grade["elo_high"] <= grade["elo_low"] + 200
    assert ANCHORS[grade["rung_below"]].elo <= grade["elo"] < ANCHORS[grade["rung_above"]].elo
    assert grade["rung_above"] == grade["rung_below"] + 1


def test_the_clock_is_always_scaled(dice):
    assert rate("mine")["clock"]["speed"] == 1


@pytest.mark.parametrize(
    ("elo", "place"),
    [(-2000, "below the bottom rung, anchor:1 (0)"), (6000, f"above the top rung, anchor:{RUNGS}")],
)
def test_beyond_an_end_it_says_so(dice, elo, place):
    assert place in invoke("rate", f"mine:elo={elo}", "--seed", 1).stdout


def test_a_sweep_gives_only_a_bound(dice):
    worst, best = rate("mine:elo=-2000", "greedy:elo=6000", "--seed", 1)["bots"]
    assert (worst["elo_low"], worst["elo"], worst["elo_high"]) == (None, -200, -200)
    assert (best["elo_low"], best["elo_high"]) == (ANCHORS[RUNGS].elo + 200, None)


@pytest.mark.parametrize(("mark", "code"), [(1000, 0), (2000, 3)])
def test_the_pass_mark_sets_the_exit_code(dice, mark, code):
    (grade,) = rate("mine:elo=1500", "--at-least", mark, "--seed", 1, exit_code=code)["bots"]
    assert grade["passed"] is (code == 0)


def test_neither_the_workers_nor_an_interruption_change_a_rating(dice, monkeypatch):
    flags = ("mine:elo=900", "greedy:elo=2000", "--seed", 3)
    alone = rate(*flags, "--jobs", 1)["bots"]
    assert rate(*flags, "--jobs", 7)["bots"] == alone
    fake_executor.use_fake_executor(monkeypatch, interrupt_after=13)
    stopped = invoke("rate", *flags, *COARSE, "--out", "kept", "--jobs", 3, exit_code=130)
    assert "To continue, run" in stopped.stderr
    fake_executor.use_fake_executor(monkeypatch)
    assert rate(*flags[:2], "--out", "kept")["bots"] == alone


def test_a_finer_precision_adds_to_the_stored_games(dice):
    """In these games the slope is 1, as the leaderboard assumes."""
    (coarse,) = rate("mine:elo=900", "--out", "kept", "--seed", 2)["bots"]
    (fine,) = rate("mine:elo=900", "--out", "kept", "--precision", 60)["bots"]
    board = json.loads(invoke("leaderboard", "kept", "--format", "json").stdout)
    (row,) = (row for row in board["bots"] if row["name"] == "mine")
    assert coarse["games"] < fine["games"] == board["games"]
    assert (board["scale"], row["elo"]) == ("base-2p-v1", pytest.approx(fine["elo"], abs=2))


def test_a_changed_bot_gets_none_of_its_earlier_games(dice):
    rate("mine:elo=300", "--out", "kept", "--seed", 1)
    assert (
        rate("mine:elo=2000", "--out", "kept")["bots"] == rate("mine:elo=2000", "--seed", 1)["bots"]
    )


def test_an_anchor_may_be_rated_in_a_folder_where_it_was_an_opponent(dice):
    rate(f"mine:elo={ANCHORS[1].elo}", "--out", "kept", "--seed", 1)
    assert rate("anchor:1", "--out", "kept")["bots"] == rate("anchor:1", "--seed", 1)["bots"]


def test_a_grade_does_not_depend_on_the_others(dice, project):
    alone = grades(course(project, {"ada": 1200}), "--out", "alone")
    together = grades(course(project, {"bo": 400, "cy": 2500, "ada": 1200}))
    assert together["ada"] == alone["ada"]
    assert together["ada"]["scale"] == "base-4p-v1"
    assert int(together["bo"]["elo"]) < int(together["ada"]["elo"]) < int(together["cy"]["elo"])
    assert (project.root / "out-rate").is_dir()
    assert not project.out.exists()


def test_the_csv_has_every_line_of_the_roster(dice, project):
    project.folder("entries/ada", options={"elo": 1500})
    (project.root / "entries/bo").mkdir()
    (project.root / "roster.csv").write_text("id,name,entry\n1,=Åda,ada\n2,Bo,bo\n3,Cy,cy\n")
    project.write([{"path": "entries/*"}], roster="roster.csv", game={"max_rounds": None})
    rows = grades(project, "--at-least", 1000, exit_code=3)
    assert [(name, row["id"], row["status"], row["passed"]) for name, row in rows.items()] == [
        ("'=Åda", "1", "rated", "True"),
        ("Bo", "2", "excluded", "False"),
        ("Cy", "3", "absent", "False"),
    ]
    project.folder("entries/dee")
    refused = invoke("rate", "--league", project.file, exit_code=2)
    assert "matches no line" in refused.stderr
    assert grades(project, "--exclude-broken").keys() == rows.keys()


def test_the_folder_follows_the_hand_ins(dice, project):
    def statuses():
        board = json.loads(invoke("leaderboard", "out-rate", "--format", "json").stdout)
        rows = board["bots"] + board["unranked"]
        return {(row["version"], row["status"]) for row in rows if not row["anchor"]}

    first = grades(course(project, {"ada": 900, "bo": 500}))
    second = grades(course(project, {"ada": 300}))
    assert grades(course(project, {"ada": 900}))["ada"] == first["ada"]
    assert statuses() == {
        (first["ada"]["version"], "active"),
        (second["ada"]["version"], "replaced"),
        (first["bo"]["version"], "removed"),
    }


@pytest.mark.parametrize("folder", ["out", "out-rate"])
def test_a_disqualified_entry_gets_no_grade_even_in_a_new_version(dice, project, folder):
    course(project, {"ada": 900, "bo": 500}).run()
    grades(course(project, {"ada": 900, "bo": 500}))
    invoke("disqualify", folder, "bo", "--reason", "copied")
    rows = grades(course(project, {"ada": 900, "bo": 501}), "--at-least", 0, exit_code=3)
    assert [rows["bo"][key] for key in ("status", "elo", "reason")] == [
        "disqualified",
        "",
        "copied",
    ]
    assert rows["ada"]["passed"] == "True"


def test_two_courses_never_share_a_folder(dice, project):
    grades(course(project, {"ada": 900}))
    other = project.file.rename("other.toml")
    assert "holds the league of" in invoke("rate", "--league", other, exit_code=2).stderr


def test_each_version_has_its_own_deals_and_no_site_shows_the_seed(dice, project):
    result = rate("mine:elo=1", "mine:elo=2", "--out", "out")
    with project.store() as store:
        assert len({seed for _, seed in store.block_seeds()}) == store.block_count
        standings = read_standings(store)
    assert (standings.seed, for_the_public(standings).seed) == (result["seed"], None)
    assert (
        "another" in invoke("rate", "mine:elo=1", "--out", "out", "--seed", 1, exit_code=2).stderr
    )


def test_faults_are_counted_and_shown(dice, monkeypatch):
    with_faults(monkeypatch, lambda bot: not bot.anchor)
    done = invoke("rate", "mine", *COARSE, "--format", "json")
    (grade,) = json.loads(done.stdout)["bots"]
    assert grade["faults"] == grade["games"]
    assert "crash: it exited" in done.stderr


def test_faults_widen_the_interval_and_the_table_says_whose(dice, monkeypatch):
    turns = itertools.cycle([True, False, False])
    with_faults(monkeypatch, lambda bot: not bot.anchor and next(turns))
    shown = invoke("rate", "mine:elo=1630", "--precision", 200, "--seed", 1).stdout
    assert "Wider than ± 200, through erratic play or the anchors' errors: mine." in shown


def test_a_bot_below_the_scale_passes_no_mark(dice):
    (grade,) = rate("mine:elo=-2000", "--at-least", -500, "--seed", 1, exit_code=3)["bots"]
    assert (grade["elo"], grade["passed"]) == (-200, False)


def test_an_anchors_fault_is_no_win(dice, monkeypatch, project):
    with_faults(monkeypatch, lambda bot: bot.anchor)
    assert "An anchor faulted" in invoke("rate", "mine", "--out", "out", exit_code=1).stderr
    assert project.stored_blocks() == 0


def test_an_anchor_that_cannot_start_stops_only_the_bots_that_need_it(dice, monkeypatch):
    def handshake(bot, *_):
        if bot.anchor == RUNGS:
            raise BrokenBotError("no C library")

    monkeypatch.setattr("arena.entrants.preparation.handshake", handshake)
    assert rate("mine:elo=500", "--seed", 1)["bots"][0]["elo"] < 800
    assert "no C library" in invoke("rate", "mine:elo=6000", "--seed", 1, exit_code=5).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            "mine --players 3",
            "The nearest is base-4p-v1 (4 players, base game), which needs players",
        ),
        ("mine --expansions mocha,letters,kebab", "nearest is bazaar-2p-v1"),
        ("mine --expansions pegasus", "which needs expansions = []"),
        ("mine --precision nan", "--precision"),
        ("mine --at-least nan", "--at-least"),
        ("mine --league league.toml", "--config"),
        ("", "Give BOTs"),
        ("anchor:0", f"anchor:1 to anchor:{RUNGS}"),
        ("anchor:3:clock.move=1ms", "take no options"),
    ],
)
def test_bad_input_is_explained(project, flags, message):
    assert message in invoke("rate", *flags.split(), exit_code=2).stderr
    assert not (project.root / "results").exists()


@pytest.mark.slow
def test_a_real_bot_is_rated_alike_by_any_number_of_workers():
    flags = ("greedy:blunder=0.5", "--seed", 1, "--precision", 200, "--move", "60s")
    one, two = (rate(*flags, "--jobs", jobs, "--out", jobs)["bots"] for jobs in (1, 2))
    assert one == two
    assert one[0]["elo_low"] < ANCHORS[8].elo < one[0]["elo_high"]  # which blunders as often
    invoke("verify", 1)
