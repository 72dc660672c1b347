"""Every benchmark runs at a tiny size and gives its figures. No time is asserted."""

import os
import re
import shutil
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import pytest
from fake_executor import use_fake_executor
from league_project import arena

import benchmarks
from benchmarks.cli import BENCHMARKS, main, parse
from benchmarks.shared import commands
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts", "quick_compilers")]
PACKAGE = Path(benchmarks.__file__).parent
README = PACKAGE / "README.md"
NUMBER = r"[-+]?\d[\d,.]*"
SHORT = "--max-rounds 1 --jobs 1"
SPEED = "speed --rounds 1 --size 0.001 --max-rounds 1"

# A command, and lines of its output. `#` stands for a number, and `...` for any text.
CASES = {
    f"{SPEED} --only engine": ["decisions/s, base game | #", "C engine, The Great Bazaar | #"],
    f"{SPEED} --only requests --baseline {{python}}": ["one job | # ... | baseline #"],
    f"{SPEED} --only sandbox": ["starting four SDK bots, ms | #", "a move, µs | #"],
    f"{SPEED} --only runner": ["two jobs | # ... one job #", "game | # bytes", "bare typer #"],
    "long-league --games 4 --rounds 1": ["memory at 4 games | # MB", "Time a game ... # ms"],
    "leaderboard --games 4 --bots 4 --rounds 1": ["4 games, games rated: CPU time, s | #"],
    "large-field leaderboard --entrants 4 --rounds 1 --baseline {python}": [
        "games rated: peak, MB | # ... baseline #"
    ],
    "large-field first-games --entrants 4 --rounds 1": [
        "`plan`, 4 different bots: CPU time, s | #"
    ],
    "rl-speed --rounds 1 --batch 2 --slice 0.0001": [
        "`vector_env` | base game, 4 seats | #",
        "against a policy | base game, 2 seats | #",
    ],
    "soak --games 1 --jobs 1": ["# steps in", "0 games broke an invariant"],
    "c-agreement steps --steps 1 --variants 1 --optimise 0": ["# of # actions were taken"],
    "c-agreement requests --games 1 --variants 1 --optimise 0": ["1 games: ...#"],
    f"strength random python-starter --boards base --games 2 --move 60s {SHORT}": [
        "python-starter comes first in #% ± #% of 2 games against random, 0 faults"
    ],
    f"rounds greedy --boards bazaar --games 4 --move 60s {SHORT}": ["a median of 1 rounds"],
    "greedy-finishes --games 1 --variants 1 --jobs 1": ["worst variant finished 100%"],
    "expert calibration --games 1": ["the largest error is # points"],
    "expert retraining --games 4 --weights {weights}": ["score #% in 4 games: # Elo"],
    f"llm-mock --games 2 {SHORT}": ["2 games, # faults", "requests ... # ... #"],
    "llm-prompts --games 1 --max-rounds 1 --tokenizer {tokenizer}": ["rules #; the rest: median #"],
    f"kills --kills 1 --seed 31 --blocks 1 {SHORT}": ["same digests: True", "processes left: 0"],
    "false-timeouts --requests 2 --max-rounds 1 --move 60s": [
        "Unconfined: # requests ... 0 faults",
        "In the sandbox: # requests ... 0 faults",
    ],
    "cluster-speed --blocks 2 --workers 1 --think 0 --max-rounds 1": [
        "the digests agree",
        "the cluster reaches #%",
    ],
    "cluster-limit --blocks 2 --workers 1 --slots 4 --max-rounds 1": ["# blocks a second"],
    "adaptive --bots 5 --seeds 2 --tau 0.1": ["adaptive needs #% fewer blocks"],
    "improving-ladder --teams 5 --runs 2 --blocks 9 --seeds 1": ["elo misorders # of # pairs"],
    f"interval-coverage --blocks 3 --runs 2 --sizes 20 {SHORT}": ["20 ...#% ...#% ...#%"],
    "calibration --rungs 3 --blocks 1 --jobs 1": ["ratings: 0 # #", "margins: # # #", "14 games"],
    "rate coverage --runs 2 --precision 200": ["#% of 2 intervals hold the truth"],
    "rate forecast --bots random greedy:blunder=1 --precision 400 --games 2 --jobs 1": [
        "Root mean square over 1 pairs: # Elo"
    ],
    "slow-machine --slowed env --games 2 --max-rounds 1 --rounds 1": ["does #% of the work"],
    # The gate's two need games whose scores differ, so they cannot be much smaller.
    f"gate-errors --blunder 0.3 --players 3 --games 24 --runs 2 {SHORT}": ["no ... 8 ...#% ...#%"],
    "gate-levels --runs 2000 --levels 0.9 --players 2": ["2 ... 90% ... better ...#% ...#%"],
    "gate-savings --changes none --games 8 --runs 2 --max-rounds 8 --jobs 1": [
        "A fixed test takes # games",
        "rewrite ...#%",
    ],
    "tuning-methods --methods tune spsa clop --bots bowl --seeds 1 --games 250 --most-games 250": [
        f"{method}, bowl: #% (#% to #%) in 250 games" for method in ("tune", "spsa", "clop")
    ],
    "tuning-methods --methods tpe cma-es --bots bowl --seeds 1 --games 200": ["cma-es, bowl: #%"],
    f"tuning-starter --games 4 --before 2 --after 2 {SHORT}": ["Detuned: ...#... Tuned: ...#"],
    "tuning-false-gains --runs 1 --games 4 --simulated 2": ["# of 1 real runs claimed a gain"],
    "export --games 10 --max-rounds 1": [".jsonl, # games: # decisions", ".npz, # games: #"],
    "solve --games 1 --positions 1 --max-rounds 4": ["Bazaar: of 1 positions, greedy #, expert #"],
    f"review account --games 1 --bots 2 {SHORT}": ["install: 0 of # turns lose more"],
    f"review marks --games 2 --iterations 1 {SHORT}": ["# other turns: #% marked"],
    f"review luck --games 4 {SHORT}": ["both, # games: luck is # ± #", "of 0 of # turns"],
    f"review order --games 2 --bots 2 --samples 1 --sample-games 2 --resamples 1 {SHORT}": [
        "even_loss: #, #",
        "mean rank in 20 games: #% are in order",
    ],
    f"review copies --bots 2 --samples 1 --sample-games 2 {SHORT}": ["#% are in order"],
    f"review speed --games 1 --bots 2 {SHORT}": ["bazaar: a review takes # (# to #) s"],
    "teams teams --games 8 --leagues 1 --max-rounds 2": ["auctions: worth # Elo", "named in #%"],
    "teams honest --games 5 --leagues 1 --max-rounds 1": ["5 seats: 0 of 1 leagues"],
    "teams time --games 40 --entries 5": ["# ordered pairs", "5 entries, 40 games: # s"],
    "copies --entries 1 --cheats copies --blocks 1 --max-rounds 3": [
        "Found 2 of 2 cheats",
        "Honest pairs named: 0",
    ],
    "site-scale --games 8 --bots 4 --max-rounds 1": ["Build: # s", "Whole site: # MB"],
    "watch-scale --games 8 --bots 4 --max-rounds 1 --rounds 1": ["game: # s", "A new block: #"],
    "stats-scale {results} --games 4 --rounds 1": ["4 games of # actions", "CPU, s: #"],
}
PACKAGES = {"cma-es": ["optuna", "cmaes"], "llm-prompts": ["tokenizers"]}
PROGRAMS = {
    "sandbox": "bwrap",
    "false-timeouts": "bwrap",
    "tuning-starter": "g++",
    "watch-scale": "chromium",
}


