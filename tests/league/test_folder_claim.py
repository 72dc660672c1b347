import pytest
from league_project import Project, arena

pytestmark = pytest.mark.usefixtures("fake_executor")


@pytest.fixture
def courses(tmp_path, monkeypatch):
    """Two ladders that are both called league.toml, of which the first has run."""
    (tree := tmp_path / "tree").mkdir()
    monkeypatch.chdir(tree)
    for name, bots in (("cs101", "ab"), ("cs202", "cd")):
        Project(tree / name).write(bots, ladder=True, out=None, seed=None)
    assert arena("run", "cs101/league.toml").exit_code == 0
    return tree


@pytest.mark.parametrize("command", [["run"], ["seed", "commit"]])
def test_another_file_does_not_take_over_a_folder(courses, command):
    before = arena("leaderboard", "results/league").stdout
    result = arena(*command, "cs202/league.toml")
    assert result.exit_code == 2
    assert f"holds the league of {courses}/cs101/league.toml" in result.stderr
    assert arena("leaderboard", "results/league").stdout == before


def test_a_tree_that_is_moved_as_a_whole_goes_on(courses, monkeypatch):
    monkeypatch.chdir(courses.rename(courses.with_name("checkout")))
    assert arena("run", "cs101/league.toml").exit_code == 0


def test_a_renamed_file_takes_its_folder_along_with_out(courses):
    (courses / "cs101").rename(courses / "spring")
    assert arena("run", "spring/league.toml").exit_code == 2
    assert arena("run", "spring/league.toml", "--out", "results/league").exit_code == 0
    assert arena("run", "spring/league.toml").exit_code == 0
