import importlib.util
import shutil
from pathlib import Path

import pytest
from bot_folders import SHORT_GAMES
from hand_ins import importing, offline, tarred, under, wheel, write
from in_process import invoke

from arena.entrants.packages import installation
from arena.entrants.packages.record import changed_packages, record
from arena.errors import BadInputError
from arena.league.setup import load_league

pytestmark = pytest.mark.usefixtures("warm_starts")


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


def test_a_package_may_be_added_but_not_changed_or_removed(project):
    def installed(*versions):
        wanted = listed(project, *versions)
        for name, version in (pin.split("==") for pin in versions):
            metadata = f"Name: {name}\nVersion: {version}\n"
            write(wanted.folder, {f"{name}-{version}.dist-info/METADATA": metadata})
        return wanted

    record(installed("a==1"), project.root)
    assert list(changed_packages(installed("a==1", "b==1"), project.root)) == []
    for packages in (installed("a==2"), installed("b==1"), None):
        (change,) = changed_packages(packages, project.root)
        assert "had a==1," in change


def test_a_wheel_that_was_built_again_is_a_change(project):
    file = wheel(project.root)
    record(listed(project, file), project.root)
    assert list(changed_packages(listed(project, file), project.root)) == []
    write(project.root, {file: "rebuilt"})
    (change,) = changed_packages(listed(project, file), project.root)
    assert Path(file).name in change


@pytest.mark.slow
def test_a_damaged_cache_is_installed_again_and_a_folder_keeps_its_packages(project, monkeypatch):
    monkeypatch.chdir(project.root)
    write(project.root, under("ada", importing("spice")))
    folder = Path(listed(project, file := wheel(project.root)).folder)
    Path("c.toml").write_text(f'packages = ["{file}"]{SHORT_GAMES}')
    gate = ("gate", "ada", "ada", "--config", "c.toml", "--jobs", 1, "--out", "g", "--max-blocks")
    invoke(*gate, 1, exit_code=4)
    for module in folder.rglob("*.py"):
        module.write_text("raise SystemExit")
    assert "Installed spice==1.2." in invoke(*gate, 2, exit_code=4).stderr
    Path("c.toml").write_text(SHORT_GAMES)
    assert "the bots had spice==1.2," in invoke(*gate, 2, exit_code=2).stderr


@pytest.mark.slow
def test_an_emptied_cache_gets_the_versions_that_a_league_had(project, monkeypatch):
    old = project.root / wheel(project.root)
    wheel(project.root, version="1.3")
    for variable in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(variable, str(old.parent))
    packages = listed(project, "spice")
    Path(packages.folder).mkdir()
    installation.install(packages, ["spice==1.2"])
    assert installation.pins(Path(packages.folder)) == ["spice==1.2"]


@pytest.mark.slow
def test_a_results_folder_cannot_choose_where_a_package_comes_from(project, monkeypatch):
    usual = project.root / wheel(project.root, version="1.3")
    for variable in ("PIP_FIND_LINKS", "UV_FIND_LINKS"):
        monkeypatch.setenv(variable, str(usual.parent))
    (elsewhere := project.root / "elsewhere").mkdir()
    planted = elsewhere / wheel(elsewhere)
    installation.install(packages := listed(project, "spice"), [f"spice @ {planted.as_uri()}"])
    assert installation.pins(Path(packages.folder)) == ["spice==1.3"]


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
