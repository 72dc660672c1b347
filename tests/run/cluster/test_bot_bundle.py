import io
import sys
import tarfile

import pytest

from arena.entrants.entries import Entry
from arena.entrants.preparation import identify
from arena.errors import ArenaError, BadInputError
from arena.run.cluster import bot_bundle
from arena.run.cluster.bot_bundle import pack, unpack, wrap


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot" / "data").mkdir(parents=True)
    (tmp_path / "bot" / "run").write_text("program")
    (tmp_path / "bot" / "run").chmod(0o4755)
    (tmp_path / "bot" / "data" / "küçük book").write_text("book")
    (tmp_path / "weights").write_text("weights")
    return tmp_path / "bot"


def travel(folder, command=("./run",), **entry):
    """The command as a worker gets it, and the folder that it runs in there."""
    (bot,) = identify([Entry("a", command=command, folder=folder, **entry)], folder, []).ready
    pack(bot, folder.parent / "archive")
    return wrap(bot).spec.command, unpack(folder.parent / "archive", folder.parent / "there").root


def test_a_folder_arrives_with_its_links_and_programs_and_without_its_caches(folder):
    (folder / "book").symlink_to(folder / "data" / "küçük book")
    (folder / ".git").mkdir()
    (folder / ".git" / "config").touch()
    _, there = travel(folder, snapshot=True)
    assert sorted(path.name for path in there.iterdir()) == ["book", "data", "run"]
    assert (there / "book").resolve() == there / "data" / "küçük book"
    assert (there / "book").read_text() == "book"
    assert (there / "run").stat().st_mode & 0o7777 == 0o755


def test_a_command_without_a_dir_takes_the_files_that_it_names(folder):
    named = (sys.executable, str(folder / "run"), "--weights=../weights", "fast")
    (python, program, flag, word), there = travel(folder, named, owns_folder=False)
    assert (python, program, word) == (sys.executable, "./run", "fast")
    weights = there / flag.removeprefix("--weights=")
    assert weights.read_text() == "weights"
    assert {path for path in there.rglob("*") if path.is_file()} == {there / "run", weights}


def test_absolute_paths_into_a_dir_follow_it(folder):
    command, _ = travel(folder, (str(folder / "run"), f"--data={folder}/data", f"{folder}-2"))
    assert command == ("./run", "--data=./data", f"{folder}-2")


def test_in_a_dir_a_link_to_a_file_outside_travels_as_that_file(folder):
    (folder / "weights").symlink_to("../weights")
    _, there = travel(folder)
    assert not (there / "weights").is_symlink()
    assert (there / "weights").read_text() == "weights"


def test_a_link_to_a_folder_outside_is_refused_by_name(folder):
    (folder.parent / "models").mkdir()
    (folder / "models").symlink_to("../models")
    with pytest.raises(BadInputError, match=r'"a" cannot be sent to a cluster: bot/models'):
        travel(folder)


def write_archive(path, members):
    with tarfile.open(path, "w:gz") as tar:
        for name, kind, target in members:
            member = tarfile.TarInfo(name.format(tmp=path.parent))
            member.type, member.linkname = kind, target.format(tmp=path.parent)
            member.size = 4 if member.isfile() else 0
            tar.addfile(member, io.BytesIO(b"data"))
    return path


FILE, LINK = tarfile.REGTYPE, tarfile.SYMTYPE


@pytest.mark.skipif(not hasattr(tarfile, "data_filter"), reason="needs Python 3.11.4")
@pytest.mark.parametrize(
    "members",
    [
        [("../escaped", FILE, "")],
        [("{tmp}/escaped", FILE, "")],
        [("up", LINK, ".."), ("up/escaped", FILE, "")],
        [("out", LINK, "{tmp}")],
        [("here", LINK, "."), ("out", LINK, "here/..")],
        [("hard", tarfile.LNKTYPE, "{tmp}/archive")],
        [("pipe", tarfile.FIFOTYPE, "")],
    ],
)
def test_nothing_that_arrives_reaches_out_of_its_folder(tmp_path, members):
    with pytest.raises(ArenaError, match="cannot be used"):
        unpack(write_archive(tmp_path / "archive", members), tmp_path / "there")
    assert list(tmp_path.iterdir()) == [tmp_path / "archive"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 1), ("MAX_BYTES", 7)])
def test_an_archive_is_held_to_the_limits_on_code(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(bot_bundle, limit, value)
    archive = write_archive(tmp_path / "archive", [("a", FILE, ""), ("b", FILE, "")])
    with pytest.raises(ArenaError, match="over the limits"):
        unpack(archive, tmp_path / "there")
