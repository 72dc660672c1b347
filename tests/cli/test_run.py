import pytest
from fake_executor import use_fake_executor
from league_project import Project, arena

from arena.league import warnings
from arena.store import Store


def test_with_no_file_the_demo_is_played(tmp_path, monkeypatch):
    use_fake_executor(monkeypatch)
    monkeypatch.chdir(tmp_path)
    shown = arena("run", "--jobs", 1).stdout
    assert all(bot in shown for bot in ("greedy", "careless", "reckless", "random"))
    with Store.open(tmp_path / "results/demo") as store:
        assert [len(game.seats) for game in store.results()] == [4] * 200


@pytest.mark.parametrize("compiled", [True, False])
def test_a_plain_python_engine_is_noted_once(tmp_path, monkeypatch, compiled):
    use_fake_executor(monkeypatch)
    monkeypatch.setattr(warnings, "COMPILED", compiled)
    monkeypatch.chdir(tmp_path)
    said = arena("run", "--jobs", 1).stderr
    assert said.count("the engine is not compiled") == said.count("headers") == (not compiled)


def test_a_misspelt_key_stops_the_run_before_anything_is_written(tmp_path):
    project = Project(tmp_path).write(clock={"mvoe": "1s"})
    assert 'unknown key "mvoe" in [clock]. Did you mean "move"?' in project.run(expect=2).stderr
    assert not project.out.exists()
