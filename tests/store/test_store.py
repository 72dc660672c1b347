import contextlib
import errno
import fcntl
import os
import shutil
import sqlite3
from types import SimpleNamespace

import psutil
import pytest
from msgspec.structs import replace

from arena.errors import ArenaError, BadInputError
from arena.protocol.records import BlockRecord, Fault, GameRecord, SeatResult
from arena.store import DATABASE, Entrant, GameFacts, League, Store, StoreWriter, reader

LEAGUE = League("Robert'); DROP TABLE games;--", GameFacts((2,)))
ENTRANTS = [Entrant(0, "ali", "v1"), Entrant(1, "Zoë", "v2", owner="zo")]
GAME = GameRecord(
    seats=(
        SeatResult("Zoë", "v2", 1, 6, 11, 3, 2, {"mosque": 2, "sultan": 4}, 70, 9000, 800),
        SeatResult("ali", "v1", 2, 1, 0, 5, 1, {"dealer": 1}, 12, 5000, 4000),
    ),
    settings=LEAGUE.game.settings(2),
    rules="1",
    rounds=2,
    capped=True,
    actions=((1, 0, "move 3"), (1, 0, "end turn"), (1, 1, "move 9"), (2, 0, "move 7")),
    faults=(Fault(1, "crash", "it exited", "\x1b[2J\x00", "{}", 3),),
    digest="d1",
)


def block(number, games=(GAME, GAME)):
    return BlockRecord(number, f"seed {number}", games, "here")


@pytest.fixture
def writer(tmp_path):
    with StoreWriter.open(tmp_path / "my league? #1") as writer:
        writer.describe(LEAGUE, ENTRANTS)
        writer.add_block(block(0))
        yield writer


@pytest.fixture
def folder(tmp_path):
    with StoreWriter.open(tmp_path) as writer:
        writer.describe(LEAGUE, ENTRANTS)
        writer.add_block(block(0))
    return tmp_path


def edit(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / DATABASE)) as database, database:
        database.execute(statement)


def test_what_is_written_is_read_back(folder):
    with Store.open(folder) as store:
        assert (store.league, store.entrants) == (LEAGUE, ENTRANTS)
        assert store.record(1) == GAME
        assert (store.game(1).seed, store.game(1).worker) == ("seed 0", "here")
        with pytest.raises(BadInputError, match="holds games 0 to 1"):
            store.game(2)


def test_at_rest_the_database_is_one_file(folder):
    Store.open(folder).close()
    assert [path.name for path in folder.glob(f"{DATABASE}*")] == [DATABASE]


def test_results_come_in_order_and_blocks_stay_whole_across_pages(writer, monkeypatch):
    monkeypatch.setattr(reader, "PAGE", 3)
    for number in (1, 2, 3):
        writer.add_block(block(number))
    assert [result.game for result in writer.results(3)] == [3, 4, 5, 6, 7]
    assert [[game.block for game in games] for games in writer.blocks(2)] == [
        [1, 1],
        [2, 2],
        [3, 3],
    ]


def test_a_block_is_stored_once_and_in_its_turn(writer):
    writer.add_block(block(0))
    assert writer.game_count == 2
    with pytest.raises(ValueError, match="block 2 came before block 1"):
        writer.add_block(block(2))


def test_a_block_is_stored_whole_or_not_at_all(writer):
    stranger = replace(GAME, seats=(replace(GAME.seats[0], bot="nobody"), GAME.seats[1]))
    with pytest.raises(KeyError):
        writer.add_block(block(1, (GAME, stranger)))
    with Store.open(writer.folder) as store:
        assert store.game_count == 2


def test_a_reader_keeps_its_view_of_a_running_league_until_it_refreshes(writer):
    with Store.open(writer.folder) as store:
        writer.add_block(block(1))
        assert len(list(store.results())) == 2
        store.refresh()
        assert len(list(store.results())) == 4


def test_what_a_killed_run_leaves_can_be_read_and_continued(writer, tmp_path):
    left = shutil.copytree(writer.folder, tmp_path / "killed")
    with Store.open(left) as store:
        assert store.record(0) == GAME
    with StoreWriter.open(left) as again:
        again.add_block(block(1))
        assert again.game_count == 4


def test_one_run_at_a_time(writer):
    with pytest.raises(ArenaError, match="in use by another run"):
        StoreWriter.open(writer.folder)


def test_a_full_disk_is_named_and_loses_nothing(writer):
    writer._db.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size
    huge = replace(GAME, digest="d" * 20_000)
    with pytest.raises(ArenaError, match="disk is full") as failure:
        writer.add_block(block(1, (GAME, huge)))
    assert failure.value.exit_code == 1
    with Store.open(writer.folder) as store:
        assert (store.game_count, writer.game_count) == (2, 2)


