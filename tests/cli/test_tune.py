import json
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import fake_executor
import pytest
from bot_folders import SHORT_GAMES, bot_folder
from fake_executor import rolled, use_fake_executor
from in_process import invoke
from league_project import wait_until
from msgspec.structs import replace

from arena.engine import COMPILED
from arena.errors import BadInputError
from arena.protocol.records import Fault, final_ranks
from arena.protocol.seeds import bot_seed
from arena.store import Store

pytestmark = pytest.mark.usefixtures("warm_starts")

WIDTH = ["--param", "width=0..100"]


def simulated(job):
    """The best width is 70, and one above `limit` times out."""
    bots = tuple(
        replace(bot, options={"elo": -0.15 * (bot.options.get("width", 70) - 70) ** 2})
        for bot in job.bots
    )
    record, games = rolled(replace(job, bots=bots)), []
    for game, seating in zip(record.games, job.seatings, strict=True):
        seated = enumerate(job.bots[bot].options for bot in seating)
        late = [seat for seat, its in seated if its.get("width", 0) > its.get("limit", 100)]
        ranks = final_ranks([seat.rank for seat in game.seats], late)
        seats = tuple(replace(s, rank=rank) for s, rank in zip(game.seats, ranks, strict=True))
        faults = tuple(Fault(seat, "timeout", "too slow", "\x1b[2J") for seat in late)
        games.append(replace(game, seats=seats, faults=faults))
    return replace(record, games=tuple(games))


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return bot_folder(tmp_path / "mybot", width=20)


@pytest.fixture
def simulation(bot, monkeypatch):
    use_fake_executor(monkeypatch)
    monkeypatch.setattr(fake_executor, "rolled", simulated)


def tune(*flags, bot="mybot", games=400, jobs=1):
    flags = [*flags, "--games", games, "--jobs", jobs, "--clock", "cpu", "--report", "best.json"]
    shown = invoke("tune", bot, "--seed", 0, *flags)
    return shown, json.loads(Path("best.json").read_text())


def stored(folder):
    with Store.open(folder) as store:
        return store.entrants, list(store.results())


@pytest.mark.parametrize("flags", [[], ["--against", "greedy"], ["--players", 4]])
def test_it_finds_the_best_value_and_proves_it(simulation, flags):
    shown, report = tune(*WIDTH, *flags, games=800)
    assert report["options"]["width"] == pytest.approx(70, abs=10)
    assert (report["outcome"], report["start"]["width"]) == ("better", 20)
    assert (report["games"], report["confirming_games"]) == (800, 160)
    assert report["gain"]["low"] > 150
    assert shown.stdout.startswith("BETTER")


def test_the_tuned_bot_imports_its_own_code_as_in_a_match(bot, monkeypatch):
    paths = set()

    def recorded(job):
        paths.update(spec.environment["PYTHONPATH"] for spec in job.bots)
        return simulated(job)

    use_fake_executor(monkeypatch)
    monkeypatch.setattr(fake_executor, "rolled", recorded)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (bot / "bot.toml").write_text('command = ["{python}", "-m", "bot"]')
    tune(*WIDTH, games=40)
    assert paths == {"."}


def test_the_last_line_is_all_the_options_as_toml(simulation):
    odd = r'''mybot:a.b=[1.5, {x = true}],text="é\"\u001b\u009b"'''
    shown, report = tune(*WIDTH, "--param", "rate=0.001..1:log", bot=odd, games=40)
    line = shown.stdout.splitlines()[-1]
    assert line.isprintable()
    assert tomllib.loads(line) == {"options": report["options"]}
    assert list(report["options"]) == ["fixed_route", "width", "a.b", "text", "rate"]
    assert "starts from the middle, 0.0316" in shown.stderr


def test_it_says_when_it_found_no_gain(simulation):
    shown, report = tune("--param", "idle=0.0..1.0")
    assert shown.stdout.startswith("NO GAIN FOUND")
    assert (report["outcome"], report["effects"][0]["is_clear"]) == ("unproven", False)


def test_the_test_is_of_the_tuned_options_on_deals_of_its_own(simulation, tmp_path):
    _, report = tune(*WIDTH, games=100)
    with Store.open(tmp_path / "results/tune-mybot") as store:
        options = {entrant.name: entrant.options for entrant in store.entrants}
        blocks = list(store.block_records())
    assert (options["tuned"], options["start"]) == (report["options"], report["start"])
    assert len({block.seed for block in blocks}) == 50
    tables = [{seat.bot for seat in block.games[0].seats} for block in blocks]
    assert [table == {"tuned", "start"} for table in tables] == [False] * 40 + [True] * 10


def test_the_final_match_is_against_the_bot_as_it_was_given(simulation, tmp_path):
    """Its own width, 70, is the best. The search starts from 200, and cannot get below 100."""
    bot_folder(tmp_path / "mybot")
    shown, report = tune("--param", "width=100..300", bot="mybot:limit=300", games=200)
    assert (report["start"]["width"], report["outcome"]) == (200, "worse")
    assert "Keep mybot with width unset." in shown.stdout
    options = {bot.name: bot.options for bot in stored(Path(report["folder"]))[0]}
    assert options["start"] == report["baseline"] == {"fixed_route": True, "limit": 300}


@pytest.mark.skipif(not COMPILED, reason="its games take a minute on the pure build")
@pytest.mark.slow
def test_a_badly_priced_bot_gains_strength_in_real_games(bot):
    flags = ["--param", "lira=100..900", "--move", "5s"]
    _, report = tune(*flags, bot="greedy:lira=800", games=120)
    assert report["outcome"] == "better"
    assert report["options"]["lira"] < 400


