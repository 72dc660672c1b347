import io
import sys

import pytest
from msgspec.structs import replace

from arena.league.plan import LeaguePlan
from arena.protocol.records import BlockRecord
from arena.store import StoreWriter
from arena.terminal.progress import Progress
from benchmarks.shared.made_up_league import drawn_blocks, write_league

ELOS = {"[/x]ada": 400, "bo": 0}


class Terminal(io.StringIO):
    def isatty(self):
        return True


def watch(folder, stderr, blocks, monkeypatch):
    """Each block takes a second."""
    monkeypatch.setattr(sys, "stderr", stderr)
    with StoreWriter.open(write_league(folder, ELOS, [])) as store:
        store.describe(replace(store.league, blocks=blocks), store.entrants, store.stages)
        plan = LeaguePlan(store, [])
        monkeypatch.setattr("arena.terminal.progress.monotonic", lambda: plan.done)
        with Progress(plan) as progress:
            for number, games in enumerate(drawn_blocks(ELOS, blocks, players=2)):
                plan.keep(block := BlockRecord(number, "00", tuple(games)), store)
                plan.add(block)
                progress.advance()
    return stderr.getvalue()


@pytest.mark.parametrize("variable", ["CI", "FORCE_COLOR"])
def test_a_log_gets_a_few_plain_lines(tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    lines = watch(tmp_path, io.StringIO(), 50, monkeypatch).splitlines()
    assert len(lines) == 5
    assert lines[0] == "3/50 blocks, 6 games, about 47 s left"
    assert lines[-1].startswith("Played 100 games")
    assert "\x1b" not in "".join(lines)


def test_a_terminal_gets_live_standings(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    text = watch(tmp_path, Terminal(), 3, monkeypatch)
    assert "2/3 blocks, 4 games, about" in text
    assert "[/x]ada" in text
