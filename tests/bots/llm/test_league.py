"""Whole commands, with the plugin in processes of its own."""

import csv
import io
import json
import re
import sys
from collections import Counter

import pytest
from league_project import arena
from msgspec.structs import replace

from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec, Rights
from arena.run.twins import TwinGuard
from arena_bots.llm import arena_bot
from benchmarks.shared.mock_endpoint import KINDS, Unruly, completion, error, legal_in, serving

pytestmark = pytest.mark.usefixtures("warm_starts")

pytest.importorskip("httpx2")

KEY = "sk-canary-0123456789"


def model(name, url, **options):
    return {"name": name, "plugin": "llm", "options": {"base_url": url, "model": name} | options}


def obedient(request):
    return completion(f"ACTION: {legal_in(request)[-1]}", usage=(2900, 100))


@pytest.mark.slow
def test_an_unruly_endpoints_counts_are_the_bots(project, tmp_path):
    mock = Unruly(tries=2)
    with serving(mock) as url:
        bots = [model(name, url, tries=2) for name in ("ada", "bo")]
        project.write(bots, game={"max_rounds": 5}, schedule={"blocks": 4})
        table = project.run().stdout
    assert (len(project.games()), set(mock.kinds)) == (8, set(KINDS))
    assert all("at random" in fault.detail for fault in project.faults())
    counted, played = {"ada": Counter(), "bo": Counter()}, Counter()
    with project.store() as store:
        for game in store.results():
            played.update(action for *_, action in store.game(game.game).actions)
            for seat in game.seats:
                counted[store.entrants[seat.entrant].name].update(seat.counters)
    assert counted == mock.counts
    assert mock.chosen <= played

    def show(style):
        return arena("leaderboard", project.out, "--format", style).stdout

    arena("site", project.out, "--out", tmp_path / "site")
    page = re.sub("<.*?>", " ", (tmp_path / "site/index.html").read_text())
    rows = zip(
        json.loads(show("json"))["bots"], csv.DictReader(io.StringIO(show("csv"))), strict=True
    )
    for bot, row in rows:
        own = mock.counts[bot["name"]]
        for name in ("tokens", "retries", "fallbacks"):
            assert bot[name] == int(row[name]) == own[name] > 0
        decisions = own["requests"] - own["retries"]
        figures = own["tokens"], own["tokens"] / 8, decisions, own["retries"], own["fallbacks"]
        line = r"[ |]+".join([bot["name"], *(f"{figure:,.0f}" for figure in figures)])
        assert all(re.search(line, text) for text in (table, show("md"), page))