@pytest.mark.slow
def test_an_option_that_the_bot_refuses_stops_it_before_any_game(bot):
    refusal = invoke("tune", "greedy", "--param", "lria=0..8", exit_code=5).stderr
    assert 'The bot "greedy with lria=4"' in refusal


@pytest.mark.slow
def test_a_bot_that_is_broken_as_given_is_called_by_its_own_name(bot):
    refusal = invoke("tune", "greedy:lria=4", "--param", "lria=0..8", exit_code=5).stderr
    assert 'The bot "greedy' in refusal
    assert '"start"' not in refusal


def test_a_value_that_faults_is_avoided_and_reported(simulation):
    shown, report = tune(*WIDTH, bot="mybot:limit=50", games=800)
    assert 30 < report["options"]["width"] <= 50
    assert min(faulty["values"]["width"] for faulty in report["faults"]) == 51
    assert "(timeout), each counted as a loss" in shown.stdout
    assert "The bot faulted with width=51.." in shown.stdout
    assert "\x1b" not in shown.stdout


def test_workers_and_interruptions_change_nothing(simulation, tmp_path, monkeypatch):
    _, alone = tune(*WIDTH, "--out", "alone", games=200)
    for blocks in (7, 40, 40):
        use_fake_executor(monkeypatch, interrupt_after=blocks)
        flags = ["--games", 200, "--seed", 0, "--jobs", 3, "--clock", "cpu", "--out", "broken"]
        assert "To continue" in invoke("tune", "mybot", *WIDTH, *flags, exit_code=130).stderr
    use_fake_executor(monkeypatch)
    for _ in ("the rest", "nothing"):
        _, report = tune(*WIDTH, "--out", "broken", games=200, jobs=16)
        assert report == alone | {"folder": "broken"}
    assert stored(tmp_path / "broken") == stored(tmp_path / "alone")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mybot:width=21 --param width=0..100 --games 20", 'the bot "start" has changed'),
        ("mybot --param width=0..99 --games 20", "--param was"),
        ("mybot --param width=0..100 --games 40", "--games made"),
        ("mybot --param width=0..100 --games 20 --seed 1", "the seed"),
        ("mybot --param width=0..100 --games 40 --against greedy", 'now "start", "greedy"'),
    ],
)
def test_a_folder_continues_only_the_same_run(simulation, words, cause):
    tune(*WIDTH, "--out", "out", games=20)
    flags = [*words.split(), "--clock", "cpu", "--out", "out"]
    assert cause in invoke("tune", *flags, exit_code=2).stderr


def test_games_that_another_method_chose_are_refused(simulation, monkeypatch):
    tune(*WIDTH, "--out", "out", games=20)
    monkeypatch.setattr("arena.tune.optimiser.FIRST_WIDTH", 0.1)
    flags = [*WIDTH, "--games", 20, "--clock", "cpu", "--out", "out"]
    assert "tried other values" in invoke("tune", "mybot", *flags, exit_code=2).stderr


def test_a_bad_report_path_stops_it_before_any_game(simulation, tmp_path):
    assert ".json" in invoke("tune", "mybot", *WIDTH, "--report", "a.txt", exit_code=2).stderr
    assert not (tmp_path / "results").exists()


def test_it_plots_each_parameter(simulation, tmp_path):
    tune(*WIDTH, "--param", "rate=0.01..1:log", "--report", "plots/a.svg", games=40)
    plot = (tmp_path / "plots/a.svg").read_text()
    assert all(f"<!-- {label} -->" in plot for label in ("width", "rate", "tuned"))


def blocks_in(folder):
    try:
        with Store.open(folder) as store:
            return store.block_count
    except BadInputError:
        return 0


@pytest.mark.slow
def test_real_games_give_the_same_result_after_a_kill(bot, tmp_path):
    (tmp_path / "short.toml").write_text(SHORT_GAMES)
    (holds := tmp_path / "holds").mkdir()
    name = f"mybot:fixed_route=false,salt=0,never_starts=0,holds={holds}"
    flags = ["--param", "salt=0..1000", "--param", "never_starts=0..1", "--config", "short.toml"]
    _, whole = tune(*flags, "--out", "whole", bot=name, games=40)
    assert {faulty["first_fault"]["kind"] for faulty in whole["faults"]} == {"startup"}
    words = [
        "tune",
        name,
        *flags,
        "--games",
        "40",
        "--seed",
        "0",
        "--clock",
        "cpu",
        "--out",
        "killed",
    ]
    with Store.open(tmp_path / "whole") as store:
        for _, seed in list(store.block_seeds())[3:]:  # so that it cannot end before the kill
            (holds / str(bot_seed(seed, 0))).touch()
    with subprocess.Popen([sys.executable, "-m", "arena", *words]) as run:
        wait_until(lambda: blocks_in(tmp_path / "killed") >= 3)
        run.kill()
    assert run.returncode == -signal.SIGKILL
    for hold in holds.iterdir():
        hold.unlink()
    _, continued = tune(*flags, "--out", "killed", bot=name, games=40, jobs=2)
    assert continued == whole | {"folder": "killed"}
    digests = [[game.digest for game in stored(tmp_path / out)[1]] for out in ("whole", "killed")]
    assert digests[0] == digests[1]


def test_trials_crowd_neither_the_standings_nor_the_stats(simulation):
    _, report = tune(*WIDTH, games=60)
    table = invoke("leaderboard", report["folder"]).stdout
    listed = invoke("leaderboard", report["folder"], "--format", "csv").stdout
    assert "trial-" not in table
    assert f"{listed.count(',trial-')} bots" in table
    assert "a trial of the search" in table
    stats = json.loads(invoke("stats", report["folder"], "--format", "json").stdout)
    assert [bot["name"] for bot in stats["bots"]] == ["start", "tuned"]
