"""A ruined working copy never passes a gate against a revision."""

import shutil
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from hand_ins import write
from in_process import invoke
from scratch_git import commit_all, git

from arena.entrants.command_line_bots import find_bot
from arena.entrants.preparation import identify
from arena.errors import BadInputError
from arena.league.setup import load_league

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]

SHORT = ("--config", "short.toml", "--seed", 0, "--jobs", 1)
HAS_WEIGHTS = 'exists("net.bin") and open("net.bin").read() == "good"'


@pytest.fixture(autouse=True)
def top(tmp_path, monkeypatch):
    top = tmp_path / "repository"
    bot_folder(top / "mybot")
    write(top, {"short.toml": SHORT_GAMES, ".gitignore": "*.bin\nbuilt\n", "README.md": "Mine"})
    commit_all(top)
    monkeypatch.chdir(top)
    return top


def commit_a_bot(plays_if="True", start="", build=""):
    """It is idle unless the condition holds."""
    code, file = Path("mybot/bot.py"), Path("mybot/bot.toml")
    options = 'message["options"]'
    idle = f'({options} | {{"idle": not ({plays_if})}})'
    code.write_text(f"{start}\n{code.read_text().replace(options, idle)}")
    if build:
        file.write_text(f'build = ["sh", "-c", "{build}"]\n{file.read_text()}')
    commit_all(Path())


def gate(*flags, exit_code):
    words = ("gate", "mybot", "mybot@HEAD", *SHORT, "--margin", 200, *flags)
    return invoke(*words, exit_code=exit_code)


def test_ignored_weights_are_named_and_the_flag_gives_the_true_verdict():
    commit_a_bot(HAS_WEIGHTS)
    write("mybot", {"net.bin": "good"})
    code = Path("mybot/bot.py")
    code.write_text(code.read_text().replace('"idle": not', '"idle": True or not'))
    refusal = gate(exit_code=2).stderr
    assert "mybot/net.bin" in refusal
    assert "--with-untracked" in refusal
    assert "--with-untracked" in gate("--with-untracked", exit_code=3).stdout  # to repeat it
    assert not (find_bot("mybot@HEAD", False).entry.folder / "net.bin").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["match", "mybot@HEAD", "random"],
        ["check", "mybot@HEAD"],
        ["play", "mybot@HEAD"],
        ["tune", "mybot@HEAD", "--param", "x=0..9"],
        ["tune", "mybot", "--param", "x=0..9", "--against", "mybot@HEAD"],
    ],
)
def test_every_command_refuses_a_revision_without_its_weights(words):
    write("mybot", {"data/net.json": "{}"})
    assert "mybot/data/net.json" in invoke(*words, exit_code=2).stderr


def test_new_source_notes_and_logs_are_no_weights():
    commit_a_bot(start="try: import weights\nexcept ImportError: pass")
    names = ["search.py", "NOTES.md", "moves.log", ".idea/x.xml", "__pycache__/bot.pyc", "bot.py~"]
    write("mybot", dict.fromkeys(names, "x"))
    find_bot("mybot@HEAD")
    write("mybot", {"weights.py": "W = 1"})
    with pytest.raises(BadInputError, match=r"track: mybot/weights\.py\n"):
        find_bot("mybot@HEAD")


def test_what_the_build_makes_does_not_count():
    commit_a_bot(build="echo > built")
    write("mybot", {"built": "by hand"})
    gate("--max-blocks", 1, exit_code=4)
    write("mybot", {"net.bin": "good"})
    assert "track: net.bin\n" in gate(exit_code=2).stderr


@pytest.fixture
def library(top, monkeypatch):
    """It reads a file from elsewhere in the repository."""
    code = 'GOOD = open(__file__.rpartition("lib/")[0] + "data/net.txt").read() == "good"'
    write(top, {"lib/brain/__init__.py": code, "data/net.txt": "good"})
    commit_a_bot("brain.GOOD", start="import brain")
    monkeypatch.setenv("PYTHONPATH", str(top / "lib"))


@pytest.mark.usefixtures("library")
@pytest.mark.parametrize("ruined", ["lib/brain/__init__.py", "data/net.txt"])
def test_a_revision_runs_its_own_library(ruined):
    write(".", {ruined: "GOOD = False"})
    gate(exit_code=3)


@pytest.mark.usefixtures("library")
def test_a_change_to_the_docs_passes_and_keeps_the_version(tmp_path):
    write(".", {"README.md": "Better", "notes.txt": "New"})
    gate(exit_code=0)
    entries = [find_bot(name).entry for name in ("mybot", "mybot@HEAD")]
    now, then = identify(entries, tmp_path, ()).ready
    assert now.spec.version == then.spec.version


@pytest.mark.usefixtures("library")
def test_a_librarys_ignored_weights_are_named():
    write(".", {"lib/brain/net.bin": "good"})
    assert "lib/brain/net.bin" in gate(exit_code=2).stderr


@pytest.mark.usefixtures("library")
def test_a_library_that_has_moved_is_refused(top, monkeypatch):
    git(top, "mv", "lib", "source")
    monkeypatch.setenv("PYTHONPATH", str(top / "source"))
    assert 'the working copy\'s "brain"' in gate(exit_code=2).stderr


def test_an_absolute_path_into_the_working_copy_is_refused_once_that_changes(top):
    write(top, {"data/net.txt": "good"})
    commit_a_bot(f'open("{top}/data/net.txt").read() == "good"')
    write(top, {"data/net.txt": "good", "README.md": "Better"})
    find_bot("mybot@HEAD")
    write(top, {"data/net.txt": "ruined"})
    assert f"names {top}/data/net.txt" in gate(exit_code=2).stderr


@pytest.mark.usefixtures("library")
def test_untracked_weights_that_a_library_names_elsewhere_count(top):
    git(top, "rm", "--cached", "data/net.txt")
    write(top, {".gitignore": "data"})
    commit_all(top)
    assert "track: data/net.txt\n" in gate(exit_code=2).stderr
    (root,) = find_bot("mybot@HEAD", True).entry.python_path
    assert Path(root).with_name("data").joinpath("net.txt").read_text() == "good"


@pytest.mark.parametrize("on_the_path", [False, True])
def test_a_program_that_was_built_in_the_working_copy_counts(top, monkeypatch, on_the_path):
    program = top / "target/engine"
    command = f'command = ["{program.name if on_the_path else program}"]\nbuild = ["true"]'
    write(top, {"mybot/bot.toml": command})
    commit_all(top)
    write(program.parent, {"engine": "compiled", "CACHEDIR.TAG": ""})
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=":")
    assert "track: target/engine\n" in gate(exit_code=2).stderr


def test_a_league_file_takes_a_revision(top, tmp_path, monkeypatch):
    git(top, "tag", "v3")
    write("mybot", {"bot.py": "# new", "net.bin": "good"})
    tables = '[[bots]]\npath = "mybot"\n[[bots]]\npath = "mybot@v3"\n'
    write(top, {"league.toml": tables, "sure.toml": f"{tables}with_untracked = true"})
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInputError, match=r"(?s)number 2.*net\.bin.*with_untracked"):
        load_league(top / "league.toml")
    now, then = load_league(top / "sure.toml").entries
    assert (now.name, then.name) == ("mybot", "mybot_v3")
    assert (then.folder / "bot.py").read_text() == git(top, "show", "v3:mybot/bot.py")
    assert (then.folder / "net.bin").read_text() == "good"