@pytest.mark.slow
def test_a_refused_key_stops_the_run_and_an_echoed_key_is_kept_nowhere(project, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    answers = [error(401, KEY)]

    def echo(request):
        echoed = request["headers"]["authorization"]
        text = f"{echoed} {'x' * 1955} {echoed}\nACTION: 1"  # the second is where a note is cut
        return answers.pop() if answers else completion(text)._replace(headers=[("X-Key", echoed)])

    with serving(echo) as url:
        rival = project.folder("rival", options={"log": str(project.root / "log")})
        bots = [model("ada", url, api_key_env="MY_KEY"), {"path": rival.name}]
        project.write(bots, keep_logs=True, schedule={"blocks": 1})
        stopped = project.run(expect=1)
        assert f'"ada" stopped the run: the endpoint {url} refuses the key' in stopped.stderr
        assert project.stored_blocks() == 0
        shown = stopped.output + project.run().output
    assert (len(project.games()), project.faults()) == (2, [])
    for flags in ([], ["--log", 0], ["--log", 1]):
        shown += arena("replay", project.out, 0, *flags).output
    assert "{Bearer [secret]" in shown
    assert "PYTHONHASHSEED" in (project.root / "log").read_text()
    assert "sk-c" not in shown
    files = filter(lambda path: path.is_file(), project.root.rglob("*"))
    assert [path for path in files if b"sk-c" in path.read_bytes()] == []


@pytest.mark.slow
def test_a_forfeit_is_a_fault_that_keeps_its_counts(project):
    with serving(lambda _: completion("Hmm.")) as url:
        project.write([model("ada", url, forfeit=True), "b"], schedule={"blocks": 1})
        table = project.run().stdout
    assert [fault.kind for fault in project.faults()] == ["illegal", "illegal"]
    assert re.search(r"ada +18,060 +9,030 +2 +4 +0\n", table)


@pytest.mark.slow
def test_a_model_that_never_names_an_action_loses_every_game(project):
    with serving(lambda _: completion("Hmm.", model="tiny.gguf")) as url:
        project.write([model("ada", url, tries=1), "b"], schedule={"blocks": 1}).run()
    assert [fault.kind for fault in project.faults()] == ["illegal", "illegal"]
    told = arena("replay", project.out, 0).stdout
    assert re.search(r"ada in seat \d, illegal: made (\d+) of its \1 decisions at random", told)
    assert "ada was served by tiny.gguf" in told
    assert arena("verify", project.out).exit_code == 0


@pytest.mark.slow
def test_two_names_for_one_model_are_refused(project):
    with serving(lambda _: completion("ACTION: 1", model="only.gguf")) as url:
        project.write([model("ada", url), model("bo", url + "/")], schedule={"blocks": 1})
        assert 'answers both with "only.gguf"' in project.run(expect=2).stderr
        assert project.stored_blocks() == 0
        warm = model("bo", url, model="ada", params={"temperature": 1})
        project.write([model("ada", url), warm], schedule={"blocks": 1}).run()


@pytest.mark.slow
def test_a_twin_of_a_model_in_the_stored_games_is_refused(project):
    with serving(lambda _: completion("ACTION: 1", model="only.gguf")) as url:
        project.write([model("ada", url), "b"], schedule={"blocks": 1}).run()
        with project.store() as store:
            (version,) = (e.version for e in store.entrants if e.name == "ada")
            specs = [
                BotSpec(
                    name, version, options=model(name, url)["options"], rights=Rights(waits=True)
                )
                for name in ("ada", "bo")
            ]
            guard, (block,) = TwinGuard(specs, store), store.block_records()
    game = block.games[0]
    seats = tuple(replace(seat, bot="bo") for seat in game.seats)
    with pytest.raises(BadInputError, match="answers both"):
        guard.inspect(replace(block, games=(replace(game, seats=seats),)))


@pytest.mark.slow
def test_plan_asks_then_estimates_the_tokens_from_one_short_game(project):
    asked = Counter()

    def respond(request):
        asked[request["model"]] += 1
        return obedient(request)

    with serving(respond) as url:
        bots = [model("ada", url), model("bo", url, max_game_tokens=75_000)]
        project.write(bots, game={"max_rounds": 30}, schedule={"blocks": 5})
        assert "this spends the tokens of ada, bo" in arena("plan", project.file).stderr
        assert not asked
        result = arena("plan", project.file, "--jobs", 8, "--yes")
    assert "from a trial of 1 game" in result.stdout
    # Ten games, each ten times as long as the trial's.
    assert f": ada {asked['ada'] * 3000 * 10 * 10:,}, bo 750,000\n" in result.stdout


@pytest.mark.slow
def test_check_asks_before_it_spends():
    with serving(lambda _: error(401)) as url:
        check = ["check", f"llm:base_url={url},model=small", "--move", "60s"]
        refused, result = arena(*check), arena(*check, "--yes")
    assert (refused.exit_code, "this spends the tokens of llm" in refused.stderr) == (2, True)
    assert (result.exit_code, "needs a key" in result.stderr) == (1, True)


def test_a_missing_extra_is_named(monkeypatch):
    assert "llm" not in arena("bots").stderr
    monkeypatch.setitem(sys.modules, "httpx2", None)
    for module in ("bot", "endpoint"):
        monkeypatch.delitem(sys.modules, f"arena_bots.llm.{module}", raising=False)
    assert 'pip install ".[llm]"' in arena("bots").stderr
    with pytest.raises(SystemExit, match=r'pip install "\.\[llm\]"'):
        arena_bot()
