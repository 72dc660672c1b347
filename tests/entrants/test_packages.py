import importlib.util
import shutil
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES
from hand_ins import importing, offline, tarred, under, wheel, write
from in_process import invoke

from arena.entrants.packages import installation
from arena.errors import BadInputError
from arena.league.setup import load_league


@pytest.fixture(autouse=True)
def _offline(project, monkeypatch):
    offline(monkeypatch, project.root / "cache")


def listed(project, *wanted):
    return load_league(project.write(packages=list(wanted)).file).limits.packages


def test_a_list_has_one_folder_in_any_order_and_another_when_a_wheel_changes(project):
    file = wheel(project.root)
    folder = listed(project, "numpy >= 2", file).folder
    assert listed(project, file, "numpy>=2").folder == folder
    write(project.root, {file: "rebuilt"})
    assert listed(project, file, "numpy>=2").folder != folder
    assert not Path(folder).exists()


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("--pre", "not a requirement"),
        ("numpy, scipy", "not a requirement"),
        ("absent.whl", "cannot be read"),
        ("x @ git+https://example.org/x.git", "not a wheel"),
        ("source.tar.gz", "not a wheel"),
    ],
)
def test_a_bad_item_is_named(project, item, cause):
    with pytest.raises(BadInputError, match=cause):
        listed(project, item)


def test_a_change_of_versions_between_runs_is_named_once(project):
    def installed(*versions):
        wanted = listed(project, *versions)
        for name, version in (pin.split("==") for pin in versions):
            metadata = f"Name: {name}\nVersion: {version}\n"
            write(wanted.folder, {f"{name}-{version}.dist-info/METADATA": metadata})
        return installation.record(wanted, project.root)

    assert (installed("a==1"), installed("a==1", "b==1")) == (None, None)
    assert "earlier games had a==1," in installed("a==2", "b==1")
    assert installed("a==2", "b==1") is None


@pytest.mark.slow
def test_entries_and_builds_see_the_packages_which_are_installed_once(project):
    needs_more = importing("torch") | {"requirements.txt": "spice\ntorch"}
    write(project.root / "entries", under("ada", importing("spice")) | under("cy", needs_more))
    project.folder("entries/bo", build=["python3", "-c", "import spice"])
    keys = {"bots": [{"path": "entries/*"}], "packages": [wheel(project.root)]}
    assert "Installed spice==1.2." in project.write(**keys).run("--exclude-broken").stderr
    assert dict(project.statuses())["cy"] == "excluded"
    assert {tuple(sorted(names)) for names, _ in project.games()} == {("ada", "bo")}
    assert (project.out / "packages.txt").read_text() == "spice==1.2\n"
    assert str(project.root / "cache").encode() not in (project.out / "results.db").read_bytes()
    assert importlib.util.find_spec("spice") is None

    confined = {"sandbox": bool(shutil.which("bwrap"))}
    stderr = project.write(**keys, out="2", limits=confined).run("--exclude-broken").stderr
    assert "Install" not in stderr
    assert stderr.count("Excluded") == stderr.count("asks for torch") == 1


@pytest.mark.slow
def test_a_source_package_is_never_built_and_nothing_stays_half_installed(project, monkeypatch):
    setup_py = f"open({str(project.root / 'ran')!r}, 'w')"
    write(project.root, {"index/spice-1.tar.gz": tarred({"spice-1/setup.py": setup_py})})
    for variable in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(variable, str(project.root / "index"))
    folder = Path(listed(project, "spice").folder)
    assert "needs a wheel" in project.run(expect=1).stderr
    assert (list(folder.parent.iterdir()), (project.root / "ran").exists()) == ([], False)


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", [False, True])
def test_a_config_file_gives_its_packages_to_every_command(project, monkeypatch, sandbox):
    if sandbox and not shutil.which("bwrap"):
        pytest.skip("needs bubblewrap")
    monkeypatch.chdir(project.root)
    write(project.root, under("ada", importing("spice")))
    limits = f"[limits]\nsandbox = {sandbox}"
    Path("c.toml").write_text(f'packages = ["{wheel(project.root)}"]{SHORT_GAMES}{limits}')
    flags = ("--config", "c.toml", "--jobs", 1)
    invoke("match", "ada", "ada", "--games", 2, *flags)
    if not sandbox:
        invoke("gate", "ada", "ada", "--max-blocks", 1, *flags, exit_code=4)
        tuned = invoke("tune", "ada", "--param", "x=0..9", "--games", 4, *flags)
        assert "fault" not in tuned.stdout
        invoke("play", "ada", "--hint", "ada", "--config", "c.toml")
        invoke("check", "ada", "--players", 2, *flags)
