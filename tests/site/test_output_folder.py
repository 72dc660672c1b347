import os
from pathlib import Path

import pytest

from arena.errors import BadInputError
from arena.site.output_folder import replacing


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def publish(out, files, then=lambda: None, league="spring"):
    with replacing(out, league) as draft:
        put(draft, files)
        then()


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != ".arena-site")
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def interrupt():
    raise KeyboardInterrupt


def test_a_site_is_replaced_whole(tmp_path):
    publish(tmp_path / "www/site", {"index.html": "old", "games/1.html": "old"})
    publish(tmp_path / "www/site", {"index.html": "new"})
    assert contents(tmp_path) == {"www/site/index.html": "new"}


def test_an_empty_folder_is_taken(tmp_path):
    publish(tmp_path, {"index.html": "new"})
    assert contents(tmp_path) == {"index.html": "new"}


def test_what_someone_added_to_a_site_is_kept(tmp_path):
    added = {"CNAME": "example.org", ".git/HEAD": "main", "games/notes.txt": "mine"}
    publish(tmp_path, {"index.html": "old", "games/1.html": "old"})
    put(tmp_path, added)
    for _ in range(2):
        publish(tmp_path, {"index.html": "new"})
        assert contents(tmp_path) == added | {"index.html": "new"}


@pytest.mark.parametrize(
    "files",
    [{"site/index.html": "theirs"}, {f"site/{'.arena-site'}": "theirs"}, {"site": "a file"}],
)
def test_anything_else_is_refused(tmp_path, files):
    put(tmp_path, files)
    with pytest.raises(BadInputError, match="new or empty folder"):
        publish(tmp_path / "site", {"index.html": "new"})
    assert all((tmp_path / name).read_text() == text for name, text in files.items())


def test_a_folder_that_fills_during_the_build_is_refused(tmp_path):
    with pytest.raises(BadInputError):
        publish(tmp_path / "site", {"a": "new"}, lambda: put(tmp_path, {"site/a": "theirs"}))
    assert contents(tmp_path) == {"site/a": "theirs"}


def test_the_working_folder_is_not_pulled_from_under_the_shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInputError, match="working folder"):
        publish(Path(), {"index.html": "new"})


def test_a_link_to_a_site_stays_a_link(tmp_path):
    publish(tmp_path / "real", {"index.html": "old"})
    (tmp_path / "link").symlink_to("real")
    publish(tmp_path / "link", {"index.html": "new"})
    assert (tmp_path / "link").is_symlink()
    assert contents(tmp_path / "real") == {"index.html": "new"}


def test_an_interrupted_build_leaves_the_old_site_or_none(tmp_path):
    publish(tmp_path / "site", {"index.html": "old"})
    for name in ("site", "first"):
        with pytest.raises(KeyboardInterrupt):
            publish(tmp_path / name, {"index.html": "new"}, interrupt)
    assert contents(tmp_path) == {"site/index.html": "old"}
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_a_failed_swap_puts_the_old_site_back(tmp_path, monkeypatch):
    publish(tmp_path / "site", {"index.html": "old"})
    rename = Path.rename
    monkeypatch.setattr(
        Path, "rename", lambda path, to: interrupt() if path.name == "new" else rename(path, to)
    )
    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path / "site", {"index.html": "new"})
    assert contents(tmp_path) == {"site/index.html": "old"}


@pytest.mark.parametrize("name", ["index.html", "gone.html", "added.html"])
def test_a_file_that_someone_wrote_is_never_replaced(tmp_path, name):
    publish(tmp_path, {"index.html": "old", "gone.html": "old"})
    put(tmp_path, {name: "mine"})
    before = contents(tmp_path)
    with pytest.raises(BadInputError, match=f"would be lost: {name}. "):
        publish(tmp_path, {"index.html": "new", "added.html": "new"})
    assert contents(tmp_path) == before
    (tmp_path / name).unlink()
    publish(tmp_path, {"index.html": "new"})
    assert contents(tmp_path) == {"index.html": "new"}


def test_another_leagues_folder_is_refused(tmp_path):
    publish(tmp_path, {"index.html": "old"})
    with pytest.raises(BadInputError, match="another league"):
        publish(tmp_path, {"index.html": "new"}, league="autumn")
    assert contents(tmp_path) == {"index.html": "old"}


def test_a_checkout_with_other_line_ends_and_times_is_not_a_change(tmp_path):
    publish(tmp_path, {"standings.csv": "a\r\nb\r\n"})
    put(tmp_path, {"standings.csv": "a\nb\n"})
    publish(tmp_path, {"standings.csv": "new"})
    assert contents(tmp_path) == {"standings.csv": "new"}


def test_in_a_site_of_the_first_release_a_change_is_known_by_its_time(tmp_path):
    manifest = "# Written by `arena site`, which will replace the files below.\nindex.html\n"
    put(tmp_path, {".arena-site": manifest, "index.html": "old"})
    os.utime(tmp_path / ".arena-site", (0, 0))
    with pytest.raises(BadInputError, match="would be lost"):
        publish(tmp_path, {"index.html": "new"})
    os.utime(tmp_path / "index.html", (1, 1))
    publish(tmp_path, {"index.html": "new"})
    assert contents(tmp_path) == {"index.html": "new"}