@pytest.fixture(autouse=True)
def _arena_in_this_process(monkeypatch):
    """Starting Python for each of some eighty commands would take most of the time."""
    really_execute, start = commands.execute, commands.arena_command()

    def execute(command, env):
        if command[: len(start)] != start:
            return really_execute(command, env)
        began = time.perf_counter()
        result = arena(*command[len(start) :])
        seconds = time.perf_counter() - began
        return commands.Finished(result.exit_code, result.stdout, result.stderr, *[seconds] * 2, 1)

    monkeypatch.setattr(commands, "execute", execute)


def word_tokenizer(file):
    from tokenizers import Tokenizer, models

    Tokenizer(models.WordLevel({"?": 0}, unk_token="?")).save(str(file))
    return file


def filled_in(word, folder):
    inputs = {
        "{python}": lambda: sys.executable,
        "{weights}": lambda: files("arena_bots.weights") / "expert.bin",
        "{tokenizer}": lambda: word_tokenizer(folder / "tokenizer.json"),
        "{results}": lambda: write_league(folder, "abcd", [[played_game("abcd", max_rounds=2)]]),
    }
    return str(inputs[word]()) if word in inputs else word


@pytest.mark.parametrize("command", CASES)
def test_a_benchmark_gives_its_figures(command, tmp_path, capsys, monkeypatch):
    if "first-games" in command:  # It plays four sandboxed leagues, and reads none of their games.
        use_fake_executor(monkeypatch)
    if command.startswith("copies"):  # No entry wraps a bundled bot, and the searches are slow.
        monkeypatch.setattr("arena.audit.yardsticks.PLUGINS", ("greedy",))
        monkeypatch.setattr("arena.audit.yardsticks.STARTERS", ("starter",))
    for word in command.split():
        for package in PACKAGES.get(word, []):
            pytest.importorskip(package)
        if word in PROGRAMS and not shutil.which(PROGRAMS[word]):
            pytest.skip(f"needs {PROGRAMS[word]}")

    code = main([filled_in(word, tmp_path) for word in command.split()])

    output = capsys.readouterr().out
    assert code == 0, output
    for line in CASES[command]:
        pattern = re.escape(line).replace(r"\#", NUMBER).replace(r"\.\.\.", ".*")
        assert re.search(pattern, output), output


