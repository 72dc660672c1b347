import itertools
import json
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from in_process import invoke
from positions import DEALER, position

from arena.engine import EXPANSIONS, Game
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import encode
from benchmarks.shared.c_programs import request_lines

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]
NEEDS = {"python": sys.executable, "cpp": "g++", "rust": "rustc"}
COMPILED = ["cpp", "rust"]
CHEAP = {"width": 2, "depth": 3}
FOREVER = 600_000  # ms


class Starter:
    """A searching starter, built as its bot.toml says."""

    def __init__(self, folder, language):
        invoke("new-bot", folder, "--lang", language, "--search")
        settings = tomllib.loads((folder / "bot.toml").read_text())
        subprocess.run(settings.get("build", ["true"]), cwd=folder, check=True)
        self.folder = folder
        self.command = [word.format(python=sys.executable) for word in settings["command"]]

    def run(self, messages, **options):
        lines = map(json.dumps, [{"type": "hello", "protocol": 1, "options": options}, *messages])
        text = "".join(f"{line}\n" for line in lines)
        return subprocess.run(
            self.command, cwd=self.folder, input=text, capture_output=True, text=True
        )

    def answer(self, messages, **options):
        """Its actions, which must all be legal, and its stderr."""
        run = self.run(messages, **options)
        assert run.returncode == 0, run.stderr
        answers = list(map(json.loads, run.stdout.splitlines()))[1:]
        requests = [message for message in messages if message["type"] == "act"]
        for request, answer in zip(requests, answers, strict=True):
            assert answer["id"] == request["id"]
            assert answer["action"] in request["legal"]
        return [answer["action"] for answer in answers], run.stderr


@pytest.fixture(scope="module")
def starters(tmp_path_factory, quick_compilers):
    built = {}

    def starter(language):
        if not shutil.which(NEEDS[language]):
            pytest.skip(f"needs {NEEDS[language]}")
        if language not in built:
            built[language] = Starter(tmp_path_factory.mktemp(language), language)
        return built[language]

    return starter


def messages_of(game, seed=1, move_ms=FOREVER):
    start, *requests = map(json.loads, request_lines(game, seed))
    return [start, *(request | {"move_ms": move_ms} for request in requests)]


@pytest.fixture(scope="module")
def every_variant():
    """Requests from all seats, in each combination of expansions, at 2 to 5 seats."""
    messages = []
    for seed, wanted in enumerate(itertools.product([False, True], repeat=len(EXPANSIONS))):
        expansions = list(itertools.compress(EXPANSIONS, wanted))
        start, *requests = messages_of(Game(2 + seed % 4, expansions, max_rounds=25), seed)
        for seat in range(start["game"]["players"]):
            messages.append(start | {"seat": seat})
            messages += [request for request in requests if request["view"]["seat"] == seat]
    return messages


def test_cpp_and_rust_choose_alike_in_every_variant(starters, every_variant):
    some = [m for n, m in enumerate(every_variant) if m["type"] == "start" or n % 4 == 0]
    actions, complaints = starters("cpp").answer(some, **CHEAP)
    assert not complaints
    assert starters("rust").answer(some, **CHEAP) == (actions, "")


def test_the_python_one_answers_in_every_variant(starters, every_variant):
    some = [m for n, m in enumerate(every_variant) if m["type"] == "start" or n % 20 == 0]
    assert starters("python").answer(some, width=1, depth=1)[1] == ""


def opening(**holdings):
    """Seat 0's first request on short-paths, where the Dealer is three steps away."""
    session = GameSession(Game(2, layout="short-paths"), "1", Clock(FOREVER, 0))
    start, request = (json.loads(encode(m)) for m in (session.start(0), session.act(0, 0)))
    session.advance()
    request["legal"] = [name for name in session.legal() if name.startswith("move")]
    request["view"]["hand"] = ["POST"]  # no help with moving
    request["view"]["players"][0] |= holdings
    return [start, request]


@pytest.mark.parametrize("language", NEEDS)
def test_depth_finds_a_ruby_that_is_two_turns_away(starters, language):
    rich = opening(lira=17, rubies=5, family=6)  # from the Police Station it would take one turn
    towards_the_dealer = {"move 1", "move 9", "move 11", "move 3"}
    only_rubies = {"tile": 0, "extension": 0, "good": 1000}
    (deep,), _ = starters(language).answer(rich, width=50, depth=2, **only_rubies)
    (shallow,), _ = starters(language).answer(rich, width=50, depth=1, **only_rubies)
    assert deep in towards_the_dealer
    assert shallow not in towards_the_dealer


