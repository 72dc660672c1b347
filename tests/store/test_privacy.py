import stat
import subprocess

import pytest
from league_project import arena

pytestmark = [pytest.mark.usefixtures("fake_executor"), pytest.mark.usefixtures("warm_starts")]


def staged(root):
    for words in (["init", "--quiet"], ["add", "--all"], ["ls-files"]):
        done = subprocess.run(["git", "-C", root, *words], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def event(project):
    project.folder("ada")
    return project.write(["a", {"path": "ada"}], seed=None)


@pytest.mark.slow
def test_a_results_folder_is_its_owners_alone_and_stays_out_of_git(event):
    event.run()
    assert mode(event.out) == 0o700
    assert not [path for path in staged(event.root) if path.startswith("out/")]


def test_its_owner_may_open_it_up(event):
    event.run()
    event.out.chmod(0o750)
    event.run()
    assert mode(event.out) == 0o750


@pytest.mark.slow
def test_in_a_folder_with_the_users_own_files_only_the_results_are_hidden(event):
    event.out.mkdir(0o755)
    (event.out / "notes.txt").write_text("mine")
    (event.out / ".gitignore").write_text("*.bak")
    event.run()
    assert mode(event.out) == 0o755
    assert [mode(event.out / name) & 0o77 for name in ("results.db", "seed", "snapshots")] == [
        0
    ] * 3
    ours = {path for path in staged(event.root) if path.startswith("out/")}
    assert ours <= {"out/.gitignore", "out/notes.txt", "out/lock", "out/heartbeat"}
    assert "out/notes.txt" in ours
    assert (event.out / ".gitignore").read_text().startswith("*.bak\n")


@pytest.mark.slow
def test_feedback_is_private_too_until_its_owner_opens_it_up(event):
    event.run()
    arena("feedback", event.out, "--out", letters := event.root / "letters")
    assert mode(letters) == 0o700
    letters.chmod(0o750)
    assert arena("feedback", event.out, "--out", letters).exit_code == 0
    assert mode(letters) == 0o750
    assert not [path for path in staged(event.root) if path.startswith("letters/")]
