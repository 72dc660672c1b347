import gzip
import json
import os
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib

import pytest
from hand_ins import FILES, Link, tarred, under, write, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.entrants.hand_ins.archives import Allowance, unpack
from arena.entrants.litter import is_left_out
from arena.errors import BadInputError

MEGABYTE = bytes(2**20)
BOTH = pytest.mark.parametrize("pack", [zipped, tarred])


@pytest.fixture
def unpacked(tmp_path):
    def unpacked(data, **limits):
        write(tmp_path, {"archive": data})
        unpack(tmp_path / "archive", tmp_path / "home/bot", Allowance(**limits))
        return tmp_path / "home/bot"

    return unpacked


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def special(kind, **facts):
    info = tarfile.TarInfo()
    info.type = kind
    for name, value in facts.items():
        setattr(info, name, value)
    return info


@BOTH
def test_files_and_inner_links_arrive_and_litter_does_not(unpacked, pack):
    litter = {"__MACOSX/._a": "", "lib/._a": "", "Thumbs.db": "", ".DS_Store": ""}
    folder = unpacked(pack({"./lib/a": "text", "b": Link("lib/a")} | litter))
    assert names(folder) == ["b", "lib", "lib/a"]
    assert (folder / "b").read_text() == "text"


def test_a_tar_keeps_empty_folders_and_hard_links_but_only_the_execute_bit(unpacked):
    files = {
        ".": special(tarfile.DIRTYPE),
        "data": special(tarfile.DIRTYPE, mode=0),
        "run": special(tarfile.REGTYPE, mode=0o4777),
        "a": "text",
        "b": special(tarfile.LNKTYPE, linkname="a"),
    }
    folder = unpacked(tarred(files, "w"))
    assert names(folder) == ["a", "b", "data", "run"]
    assert ((folder / "b").read_text(), (folder / "run").stat().st_mode & 0o7777) == ("text", 0o755)


@BOTH
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escaped": "x"}, "leads out"),
        ({"a/../../escaped": "x"}, "leads out"),
        ({"{root}/escaped": "x"}, "leads out"),
        ({"C:/escaped": "x"}, "leads out"),
        ({"a": Link("../..")}, "link that leads out"),
        ({"a": Link("/")}, "link that leads out"),
        ({"x/a": Link(".."), "b": Link("x/a/..")}, "link that leads out"),
        ({"a": Link("../.."), "a/escaped": "x"}, "not a folder"),
        ({"a": Link("../../escaped"), "./a": "x"}, "twice"),
        ({"a/" * 50 + "b": "x"}, "too long"),
        ({"a" * 300: "x"}, "too long"),
        ({f"{n}": Link(f"{n + 1}") for n in range(600)}, "500 links"),
    ],
)
def test_nothing_leaves_its_folder(unpacked, tmp_path, pack, files, cause):
    files = {name.format(root=tmp_path): content for name, content in files.items()}
    with pytest.raises(BadInputError, match=cause):
        unpacked(pack(FILES | files))
    assert set(names(tmp_path)) <= {"archive", "home"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"..\\escaped": "x"}), "leads out"),
        (tarred({"a": special(tarfile.LNKTYPE, linkname="../archive")}), "leads out"),
        (tarred({"a": special(tarfile.FIFOTYPE)}), "not a plain file"),
        (tarred({"a": special(tarfile.CHRTYPE)}), "not a plain file"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "Deflate"),
        (zipped({"a": "x"}).replace(b"\x14\0\0\0\x08", b"\x14\0\x01\0\x08"), "password"),
        (zipped(FILES)[:-40], "damaged"),
        (tarred(FILES)[:400], "damaged"),
        (tarred(FILES)[:-8] + bytes(8), "damaged"),
        (b"", "not a zip or tar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_archives_that_are_refused(unpacked, data, cause):
    with pytest.raises(BadInputError, match=cause):
        unpacked(data)


@BOTH
def test_what_a_snapshot_leaves_out_is_neither_unpacked_nor_counted(unpacked, pack):
    folders = ("env/lib", ".venv", ".git", "conda/lib", "results", "src/__pycache__")
    files = {f"{folder}/{number}": "x" * 100 for folder in folders for number in range(20)}
    files |= {"env/bin/python": Link("/usr/bin/python3"), "env/pyvenv.cfg": "", "bot.toml": ""}
    files |= {"conda/conda-meta/history": "", "src/results/w": "1"}
    folder = unpacked(pack(under("ada", files)), size=1, members=20) / "ada"
    assert [name for name in names(folder) if (folder / name).is_file()] == [
        "bot.toml",
        "src/results/w",
    ]
    assert all(is_left_out(folder / name) for name in ("env", ".venv", "conda"))


@BOTH
def test_a_bot_may_lie_in_a_virtual_environment(unpacked, pack):
    files = {"pyvenv.cfg": "", "bot.toml": "", "bin/python": Link("/usr/bin/python3")}
    assert names(unpacked(pack(under("a", files)))) == ["a", "a/bin", "a/bot.toml", "a/pyvenv.cfg"]


@BOTH
@pytest.mark.parametrize("limit", ["listed_size", "listed_members"])
def test_what_is_left_out_has_a_limit_of_its_own(unpacked, pack, limit):
    with pytest.raises(BadInputError, match="with its environments and caches"):
        unpacked(pack({".venv/a": "1", ".venv/b": "2"}), **{limit: 1})


@BOTH
def test_the_limits_are_exact_and_count_folders(unpacked, pack):
    data = pack({"a/b": "12345"})
    with pytest.raises(BadInputError, match="512MB"):
        unpacked(data, size=4)
    with pytest.raises(BadInputError, match="20,000 files"):
        unpacked(data, members=1)
    assert names(unpacked(data, size=5, members=2)) == ["a", "a/b"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller/café.py", "cp437"), ("Søren/João.py", "cp850"), ("Şule/çay.py", "utf-8")],
)
def test_names_without_the_utf8_flag_are_read(unpacked, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"Q" * len(raw): "text"}).replace(b"Q" * len(raw), raw)
    assert (unpacked(data) / name).read_text() == "text"


