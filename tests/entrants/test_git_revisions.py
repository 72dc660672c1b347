import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from bot_folders import bot_folder
from scratch_git import commit_all, git

from arena.entrants.command_line_bots import find_bot
from arena.entrants.variables import variables_of
from arena.errors import BadInputError
from arena.process.environment import with_own

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Two commits, in which `my bot/note` says "one" and "two"."""
    folder = tmp_path / "repository"
    bot_folder(folder / "my bot")
    (folder / ".gitattributes").write_text("note export-ignore")
    for text in ("one", "two"):
        (folder / "my bot/note").write_text(text)
        commit_all(folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def find():
    return find_bot


def note(bot):
    return (bot.entry.folder / "note").read_text()


@pytest.mark.parametrize("argument", ["my bot@HEAD~1", "./my bot/@main^", "my bot@HEAD@{1}"])
def test_a_revision_is_read_without_touching_the_working_tree(repository, find, argument):
    (repository / "my bot/note").write_text("staged")
    git(repository, "add", "--all")
    (repository / "my bot/note").write_text("edited")
    before = {path: path.read_bytes() for path in repository.rglob("*") if path.is_file()}
    bot = find(argument)
    assert note(bot) == "one"
    assert note(find(bot.pinned)) == "one"
    assert bot.pinned.endswith(git(repository, "rev-parse", "HEAD~1")[:12])
    assert before == {path: path.read_bytes() for path in repository.rglob("*") if path.is_file()}


def test_a_revision_takes_options_and_its_folders_name(repository, find):
    bot = find("my bot@HEAD~1:width=50")
    assert (note(bot), bot.entry.name, bot.entry.options["width"]) == ("one", "my bot", 50)
    assert bot.pinned.endswith(":width=50")


def test_the_folder_may_be_the_current_one_or_be_gone(repository, find, monkeypatch):
    monkeypatch.chdir(repository / "my bot")
    assert note(find(".@HEAD")) == "two"
    monkeypatch.chdir(repository)
    shutil.rmtree("my bot")
    assert note(find("my bot@HEAD")) == "two"


def test_a_folder_may_have_an_at_sign_in_its_path(repository, find):
    (repository / "my bot").rename("me@home")
    commit_all(repository)
    assert note(find("me@home")) == note(find("me@home@HEAD")) == "two"


def test_submodules_come_at_their_recorded_commit(repository, find, tmp_path):
    library = bot_folder(tmp_path / "library")
    commit_all(library)
    git(repository, "submodule", "add", str(library), "my bot/library")
    commit_all(repository)
    (repository / "my bot/library/bot.py").write_text("edited")
    copy = find("my bot@HEAD").entry.folder / "library/bot.py"
    assert copy.read_text() == (library / "bot.py").read_text()


@pytest.mark.parametrize(
    ("argument", "words"),
    [
        ("my bot@mian", 'no revision "mian"'),
        ("my bot@--all", 'no revision "--all"'),
        ("other@HEAD", 'no folder "other"'),
        (".@HEAD", ".@HEAD is not a folder with a bot.toml"),
        ("..@HEAD", "git cannot read"),
    ],
)
def test_what_is_missing_is_named(repository, find, argument, words, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(repository.parent.parent))
    with pytest.raises(BadInputError, match=re.escape(words)):
        find(argument)


@pytest.mark.parametrize("revision", ["origin/main", "HEAD~2"])
def test_a_shallow_clone_is_told_what_to_fetch(repository, find, tmp_path, monkeypatch, revision):
    git(repository, "switch", "--create", "topic")
    commit_all(repository)
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "clone")
    monkeypatch.chdir(tmp_path / "clone")
    with pytest.raises(BadInputError, match="shallow") as refusal:
        find(f"my bot@{revision}")
    git(".", *shlex.split(re.search("`git (.*?)`", str(refusal.value))[1]))
    assert note(find(f"my bot@{revision}")) == ("two" if revision == "origin/main" else "one")


def test_an_old_version_does_not_import_the_installed_one(repository, find, monkeypatch):
    source = repository / "packaged/src"
    (source / "mine").mkdir(parents=True)
    (source.parent / "bot.toml").write_text('command = ["{python}", "-m", "mine"]')
    (source / "mine/__main__.py").write_text("print('old')")
    commit_all(repository)
    (source / "mine/__main__.py").write_text("print('new')")
    monkeypatch.setenv("PYTHONPATH", str(source))  # as after `pip install -e`
    entry = find("packaged@HEAD").entry
    command = [word.replace("{python}", sys.executable) for word in entry.command]
    env = with_own(os.environ, variables_of(entry))
    assert subprocess.check_output(command, cwd=entry.folder, env=env, text=True) == "old\n"
