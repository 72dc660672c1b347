"""A revision's files are what a checkout of it gives."""

import os
import shutil

import pytest
from bot_folders import SHORT_GAMES, bot_folder
from in_process import invoke
from scratch_git import commit_all, git

from arena.entrants.command_line_bots import find_bot
from arena.errors import BadInputError

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("git"), reason="needs git"),
    pytest.mark.usefixtures("warm_starts"),
]
needs_lfs = pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")


@pytest.fixture
def top(tmp_path, monkeypatch):
    """A repository with a bot in bots/mine."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    top = tmp_path / "top"
    bot_folder(top / "bots/mine")
    commit_all(top)
    monkeypatch.chdir(top)
    return top


@pytest.fixture
def find():
    return find_bot


def contents(folder):
    return {
        str(path.relative_to(folder)): path.readlink()
        if path.is_symlink()
        else (path.read_bytes(), os.access(path, os.X_OK))
        for path in folder.rglob("*")
        if ".git" not in path.parts and (path.is_symlink() or path.is_file())
    }


def use_filter(top, smudge):
    git(top, "config", "filter.rot.clean", "tr a-z n-za-m")
    git(top, "config", "filter.rot.smudge", smudge)


@pytest.mark.parametrize("where", [".", "bots", "bots/mine"])
def test_attributes_apply_wherever_they_stand_and_as_they_were(top, find, where):
    mine = top / "bots/mine"
    (top / "decode").write_text("tr a-z n-za-m")
    use_filter(top, "sh decode")
    attributes = ["eol=crlf", "ident", "filter=rot", "export-ignore", "export-subst"]
    attributes.append("working-tree-encoding=UTF-16LE")
    text = "words $Id$ $Format:%H$\n"
    for number, attribute in enumerate(attributes):
        (mine / f"{number}.data").write_text(text, "utf-16-le" if "16" in attribute else "utf-8")
    lines = [f"{number}.data {attribute}\n" for number, attribute in enumerate(attributes)]
    (top / where / ".gitattributes").write_text("".join(lines))
    (mine / "bot.py").chmod(0o755)
    (mine / "link").symlink_to("0.data")
    commit_all(top)
    for file in mine.glob("*.data"):
        file.unlink()
    git(top, "checkout", "--", ".")
    checked_out = contents(mine)
    assert len({checked_out[f"{number}.data"] for number in range(6)}) == 4
    (top / where / ".gitattributes").write_text("* -text -ident -filter")
    assert contents(find("bots/mine@HEAD").entry.folder) == checked_out


def test_a_filter_that_fails_is_an_error(top, find):
    use_filter(top, "false")
    (top / ".gitattributes").write_text("bot.py filter=rot")
    commit_all(top)
    with pytest.raises(BadInputError, match="filter rot failed"):
        find("bots/mine@HEAD")


def test_a_sparse_checkout_leaves_nothing_out(top, find):
    whole = contents(top / "bots/mine")
    git(top, "sparse-checkout", "set", "--sparse-index", "elsewhere")
    assert not (top / "bots").exists()
    assert contents(find("bots/mine@HEAD").entry.folder) == whole


def test_a_missing_object_is_an_error(top, find):
    blob = git(top, "rev-parse", "HEAD:bots/mine/bot.py")
    (top / ".git/objects" / blob[:2] / blob[2:].strip()).unlink()
    with pytest.raises(BadInputError, match=r"bot\.py"):
        find("bots/mine@HEAD")


def test_a_link_to_the_folder_leads_where_it_did(top, find):
    bot_folder(top / "bots/newer", idle=True)
    (top / "best").symlink_to("bots/mine")
    commit_all(top)
    (top / "best").unlink()
    (top / "best").symlink_to("bots/newer")
    assert contents(find("best@HEAD").entry.folder) == contents(top / "bots/mine")


def test_a_submodule_that_has_gone_still_comes_and_one_never_fetched_is_an_error(top, find):
    commit_all(library := bot_folder(top.with_name("library")))
    git(top, "submodule", "add", str(library), "bots/mine/library")
    commit_all(top)
    whole = contents(top / "bots/mine")
    git(top, "rm", "bots/mine/library")
    commit_all(top)
    assert contents(find("bots/mine@HEAD~1").entry.folder) == whole
    assert contents(find("bots/mine/library@HEAD~1").entry.folder) == contents(library)
    shutil.rmtree(top / ".git/modules")
    with pytest.raises(BadInputError, match="git submodule update"):
        find("bots/mine@HEAD~1")


@pytest.fixture
def weights(top):
    """The bot is idle unless its weights, which are in Git LFS, are good."""
    git(top, "lfs", "install", "--local")
    git(top, "lfs", "track", "*.bin")
    code = top / "bots/mine/bot.py"
    hello = 'message["options"]'
    assert hello in code.read_text()
    idle = '{"idle": open("net.bin").read() != "good"}'
    code.write_text(code.read_text().replace(hello, f"({hello} | {idle})"))
    (top / "bots/mine/net.bin").write_text("good")
    commit_all(top)
    return top / "bots/mine/net.bin"


@needs_lfs
def test_the_gate_fails_a_bot_whose_weights_in_lfs_were_ruined(top, weights):
    weights.write_text("ruined")
    (top / "gate.toml").write_text(SHORT_GAMES)
    flags = ("--config", "gate.toml", "--margin", 200, "--seed", 0, "--jobs", 1)
    invoke("gate", "bots/mine", "bots/mine@HEAD", *flags, exit_code=3)


@needs_lfs
def test_lfs_content_comes_even_where_the_user_skips_it(top, weights, find, monkeypatch):
    git(top, "lfs", "uninstall", "--local")
    git(top, "config", "lfs.fetchexclude", "*")
    monkeypatch.setenv("GIT_LFS_SKIP_SMUDGE", "1")
    assert (find("bots/mine@HEAD").entry.folder / "net.bin").read_text() == "good"
    assert not (top / ".git/hooks/pre-push").exists()


@needs_lfs
def test_a_working_copy_that_has_only_the_pointer_is_refused(top, weights):
    weights.write_text(git(top, "show", "HEAD:bots/mine/net.bin"))
    refusal = invoke("gate", "bots/mine", "bots/mine@HEAD", exit_code=2).stderr
    assert "LFS pointers in place of files: net.bin" in refusal


@needs_lfs
@pytest.mark.parametrize("skips_errors", ["false", "true"])
def test_missing_lfs_content_is_an_error(top, weights, find, skips_errors):
    shutil.rmtree(top / ".git/lfs/objects")
    git(top, "config", "lfs.skipdownloaderrors", skips_errors)
    with pytest.raises(BadInputError, match=r"(?s)git lfs fetch.*net\.bin|net\.bin.*git lfs fetch"):
        find("bots/mine@HEAD")