def test_every_benchmark_has_a_case_and_a_row_in_the_readme():
    assert {command.split()[0] for command in CASES} == set(BENCHMARKS)
    commands = re.findall(r"(?m)^(?:\| )?`([a-z][a-z-]*(?: [^`]*)?)`", README.read_text())
    assert set(BENCHMARKS) <= {command.split()[0] for command in commands}


def test_the_readmes_commands_have_valid_options():
    commands = re.findall(r"`([a-z-]+) ([^`]*--[^`]*)`", README.read_text())
    assert commands
    for name, arguments in commands:
        parse(name, arguments.split())


def test_the_install_benchmark_takes_a_revision():
    _, args = parse("speed", ["--install", "HEAD~1", "--rounds", "3"])
    assert (args.install, args.rounds) == ("HEAD~1", 3)


def test_no_argument_lists_the_benchmarks(capsys):
    assert main([]) == 0
    assert re.findall(r"(?m)^  (\S+)", capsys.readouterr().out) == list(BENCHMARKS)


def test_an_unknown_name_is_refused(capsys):
    assert main(["sped"]) == 2
    assert 'There is no benchmark "sped"' in capsys.readouterr().err


def test_a_failed_command_ends_the_benchmark_with_its_message(tmp_path):
    with pytest.raises(SystemExit, match=r"(?s)exited with 2.*missing\.toml"):
        commands.arena("run", tmp_path / "missing.toml")


def test_the_installed_arena_is_measured_and_not_the_source_beside_the_package(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "benchmarks")
    (tmp_path / "arena").mkdir()
    (tmp_path / "arena/__init__.py").write_text("raise SystemExit('the source was imported')")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    command = [sys.executable, "-m", "benchmarks", "soak", "--games", "1", "--jobs", "1"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "0 games broke an invariant" in done.stdout
