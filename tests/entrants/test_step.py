from types import SimpleNamespace

import pytest

from arena.entrants.step import Step
from arena.terminal.progress import Progress


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(second=0)
    for module in ("arena.terminal.progress", "arena.entrants.step"):
        monkeypatch.setattr(f"{module}.monotonic", lambda: clock.second)
    return clock


def test_a_quick_step_is_silent(clock, capsys):
    with Progress(step := Step("Building", 1)) as progress:
        step.begin("ada")
        clock.second = 1
        progress.advance()
        step.end("ada")
    assert capsys.readouterr().err == ""


def test_a_slow_bot_is_named_with_the_count_ever_more_rarely(clock, capsys):
    with Progress(step := Step("Building", 2)) as progress:
        step.begin("ada"), step.begin("bo"), step.end("ada")
        for clock.second in range(1, 51):
            progress.advance()
        step.end("bo")
    waits = [f'Building: 1/2 bots done, waiting for "bo" ({n} s)' for n in (3, 9, 21, 45)]
    assert capsys.readouterr().err.splitlines() == [*waits, "Building: 2/2 bots done in 50 s."]


@pytest.mark.slow
def test_a_run_names_slow_builds_and_starts_when_its_output_is_no_terminal(project, monkeypatch):
    monkeypatch.setattr("arena.terminal.progress.FIRST_LINE_SECONDS", 0)
    monkeypatch.setattr("arena.entrants.step.SLOW_SECONDS", 0)
    command = ["sh", "-c", 'sleep 0.6; exec "$0" -S bot.py', "{python}"]
    project.folder("slow", build=["sleep", "0.6"], command=command)
    stderr = project.write([{"path": "slow"}, "a"]).run().stderr
    for step in ("Building", "Starting"):
        assert any('"slow" (' in line for line in stderr.splitlines() if line.startswith(step))
        assert f"{step}: 2/2 bots done in" in stderr
