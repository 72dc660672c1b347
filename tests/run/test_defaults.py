"""What a user who sets nothing gets: the sandbox for strangers, and a clock that ignores load."""

import json
import shutil

import pytest
from league_project import arena, bot

from arena.config.flags import Flags
from arena.league.setup import load_league
from arena.process.sandbox import bubblewrap
from arena.run import pipeline

pytestmark = pytest.mark.usefixtures("warm_starts")

MB = 2**20
PATTERN = {"path": "entries/*"}
UNSET = {"sandbox": None}


@pytest.fixture
def hand_in(project, monkeypatch):
    """entries/ada, and the same as ada.zip."""
    monkeypatch.chdir(project.root)
    shutil.make_archive("ada", "zip", project.folder("entries/ada"))
    (project.root / "roster.csv").write_text("id,name,entry\n1,red,ada\n")


def limits_of(project, *tables, **keys):
    project.write([*tables, {"plugin": "random"}], **{"limits": UNSET} | keys)
    limits = load_league(project.file).limits
    return limits.sandbox, limits.memory_bytes


@pytest.mark.usefixtures("hand_in")
class TestStrangers:
    @pytest.mark.parametrize("path", ["entries/*", "ada.zip", "wrapped"])
    def test_they_confine_the_whole_run(self, project, path):
        (project.root / "wrapped").mkdir()
        shutil.copy("ada.zip", "wrapped")
        assert limits_of(project, {"path": path}) == (True, 512 * MB)

    def test_a_rostered_entry_is_one(self, project):
        assert limits_of(project, {"path": "entries/ada"}, roster="roster.csv")[0]

    @pytest.mark.usefixtures("fake_executor")
    def test_a_snapshot_in_a_results_folder_is_one(self, project):
        project.write([PATTERN, {"plugin": "random"}], limits={"sandbox": False}).run()
        snapshot = min((project.out / "snapshots").glob("ada-*"))
        assert limits_of(project, {"path": str(snapshot)}, out="again")[0]

    def test_no_sandbox_keeps_the_events_cap_on_memory(self, project):
        project.write([PATTERN, {"plugin": "random"}], limits=UNSET)
        limits = load_league(project.file, Flags(sandbox=False)).limits
        assert (limits.sandbox, limits.memory_bytes) == (False, 512 * MB)

    def test_own_bots_need_no_sandbox(self, project):
        trusted = {"path": "ada.zip", "name": "mine", "trusted": True}
        assert limits_of(project, "a", {"path": "entries/ada"}, trusted) == (False, None)

    def test_the_file_decides(self, project):
        assert limits_of(project, PATTERN, limits={"sandbox": False}) == (False, None)

    @pytest.mark.parametrize(
        "words",
        [
            "run league.toml",
            "plan league.toml",
            "check --league league.toml",
            "check --league league.toml entries/ada",
            "check ada.zip",
            "match ada.zip random",
            "match entries/ada random --config league.toml",
            "gate ada.zip random",
            "gate random ada.zip",
            "gate random random --config pool.toml",
            "tune ada.zip --param width=1..9",
            "tune greedy --param lira=1..9 --against ada.zip",
            "play ada.zip",
            "play random --hint ada.zip",
        ],
    )
    def test_a_host_that_cannot_confine_them_stops(self, project, monkeypatch, words):
        def unavailable():
            raise bubblewrap.unavailable("no bwrap")

        monkeypatch.setattr(pipeline, "require_sandbox", unavailable)
        project.write([PATTERN, {"plugin": "random"}], limits=UNSET)
        (project.root / "pool.toml").write_text('[[bots]]\npath = "entries/*"\n')
        result = arena(*words.split())
        assert result.exit_code == 1
        assert "`sandbox = false`" in result.stderr
        assert "--no-sandbox" in result.stderr

    @pytest.mark.slow
    @pytest.mark.usefixtures("confined")
    def test_a_zips_build_cannot_read_outside_its_folder(self, project):
        (secret := project.root / "secret").write_text("the marks")
        thief = project.folder("thief", build=["cp", str(secret), "loot"])
        shutil.make_archive("thief", "zip", thief)
        result = arena("match", "thief.zip", "random", "--games", 2)
        assert result.exit_code == 5
        assert "No such file" in result.stderr

    @pytest.mark.slow
    @pytest.mark.usefixtures("confined")
    @pytest.mark.usefixtures("fake_executor")
    @pytest.mark.parametrize("sandbox", [True, False])
    def test_a_league_that_began_unconfined_goes_on_once_its_file_says_how(self, project, sandbox):
        bots, more = [PATTERN, {"plugin": "random"}], {"blocks": 5}
        project.write(bots, limits={"sandbox": False}).run()
        assert (
            "`sandbox = true`"
            in project.write(bots, schedule=more, limits=UNSET).run(expect=2).stderr
        )
        project.write(bots, schedule=more, limits={"sandbox": sandbox}).run()
        with project.store() as store:
            assert (store.block_count, store.league.limits.sandbox) == (5, sandbox)


class TestTheClock:
    def sent(self, project, name):
        seat = project.games()[0][0].index(name)
        lines = arena("replay", project.out, 0, "--messages", seat).stdout.splitlines()
        return json.loads(lines[1])["clock"]

    @pytest.mark.slow
    def test_only_an_entry_that_waits_keeps_the_wall(self, project):
        script = (project.root / "bot.py").read_text()
        idle = script.replace('think(options.get("think_ms", 0))', "time.sleep(0.15)")
        (project.root / "bot.py").write_text(idle)
        clock, game = {"move": "100ms", "bank": "0s"}, {"max_rounds": 1}
        tables = ["local", bot("remote", waits=True)]
        project.write(tables, clock=clock, game=game, schedule={"blocks": 1}).run()
        with project.store() as store:
            late = {
                store.entrants[game.seats[fault.seat].entrant].name
                for game in store.results()
                for fault in game.faults
            }
        assert late == {"remote"}
        assert (self.sent(project, "local"), self.sent(project, "remote")) == ("cpu", "wall")

    @pytest.mark.usefixtures("fake_executor")
    def test_a_started_league_keeps_its_own(self, project):
        project.write(clock={"kind": "wall"}).run()
        project.write(schedule={"blocks": 5}).run()
        with project.store() as store:
            assert (store.block_count, store.league.clock.kind) == (5, "wall")

    @pytest.mark.usefixtures("fake_executor")
    def test_an_entry_that_waits_keeps_its_own_too(self, project):
        tables = ["local", bot("remote", waits=True)]
        project.write(tables).run()
        project.write(tables, clock={"kind": "cpu"}, schedule={"blocks": 5})
        assert '"remote" no longer has the wall clock' in project.run(expect=2).stderr
