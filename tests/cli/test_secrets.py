"""What one bot wrote or was sent reaches no other entrant, by any command or format."""

import json
import re

import pytest
from in_process import invoke
from msgspec.structs import replace

from arena.protocol.records import Fault, Note
from arena.store import GameFacts
from benchmarks.shared.made_up_league import write_league
from benchmarks.shared.played_games import played_game

BOTS = ["ada", "bo"]


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    faults = [
        Fault(seat, "protocol", f"{bot}-secret answer", f"{bot}-secret", f"{bot}-secret hand", 5)
        for seat, bot in enumerate(BOTS)
    ]
    faults = [replace(fault, times_us=(900,), banks_ms=(70,), processor="Z80") for fault in faults]
    game = played_game(BOTS, max_rounds=3, faults=faults)
    movers = [seat for _, seat, _ in game.actions]
    game = replace(
        game,
        notes=tuple(
            Note(s, movers.index(s), f"{bot}-secret note <b>") for s, bot in enumerate(BOTS)
        ),
        logs=tuple(f"{bot}-secret log <b>" for bot in BOTS),
    )
    folder = tmp_path_factory.mktemp("league")
    return write_league(folder, BOTS, [[game]], game=GameFacts((2,), max_rounds=3))


@pytest.mark.parametrize(
    "command",
    [
        "games --faults --format jsonl",
        "games --format jsonl",
        "games --vs bo --lost --format jsonl",
        "replay 0",
        "replay 0 --round 1",
        "replay 0 --log 0",
    ],
)
def test_a_bots_author_sees_its_own_secrets_and_no_others(league, command):
    name, *options = command.split()
    shown = invoke(name, league, *options, "--bot", "ada").output
    assert "ada-secret" in shown
    assert "bo-secret" not in shown


def test_the_others_keys_stay_and_are_empty(league):
    game = json.loads(invoke("games", league, "--bot", "ada", "--format", "jsonl").stdout)
    blank = {"detail": "", "stderr": "", "request": ""}
    blank |= {"times_us": [], "banks_ms": [], "processor": ""}
    own, others = game["faults"]
    assert others == {"seat": 1, "kind": "protocol", "at": 5} | blank
    assert all(own[key] for key in blank)


@pytest.mark.parametrize("flag", ["--log", "--messages"])
def test_anothers_seat_is_refused(league, flag):
    assert "not that of" in invoke("replay", league, 0, flag, 1, "--bot", "ada", exit_code=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        "games",
        "verify",
        "stats",
        "stats --bot ada --vs bo --format json",
        *(f"leaderboard --format {style}" for style in ("table", "json", "csv", "md")),
    ],
)
def test_what_is_for_everyone_has_no_secret(league, command):
    name, *options = command.split()
    assert "-secret" not in invoke(name, league, *options).output


def test_side_tables_reach_a_site_only_by_its_flag(league, tmp_path):
    def published(*flags):
        invoke("site", league, "--out", tmp_path / "site", *flags)
        files = (file for file in tmp_path.rglob("*") if file.is_file())
        return {
            word for file in files for word in re.findall(r"\w+-secret[^<\n]*", file.read_text())
        }

    assert published() == set()
    kinds = ("note", "log")
    assert published("--publish-notes") == {
        f"{b}-secret {k} &lt;b&gt;" for b in BOTS for k in kinds
    }
