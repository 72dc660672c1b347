import os
import time

import pytest

from arena.league.code import find_code
from arena.league.entries import Entry
from arena.league.footprints import Footprints


@pytest.fixture
def folder(project):
    folder = project.folder("mine")
    write(folder / "weights.json", "1", seconds_from_now=-60)
    return folder


def write(path, text, seconds_from_now=0):
    path.write_text(text)
    os.utime(path, (0, time.time() + seconds_from_now))


def begin_run(folder):
    footprints = Footprints(folder.parent / "out")
    entry = Entry("mine", command=("python", "bot.py"), folder=folder)
    return footprints, footprints.version(entry, find_code(entry))


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("left_by_an_earlier_league", [False, True])
def test_what_a_bot_writes_is_no_part_of_its_version(folder, killed, left_by_an_earlier_league):
    if left_by_an_earlier_league:
        write(folder / "moves.log", "old", seconds_from_now=-60)
    footprints, first = begin_run(folder)
    footprints.__enter__()
    write(folder / "moves.log", "new")
    footprints.beat()
    if not killed:
        footprints.__exit__()
    assert begin_run(folder)[1] == first


@pytest.mark.parametrize("name", ["weights.json", "added.txt"])
def test_a_change_between_runs_makes_a_new_version(folder, name):
    footprints, first = begin_run(folder)
    with footprints:
        pass
    write(folder / name, "2", seconds_from_now=1)
    assert begin_run(folder)[1] != first


@pytest.mark.parametrize("name", ["bot.py", "added.py"])
def test_source_that_is_edited_during_a_run_makes_a_new_version(folder, name):
    footprints, first = begin_run(folder)
    with footprints:
        write(folder / name, "# edited")
    assert begin_run(folder)[1] != first
