import os
import time

import pytest

from arena.entrants.entries import Entry
from arena.entrants.generated_files import GeneratedFiles
from arena.entrants.preparation import identify


@pytest.fixture
def folder(project):
    folder = project.folder("mine")
    write(folder / "weights.json", "1", seconds_from_now=-60)
    return folder


def write(path, text, seconds_from_now=0):
    path.write_text(text)
    os.utime(path, (0, time.time() + seconds_from_now))


def begin_run(folder):
    generated_files = GeneratedFiles(folder.parent / "out")
    entry = Entry("mine", command=("python", "bot.py"), folder=folder)
    (bot,) = identify([entry], folder, (), generated_files).ready
    return generated_files, bot.spec.version


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("left_by_an_earlier_league", [False, True])
def test_what_a_bot_writes_is_no_part_of_its_version(folder, killed, left_by_an_earlier_league):
    if left_by_an_earlier_league:
        write(folder / "moves.log", "old", seconds_from_now=-60)
    generated_files, first = begin_run(folder)
    generated_files.__enter__()
    write(folder / "moves.log", "new")
    generated_files.beat()
    if not killed:
        generated_files.__exit__()
    assert begin_run(folder)[1] == first


@pytest.mark.parametrize("name", ["weights.json", "added.txt"])
def test_a_change_between_runs_makes_a_new_version(folder, name):
    generated_files, first = begin_run(folder)
    with generated_files:
        pass
    write(folder / name, "2", seconds_from_now=1)
    assert begin_run(folder)[1] != first


@pytest.mark.parametrize("name", ["bot.py", "added.py"])
def test_source_that_is_edited_during_a_run_makes_a_new_version(folder, name):
    generated_files, first = begin_run(folder)
    with generated_files:
        write(folder / name, "# edited")
    assert begin_run(folder)[1] != first


@pytest.mark.parametrize("text", ["2", "1.5"])
def test_data_that_is_replaced_during_a_run_makes_a_new_version(folder, text):
    generated_files, first = begin_run(folder)
    with generated_files:
        write(folder / "weights.json", text)
    assert begin_run(folder)[1] != first


def test_a_file_that_a_bot_only_adds_lines_to_is_its_own(folder):
    write(folder / "moves.txt", "old\n", seconds_from_now=-60)
    generated_files, first = begin_run(folder)
    with generated_files:
        write(folder / "moves.txt", "old\nnew\n")
    assert begin_run(folder)[1] == first
