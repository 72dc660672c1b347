"""A final that takes the best of another league."""

import json
import shutil

import pytest
from league_project import Project, arena, bot
from msgspec.structs import replace
from public_surface import RELEASE
from release_runs import with_todays_bundled_bots

from arena.league.setup import load_league
from arena.store import StoreWriter

pytestmark = pytest.mark.usefixtures("fake_executor")


def final_of(project, **table):
    return Project(project.root / "final").write([{"from": "../out"} | table])


def versions(project):
    with project.store() as store:
        return {entrant.name: entrant.version for entrant in store.entrants}


def test_the_best_play_in_the_versions_that_qualified(project):
    folder = project.folder("entries/a", options={"elo": 2000})
    project.folder("entries/weak", options={"elo": -2000})
    others = [{"plugin": "random", "name": "b", "options": {"elo": 1000}}, "c"]
    project.write([{"path": "entries/*"}, *others], schedule={"blocks": 30}).run()
    shutil.rmtree(folder)
    for snapshot in (project.out / "snapshots").glob("a-*[0-9a-f]"):
        if not snapshot.suffix:
            (snapshot / "log.txt").write_text("written as it played")
    final = final_of(project, top=3)
    assert "Warning" not in final.run().stderr
    assert versions(final) == {name: versions(project)[name] for name in "abc"}


def test_a_bot_that_ran_in_place_and_has_changed_is_not_passed_off(project):
    project.write("abc").run()
    (project.root / "bot.py").write_text("# better")
    assert "has changed or is gone" in final_of(project).run(expect=2).stderr


def test_a_cut_inside_the_error_bars_draws_a_warning(project):
    project.write([bot("a", options={"elo": 2000}), *"bc"], schedule={"blocks": 10}).run()
    said = final_of(project, top=2).run().stderr
    assert "the cut after rank 2" in said
    doubted = said.split("error bars.")[1].split("To settle")[0]
    assert sorted(part.split(": ")[1] for part in doubted.strip(" .").split(". ")) == ["b", "c"]


def test_a_finalist_that_loses_its_trust_is_named(project):
    project.folder("b")
    project.write([bot("a", trusted=True), {"path": "b", "trusted": True}, "c"]).run()
    named = final_of(project).run().stderr.split("and are not here: ")[1].split(".")[0]
    assert sorted(named.split(", ")) == ["a", "b"]


def test_the_disqualified_do_not_qualify(project):
    project.write([bot("a", options={"elo": 2000}), *"bc"]).run()
    arena("disqualify", project.out, "a", "--reason", "copied")
    project.run()
    final = final_of(project, top=3)
    assert "has only 2 rated bots" in final.run().stderr
    assert sorted(versions(final)) == ["b", "c"]


def test_an_unfinished_qualifier_is_refused(project):
    shutil.copytree(RELEASE / "stored/unfinished", project.out)
    assert "is unfinished" in final_of(project).run(expect=2).stderr


def test_a_league_of_the_first_release_is_a_qualifier(project):
    shutil.copytree(RELEASE / "stored/unfinished", project.out)
    with StoreWriter.open(project.out) as store:
        finished = replace(store.league, blocks=store.block_count)
        store.describe(finished, store.entrants, store.stages)
    final = final_of(project)
    assert 'the code that "planner" played with' in final.run(expect=2).stderr
    with_todays_bundled_bots(project.out)
    final.run()
    assert sorted(versions(final)) == ["planner", "random"]


def test_a_final_does_not_play_its_qualifiers_deals_again(project, monkeypatch):
    monkeypatch.setenv("ARENA_SEED", "5e" * 16)
    project.write("abc", seed=None).run()
    final = Project(project.root / "final").write([{"from": "../out"}], seed=None)
    assert "its qualifier's seed" in final.run(expect=2).stderr
    monkeypatch.delenv("ARENA_SEED")
    final.run()