def test_a_unicode_path_field_wins_over_the_code_page(unpacked, tmp_path):
    info = zipfile.ZipInfo("___.py")
    field = struct.pack("<BI", 1, zlib.crc32(b"___.py")) + "бот.py".encode()
    info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(tmp_path / "made", "w") as archive:
        archive.writestr(info, "")
    assert names(unpacked((tmp_path / "made").read_bytes())) == ["бот.py"]


def test_backslashes_in_a_zip_are_folders(unpacked):
    assert names(unpacked(zipped({"a\\b": "", "c\\": ""}))) == ["a", "a/b", "c"]


SMALL = {"a/b": "text" * 9, "c": Link("a/b")}


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([zipped(SMALL), tarred(SMALL, "w")[:2048], tarred(SMALL)]), st.data())
def test_any_damage_gives_files_or_a_clean_refusal(tmp_path_factory, data, draws):
    at, noise = draws.draw(st.integers(0, len(data))), draws.draw(st.binary(max_size=4))
    root = write(tmp_path_factory.mktemp("damage"), {"x": data[:at] + noise + data[at + 4 :]})
    try:
        unpack(root / "x", root / "bot", Allowance())
    except BadInputError:
        assert names(root) == ["x"]
    else:
        assert sorted(path.name for path in root.iterdir()) == ["bot", "x"]


def zip_bomb(declared):
    """600MB of zeros in about 600KB."""
    deflate = zlib.compressobj(wbits=-15)
    piece = deflate.compress(MEGABYTE) + deflate.flush(zlib.Z_FULL_FLUSH)
    data = bytearray(zipped({"zeros": piece * 600 + deflate.flush()}, zipfile.ZIP_STORED))
    index = data.rindex(b"PK\1\2")
    struct.pack_into("<H", data, index + 10, zipfile.ZIP_DEFLATED)
    struct.pack_into("<I", data, index + 24, declared)
    return bytes(data)


def tar_bomb(kind):
    header = special(kind, name="zeros", size=600 * len(MEGABYTE)).tobuf(tarfile.GNU_FORMAT)
    return gzip.compress(header) + gzip.compress(MEGABYTE) * 601


CAPPED_LOAD = """
import json, resource, sys
from pathlib import Path
import psutil
from arena.league.setup import load_league
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 150 * 2**20, -1))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))
setup = load_league(Path(sys.argv[1]))
print(json.dumps([[e.name for e in setup.entries], {e.name: e.reason for e in setup.refused}]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
def test_hostile_archives_are_refused_under_caps_and_harm_no_other_entry(project):
    hostile = {
        "up.zip": (zipped(FILES | {"../good/bot.py": "x"}), "leads out"),
        "absolute.tgz": (tarred({f"{project.root}/entries/good/bot.py": "x"}), "leads out"),
        "link.zip": (zipped(FILES | {"x": Link(f"{project.root}/entries/good")}), "leads out"),
        "bomb.zip": (zip_bomb(600 * len(MEGABYTE)), "512MB"),
        "liar.zip": (zip_bomb(10), "damaged"),
        "wrapped.zip": (zipped({"inner.zip": zip_bomb(600 * len(MEGABYTE))}), "512MB"),
        "zeros.tar.gz": (tar_bomb(tarfile.REGTYPE), "512MB"),
        "header.tar.gz": (tar_bomb(tarfile.XHDTYPE), "over the limit"),
        "name.tar.gz": (tar_bomb(tarfile.GNUTYPE_LONGNAME), "over the limit"),
        "padded.tar.gz": (gzip.compress(b"") + MEGABYTE * 2, "damaged"),
        "many.tar.gz": (tarred({f"{n}/{'a/' * 30}b": "" for n in range(700)}), "20,000 files"),
    }
    good = under("good") | {"fine.zip": zipped(FILES)}
    write(project.root / "entries", good | {name: data for name, (data, _) in hostile.items()})
    project.write([{"path": "entries/*"}])
    scratch = write(project.root / "tmp", {"keep": ""})
    command = [sys.executable, "-P", "-c", CAPPED_LOAD, project.file]
    output = subprocess.check_output(command, env=os.environ | {"TMPDIR": str(scratch)})
    entered, reasons = json.loads(output)
    assert entered == ["fine", "good"]
    for name, (_, cause) in hostile.items():
        assert cause in reasons[name.partition(".")[0]]
    assert (project.root / "entries/good/bot.py").read_text() == FILES["bot.py"]
    assert names(scratch) == ["keep"]
