import tomllib

import pytest
from in_process import invoke

from benchmarks.shared.c_programs import ENGINE


@pytest.mark.parametrize("language", ["python", "javascript", "cpp", "rust", "java"])
def test_a_starter_has_a_bot_toml_and_a_readme_with_its_name(tmp_path, language):
    invoke("new-bot", tmp_path / "deep/hasty", "--lang", language)
    assert "command" in tomllib.loads((tmp_path / "deep/hasty/bot.toml").read_text())
    assert (tmp_path / "deep/hasty/README.md").read_text().startswith("# hasty\n")


@pytest.mark.parametrize(
    ("folder", "plugin", "package"),
    [
        ("Çay Evi 2", "cay-evi-2", "arena_bot_cay_evi_2"),
        ('a"b$c', "a-b-c", "arena_bot_a_b_c"),
        ("商人", "mybot", "arena_bot_mybot"),
    ],
)
def test_any_folder_gives_a_valid_plugin_name(tmp_path, folder, plugin, package):
    invoke("new-bot", tmp_path / folder)
    project = tomllib.loads((tmp_path / folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"]["arena.bots"] == {plugin: f"{package}.bot"}


def test_it_fills_the_working_folder_beside_other_files(tmp_path, monkeypatch):
    (tmp_path / "mine/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "mine")
    invoke("new-bot", ".")
    assert (tmp_path / "mine/README.md").read_text().startswith("# mine\n")


def test_it_writes_nothing_if_any_file_is_in_the_way(tmp_path):
    (tmp_path / "bot.py").write_text("a week of work")
    assert "already has bot.py" in invoke("new-bot", tmp_path, exit_code=2).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a week of work"]


@pytest.mark.parametrize(
    ("folder", "cause"), [("file", "not a folder"), ("file/bot", "not a folder"), ("a@b", '"@"')]
)
def test_a_folder_that_cannot_be_a_bot_is_refused(tmp_path, folder, cause):
    (tmp_path / "file").touch()
    assert cause in invoke("new-bot", tmp_path / folder, exit_code=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize("language", ["cpp", "rust"])
def test_a_compiled_searching_starter_gets_the_whole_engine(tmp_path, language):
    invoke("new-bot", tmp_path, "--lang", language, "--search")
    sources = list(ENGINE.rglob("*.[ch]"))
    assert ENGINE / "core/json.c" in sources
    for source in sources:
        copy = tmp_path / "engine" / source.relative_to(ENGINE)
        assert copy.read_bytes() == source.read_bytes()


def test_an_engine_folder_of_ones_own_is_in_the_way(tmp_path):
    (tmp_path / "engine").mkdir()
    refusal = invoke("new-bot", tmp_path, "--lang", "cpp", "--search", exit_code=2)
    assert "already has engine" in refusal.stderr
    assert list(tmp_path.rglob("*")) == [tmp_path / "engine"]


def test_a_language_with_no_searching_starter_is_told_those_that_have_one(tmp_path):
    refusal = invoke("new-bot", tmp_path / "bot", "--lang", "java", "--search", exit_code=2)
    assert "python, cpp, rust" in refusal.stderr
    assert not (tmp_path / "bot").exists()