class TestInheritance:
    @pytest.fixture
    def qualifier(self, project):
        for name in "abc":
            project.folder(f"entries/{name}", options={"salt": name})
        return project.write(
            [{"path": "entries/*"}],
            packages=[],
            game={"players": 2, "expansions": ["mocha", "letters"]},
            clock={"move": "70s", "bank": "1.5s", "kind": "wall"},
            limits={"memory": "300MB", "toolchains": [str(project.root / "entries")]},
            rating={"order": "elo", "beta": 3},
        )

    def final(self, project, text=""):
        (file := project.root / "final.toml").write_text(
            f'out = "final"\n{text}\n[[bots]]\nfrom = "out"\n'
        )
        return file

    def test_a_final_has_its_qualifiers_conditions_and_the_sandbox(self, qualifier):
        qualifier.run()
        before, final = load_league(qualifier.file), load_league(self.final(qualifier))
        assert (final.game, final.clock, final.rating) == (before.game, before.clock, before.rating)
        assert final.limits == replace(before.limits, sandbox=True)

    def test_each_key_of_its_own_wins_even_at_the_usual_default(self, qualifier):
        qualifier.run()
        final = load_league(self.final(qualifier, '[Clock]\nMove = "100ms"\n[game]\nplayers = 3'))
        assert (final.clock.move_ms, final.clock.bank_ms) == (100, 1500)
        assert (final.game.players, final.game.expansions) == ((3,), ("mocha", "letters"))

    def test_another_model_has_its_own_default_order(self, project):
        project.write("abc").run()
        final = self.final(project, 'rating.model = "openskill"\nlimits.sandbox = false')
        assert load_league(final).rating.order == "elo"

    @pytest.mark.parametrize(
        ("key", "item", "table"),
        [("toolchains", "~/.ssh", "limits."), ("packages", "x @ file:///x-1-py3-none-any.whl", "")],
    )
    def test_a_folder_from_someone_else_grants_no_right(self, qualifier, key, item, table):
        qualifier.run()
        (qualifier.out / "host.json").write_text(json.dumps({key: [item]}))
        result = arena("plan", self.final(qualifier))
        assert result.exit_code == 2
        line = f'{key} = ["{item}"]'
        assert line in result.stderr
        limits = load_league(self.final(qualifier, table + line)).limits
        assert (limits.packages.wanted if key == "packages" else limits.toolchains) == (item,)

    def test_a_started_final_keeps_what_it_recorded(self, qualifier):
        qualifier.run()
        rest = "[limits]\nsandbox = false\n[schedule]\nblocks = 3"
        assert arena("run", self.final(qualifier, f"game.expansions = []\n{rest}")).exit_code == 0
        assert load_league(self.final(qualifier, rest)).game.expansions == ()

    def test_a_key_on_which_two_qualifiers_differ_must_be_set(self, qualifier):
        qualifier.run()
        Project(qualifier.root / "other").write("de").run()
        result = arena("run", self.final(qualifier, '[[bots]]\nfrom = "other/out"'))
        assert result.exit_code == 2
        assert 'differ in "packages". Set it here.' in result.stderr

    def test_a_match_is_a_qualifier(self, qualifier):
        folders = [qualifier.root / "entries" / name for name in "ab"]
        assert arena("match", *folders, "greedy:lira=9", "--out", qualifier.out).exit_code == 0
        final = load_league(self.final(qualifier))
        assert sorted(entry.name for entry in final.entries) == ["a", "b", "greedy"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"from": "nowhere"}, "is not a folder"),
        ({"from": "out", "name": "x"}, 'only with "top"'),
        ({"plugin": "random", "top": 2}, '"top" goes with "from"'),
        ({"form": "out"}, 'Did you mean "from"'),
    ],
)
def test_a_bad_table_is_refused(project, table, cause):
    project.write().run()
    assert cause in project.write([table], out="final").run(expect=2).stderr
