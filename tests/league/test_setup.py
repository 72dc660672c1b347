import codecs
import contextlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from league_project import bot, toml_lines
from msgspec import inspect

from arena.config.flags import Flags
from arena.config.league_file import LeagueFile
from arena.errors import BadInputError
from arena.league import DEMO
from arena.league.jobs import planned_blocks
from arena.league.setup import load_league
from arena.protocol.jobs import Clock, Limits

CONFIGS = Path(__file__).parents[2] / "configs"
BOTS = '[[bots]]\nplugin = "greedy"\n[[bots]]\nplugin = "random"\n'
SAMPLE = """\
name = "Café True"
ladder = true

[game]
expansions = ["mocha", "kebab"]
layout = "first-game"
max_rounds = 40

[schedule]
format = "round-robin"

[clock]
move = "2s"

[[bots]]
name = "Zoë"
plugin = "greedy"
options = { Depth = 2 }

[[bots]]
plugin = "random"
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "spring.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_league(path)

    return load


def test_defaults(load):
    setup = load(BOTS)
    assert (setup.name, setup.out, setup.seed) == ("spring", Path("results/spring"), None)
    assert (setup.format.name, setup.blocks, setup.ladder) == ("round-robin", 50, False)
    assert setup.game.settings(2) == {
        "players": 2,
        "expansions": [],
        "layout": "random",
        "max_rounds": 100,
    }
    assert (setup.clock, setup.limits) == (Clock(100, 5000, 10_000, "cpu"), Limits(False, None))
    assert [entry.name for entry in setup.entries] == ["greedy", "random"]


def test_defaults_that_follow_other_keys(load, project):
    assert load("ladder = true\n" + BOTS).format.name == "adaptive"
    assert load("[limits]\nsandbox = true\n" + BOTS).limits.memory_bytes == 512 * 2**20
    assert load_league(project.write("abc").file).game.players == (3,)
    assert load_league(project.write("abcdef").file).game.players == (4,)


def test_out_is_relative_to_the_file_and_the_flag_wins(load, tmp_path):
    assert load('out = "my results\\\\a"\n' + BOTS).out == tmp_path / "my results" / "a"
    assert load_league(tmp_path / "spring.toml", Flags(out=Path("flag"))).out == Path("flag")


def test_a_name_cannot_steer_the_results_elsewhere(load):
    assert load('name = "../../etc/x"\n' + BOTS).out.parent == Path("results")
    assert load('name = ".."\n' + BOTS).out == Path("results/unnamed")


SAVED_OTHERWISE = {
    "byte-order mark": codecs.BOM_UTF8 + SAMPLE.encode(),
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "CR": SAMPLE.replace("\n", "\r"),
    "UTF-16": SAMPLE.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + SAMPLE.encode("utf-16-be"),
    "UTF-16 with no mark": SAMPLE.encode("utf-16-le"),
    "keys in capitals": SAMPLE.replace("[game]", "[GAME]").replace("max_rounds", "Max-Rounds"),
    "values in capitals": SAMPLE.replace("round-robin", "Round Robin")
    .replace("first-game", "FIRST_GAME")
    .replace('"mocha"', '" Mocha "')
    .replace("greedy", "Greedy")
    .replace("= true", "= TRUE"),
    "[[bots]] in two spellings": SAMPLE.replace("[[bots]]", "[[Bots]]", 1),
    "expansions in another order": SAMPLE.replace('"mocha", "kebab"', '"kebab", "mocha"'),
    "decomposed accent": SAMPLE.replace("ë", "e\u0308"),
    "pasted spaces": SAMPLE.replace(" ", "\u00a0"),
    "other unit": SAMPLE.replace("2s", "2000 ms"),
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_file_reads_the_same_however_it_was_saved(load, way):
    setup = load(SAVED_OTHERWISE[way])
    assert setup == load(SAMPLE)
    assert (setup.name, setup.clock.move_ms, setup.game.max_rounds) == ("Café True", 2000, 40)
    assert (setup.entries[0].name, setup.entries[0].options) == ("Zoë", {"Depth": 2})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[game]\nexpansion = []", 'key "expansion" in [game]. Did you mean "expansions"?'),
        ("[shedule]", 'Did you mean "schedule"?'),
        ('[[bots]]\nplugn = "x"', 'in [[bots]] number 1. Did you mean "plugin"?'),
        ("blocks = 3", "It belongs in [schedule]."),
        ("[game]\nseed = 3", "top of the file"),
        ("[game]\nplayers = 2\nPlayers = 3", "given twice"),
        ("[game]\nplayers = true", '"players" in [game] must be a whole number or a list'),
        ("[game]\nplayers = [2, 6]", "from 2 to 5, not 6"),
        ('[game]\nexpansions = ["moka"]', 'Did you mean "mocha"?'),
        ('[game]\nexpansions = "mocha"', 'Write expansions = ["mocha"]'),
        ('[game]\nexpansions = ["mocha"]\nlayout = "short-paths"', "in [game]: "),
        ("[game]\nlayout = [[1, 2], [3, 4]]", "in [game]: "),
        ("[clock]\nmove = 100", '"move" in [clock]: 100 has no unit. Write "100ms" or "100s"'),
        ('[clock]\nmove = "0s"', "at least 1ms"),
        ("[clock]\nmove = 100ms", "line 2 is not valid TOML"),
        ("[limits]\nmemory = 512", '"memory" in [limits]: 512 has no unit'),
        ('[limits]\nsandbox = "false"', "true or false, without quotes"),
        ("[rating]\nmu = nan", "not a finite number"),
        ("[rating]\nsigma = 0", "in [rating]: sigma"),
        ('[schedule]\nchallenger = "greedy"', 'needs format = "gauntlet"'),
        ('[schedule]\nformat = "gauntlet"\nchallenger = "gredy"', 'Did you mean "greedy"?'),
        ("[schedule]\nblocks = 10_000_001", "from 1 to 10,000,000"),
        ("name = “spring”", "Use straight quotes"),
        ('out = "C:\\Users"', "backslash"),
        ('out = "a\\u0000"', "NUL"),
        ('[[bots]]\nplugin = "gredy"', 'Did you mean "greedy"?'),
        ('[[bots]]\nplugin = "greedy"', 'two bots are named "greedy"'),
        ('[[bots]]\nplugin = "greedy"\nname = "a@b"', '"@"'),
        ('[[bots]]\nplugin = "greedy"\npath = "."', 'It has "plugin" and "path"'),
        ('[[bots]]\nplugin = "greedy"\ndir = "."', '"dir" goes with "command"'),
        ('[[bots]]\ncommand = "node bot.js"', 'Write command = ["node", "bot.js"]'),
        ('[[bots]]\ncommand = ["x"]', 'needs a "name"'),
        ('[[bots]]\npath = "nowhere/*"', "matches no folder"),
        ('[[bots]]\nplugin = "mcts"\noptions = { day = 2024-01-02 }', "Put it in quotes"),
        pytest.param("seed = " + "9" * 30, "64 bits", id="long number"),
        pytest.param("seed = " + "9" * 9000, "64 bits", id="endless number"),
        pytest.param("x = " + "[" * 9000, "nested deeper", id="deep list"),
        pytest.param("[[bots]]\noptions" + ".a" * 40 + " = 1", "nested deeper", id="deep table"),
        pytest.param("#" * 2**20, "limit of 1MB", id="huge file"),
        pytest.param("[[bots]]\n" * 5000, "the limit is 5,000", id="huge field"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_remedy(load, text, message):
    with pytest.raises(BadInputError, match=r"spring\.toml: ") as refusal:
        load(f"{text}\n{BOTS}")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", r"\[\[bots\]\] is missing"),
        ('[bots]\nplugin = "random"', "double brackets"),
        ('[[bots]]\nplugin = "random"', "at least two bots"),
        ('\nname = "é"'.encode("cp1252"), "line 2 is not UTF-8"),
    ],
)
def test_a_file_that_holds_no_league_is_refused(load, content, message):
    with pytest.raises(BadInputError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("keys", "out", "message"),
    [
        ({}, "out", "Move its code"),
        ({"dir": "."}, "../out", "holds the league file"),
        ({"dir": "mine"}, "mine/out", "holds the results"),
        ({"dir": "all"}, "out", 'holds the bot "b"'),
    ],
)
def test_a_confined_bot_gets_no_sight_of_what_is_private(project, keys, out, message):
    project.folder("mine")
    project.folder("all/b")
    project.write([bot("a", **keys), {"path": "all/b"}], out=out, limits={"sandbox": True})
    with pytest.raises(BadInputError, match=message):
        load_league(project.file).confined()


def test_rounding_up_to_whole_passes_has_a_limit(project):
    def planned(blocks):
        return planned_blocks(load_league(project.write("abcdefgh", schedule=blocks).file))

    assert planned({"blocks": 7}) == 70  # 8 choose 4
    assert planned({"blocks": 71}) == 140
    assert planned({"blocks": 6, "format": "sampled"}) == 6
    with pytest.raises(BadInputError, match=r'70 tables.*"sampled"'):
        planned({"blocks": 6})


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.toml")), ids=lambda path: path.name)
def test_the_sample_leagues_load(path, project):
    for name in "abcd":
        project.folder(f"entries/{name}")
    project.file.write_bytes(path.read_bytes())
    setup = load_league(project.file)
    assert planned_blocks(setup) == setup.blocks


def test_the_demo_is_the_one_in_configs_and_has_200_games_of_four():
    assert DEMO.read_text() == (CONFIGS / "demo.toml").read_text()
    demo = load_league(DEMO)
    assert (demo.game.players, planned_blocks(demo)) == ((4,), 50)


QUICK = settings(
    max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
WORDS = ["greedy", "mocha", "gauntlet", "2s", "1GB", ".", "*", "~x", "[", "/", "a" * 300, "a\0"]
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.text(max_size=5) | st.integers() | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("k"), inner),
    max_leaves=4,
)


def keys_of(kind, path=()):
    for field in kind.fields:
        yield (*path, field.name)
        inner = getattr(field.type, "item_type", field.type)
        if isinstance(inner, inspect.StructType):
            yield from keys_of(inner, (*path, field.name))


@pytest.mark.slow
@QUICK
@given(
    st.dictionaries(
        st.sampled_from(list(keys_of(inspect.type_info(LeagueFile)))), VALUES, max_size=2
    )
)
def test_any_value_under_any_key_gives_a_league_or_a_clean_error(load, values):
    top = {".".join(key): value for key, value in values.items() if key[0] != "bots"}
    entry = {key[-1]: value for key, value in values.items() if key[0] == "bots"}
    third = f'[[bots]]\nname = "x"\n{toml_lines(entry)}' if entry else ""
    with contextlib.suppress(BadInputError):
        assert load(toml_lines(top) + BOTS + third).blocks >= 1


@pytest.mark.slow
@QUICK
@given(
    st.integers(0, len(SAMPLE)),
    st.integers(0, 20),
    st.binary(max_size=8) | st.text().map(str.encode),
)
def test_any_damage_to_a_file_gives_a_league_or_a_clean_error(load, at, cut, noise):
    data = SAMPLE.encode()
    with contextlib.suppress(BadInputError):
        assert load(data[:at] + noise + data[at + cut :]).blocks >= 1