@pytest.mark.parametrize("language", NEEDS)
def test_it_reports_its_depth_and_its_nodes(starters, language):
    shallow, deep = (
        json.loads(starters(language).run(opening(), width=20, depth=depth).stdout.splitlines()[-1])
        for depth in (1, 2)
    )
    assert (shallow["note"], deep["note"]) == ("depth 1", "depth 2")
    assert len(opening()[1]["legal"]) < shallow["counters"]["nodes"] < deep["counters"]["nodes"]


@pytest.mark.parametrize("language", NEEDS)
def test_it_buys_its_last_ruby_before_it_catches(starters, language):
    game = position(at=DEALER, rubies=4, lira=12, others={1: {"family": DEALER}})
    start, request = opening()
    start["game"] = game.game.settings | {"layout": game.view["layout"]}
    request |= {"view": game.view, "legal": game.legal}
    assert starters(language).answer([start, request]) == (["buy ruby"], "")


@pytest.mark.parametrize("language", NEEDS)
def test_the_clock_caps_the_search(starters, language):
    rushed = messages_of(Game(2, ["mocha", "letters"], max_rounds=6), move_ms=0)
    widest, _ = starters(language).answer(rushed, width=1000, depth=100)
    assert widest == starters(language).answer(rushed, width=1000, depth=1)[0]


@pytest.mark.parametrize("language", [name for name in NEEDS if name != "python"])
def test_under_other_rules_it_warns_and_answers_from_legal(starters, language):
    start, request = opening()
    unheard_of = request | {"legal": ["fly 1", "fly 2"]}
    _, warning = starters(language).answer([start | {"rules": "99-0"}, request, unheard_of])
    assert "rules version" in warning


@pytest.mark.parametrize("language", COMPILED)
def test_a_start_with_no_rules_is_of_revision_1(starters, language):
    start, request = opening()
    del start["rules"]
    assert "rules version" in starters(language).answer([start, request])[1]


@pytest.mark.parametrize("language", NEEDS)
def test_it_plays_on_when_the_engine_refuses_a_request(starters, language):
    start, request = opening()
    broken = request | {"view": request["view"] | {"hand": ["NO_SUCH_CARD"]}}
    _, complaints = starters(language).answer([start, broken, request])
    assert complaints.count("The engine refused a request") == 1


@pytest.mark.parametrize("language", NEEDS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"widht": 3}, "there is no option widht"),
        ({"width": 0}, "width must be a number from 1 to 1000"),
        ({"ruby": "dear"}, "ruby must be a number from 0 to 100000"),
    ],
)
def test_a_bad_option_is_named(starters, language, options, cause):
    run = starters(language).run([], **options)
    assert run.returncode != 0
    assert cause in run.stdout + run.stderr


@pytest.mark.parametrize("language", NEEDS)
def test_the_readme_has_the_options_and_defaults_of_the_code(tmp_path, language):
    invoke("new-bot", tmp_path, "--lang", language, "--search")
    file, pattern = {
        "python": ("bot.py", r"(?m)^    (\w+): int = (\d+)$"),
        "cpp": ("options.hpp", r'take\("(\w+)", (\d+)'),
        "rust": ("options.rs", r"(?m)^    (\w+) = (\d+)"),
    }[language]
    documented = []
    for names, values in re.findall(
        r"(?m)^\| (`.*`) \| ([\d, ]+) \|", (tmp_path / "README.md").read_text()
    ):
        documented += zip(re.findall(r"\w+", names), values.split(", "), strict=True)
    assert len(documented) == 23
    assert sorted(re.findall(pattern, (tmp_path / file).read_text())) == sorted(documented)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
@pytest.mark.parametrize("language", COMPILED)
def test_it_builds_and_passes_the_check_in_the_sandbox(tmp_path, language):
    if not shutil.which(NEEDS[language], path="/usr/local/bin:/usr/bin"):
        pytest.skip(f"needs the system's {NEEDS[language]}")
    invoke("new-bot", tmp_path / "bot", "--lang", language, "--search")
    report = invoke("check", tmp_path / "bot", "--sandbox", "--move", "30s").stdout
    assert "ok       legality" in report
