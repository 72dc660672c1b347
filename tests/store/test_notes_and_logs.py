"""Notes, logs and counters in the store. with-remarks/ is a stored folder, and stays as it is."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

from msgspec.structs import replace

from arena.protocol.records import Note
from arena.store import DATABASE, Store
from benchmarks.shared.made_up_league import made_up_game, write_league

NOTES = (Note(0, 0, "çay\nand more"), Note(1, 2, "17"))
LOGS = ("", "thinking\n")


def remarked_game():
    game = made_up_game("ab", [1, 2])
    seats = (replace(game.seats[0], counters={"tokens": 12}), game.seats[1])
    return replace(game, seats=seats, notes=NOTES, logs=LOGS)


def query(folder, sql):
    with contextlib.closing(sqlite3.connect(folder / DATABASE)) as db:
        return [value for (value,) in db.execute(sql)]


def test_a_game_without_them_is_stored_as_the_first_release_stored_it(tmp_path):
    write_league(tmp_path, "ab", [[made_up_game("ab", [1, 2])]])
    released = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "released")
    for sql in (
        "SELECT sql FROM sqlite_master",
        "SELECT DISTINCT json_array_length(seats, '$[0]') FROM games",
    ):
        assert query(tmp_path, sql) == query(released, sql)


def test_they_join_a_folder_that_had_none(tmp_path):
    games = [made_up_game("ab", [2, 1]), remarked_game()]
    for game in games:
        write_league(tmp_path, "ab", [[game]])
    with Store.open(tmp_path) as store:
        assert [store.record(0), store.record(1)] == games


def test_a_stored_folder_with_them_opens_whole(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("with-remarks"), tmp_path / "stored")
    with Store.open(folder) as store:
        game = store.record(0)
    assert (game.notes, game.logs) == (NOTES, LOGS)
    assert [seat.counters for seat in game.seats] == [{"tokens": 12}, {}]