def test_a_cache_is_kept_where_it_can_be(folder):
    with Store.open(folder) as store:
        assert store.read_cache("ratings") is None
        store.write_cache("ratings", b"1")
        assert store.read_cache("ratings") == b"1"
        shutil.rmtree(folder / "cache")
        (folder / "cache").touch()
        store.write_cache("ratings", b"2")
        assert store.read_cache("ratings") is None


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_read_only_folder_can_be_read(folder, journal):
    edit(folder, f"PRAGMA journal_mode = {journal}")
    folder.chmod(0o555)
    try:
        with Store.open(folder) as store:
            store.write_cache("ratings", b"1")
            assert store.record(0) == GAME
    finally:
        folder.chmod(0o755)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "Install a newer"),
        ("PRAGMA application_id = 1", "another program's"),
        ("DROP TABLE games", "damaged"),
        ("UPDATE facts SET json = '{'", "damaged"),
        ("UPDATE moves SET packed = x'00'", "damaged"),
        ("UPDATE games SET seats = '[1]'", "damaged"),
        ("DELETE FROM facts", "no league yet"),
    ],
)
def test_a_database_that_cannot_be_used_says_why(folder, statement, message):
    edit(folder, statement)
    with pytest.raises(BadInputError, match=message), Store.open(folder) as store:
        store.game(0)


@pytest.mark.parametrize("text", [b'"players"', b"entrants", b"CREATE TABLE", b"(game INTEGER"])
@pytest.mark.parametrize("kind", [Store, StoreWriter])
def test_one_bad_byte_of_text_is_named_as_the_damage(folder, text, kind):
    edit(folder, "VACUUM")
    whole = (folder / DATABASE).read_bytes()
    (folder / DATABASE).write_bytes(whole.replace(text, text[:-1] + b"\xff", 1))
    with pytest.raises(BadInputError, match="is damaged: it holds text that is not UTF-8"):
        kind.open(folder)


@pytest.mark.parametrize("file", ["results.db", "record.db"])
def test_a_folder_of_leagues_or_sites_names_one_of_them(tmp_path, file):
    (tmp_path / "final").mkdir()
    (tmp_path / "final" / file).touch()
    with pytest.raises(BadInputError, match=r"one of the folders in it, such as .*/final\."):
        Store.open(tmp_path)


def test_what_is_not_a_results_folder_is_refused_and_left_alone(tmp_path):
    with pytest.raises(BadInputError, match="is not a folder"):
        Store.open(tmp_path / "nowhere")
    with pytest.raises(BadInputError, match="has no results"):
        Store.open(tmp_path)
    (tmp_path / DATABASE).write_text("my notes " * 100)
    for kind in (Store, StoreWriter):
        with pytest.raises(BadInputError, match="not the arena's"):
            kind.open(tmp_path)
    with pytest.raises(BadInputError, match="a file is in the way"):
        StoreWriter.open(tmp_path / DATABASE)
    assert (tmp_path / DATABASE).read_text() == "my notes " * 100


@pytest.mark.parametrize("opener", [Store, StoreWriter])
def test_a_database_copied_without_its_log_says_so(writer, tmp_path, caplog, opener):
    Store.open(writer.folder).close()
    assert not caplog.text
    shutil.copy(writer.folder / DATABASE, tmp_path)
    with contextlib.suppress(BadInputError):
        opener.open(tmp_path).close()
    assert "copied without results.db-wal" in caplog.text
    assert "Copy the whole folder" in caplog.text


@pytest.mark.parametrize(
    ("kind", "has_log"), [("nfs4", False), ("fuse.sshfs", False), ("ext4", True)]
)
def test_a_network_file_system_gets_no_write_ahead_log(tmp_path, monkeypatch, kind, has_log):
    mounts = {"/": "nfs", str(tmp_path.resolve()): kind, f"{tmp_path}-other": "cifs"}
    listed = [SimpleNamespace(mountpoint=point, fstype=fstype) for point, fstype in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    with StoreWriter.open(tmp_path) as writer:
        writer.describe(LEAGUE, ENTRANTS)
        writer.add_block(block(0))
        assert (tmp_path / f"{DATABASE}-wal").exists() == has_log
        with Store.open(tmp_path) as store:
            assert store.block_count == 1


def test_a_file_system_without_locks_is_refused(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with pytest.raises(ArenaError, match=r"has no locks.*local disk"):
        StoreWriter.open(tmp_path)
