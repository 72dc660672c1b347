import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from arena.engine import EXPANSIONS, Game
from arena.engine.layouts import is_fountain_central, is_gambling_apart
from arena.kit.vectors import variants
from benchmarks.shared.c_programs import ENGINE, STRICT, feed, request_lines

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "engines.md"
BY_CHANCE = {"layout", "hand", "governor", "smuggler", "coffee_trader", "courier"}


@pytest.fixture(scope="module")
def api(sanitized):
    return sanitized.test_program("api")


def test_the_checks_in_c(api):
    assert feed([api]) == (0, "passed\n")


def test_a_full_list_of_actions_or_steps_takes_no_more(sanitized):
    assert feed([sanitized.test_program("bounds")]) == (0, "128 actions, to 127\n24 steps, to 1\n")


def without_chance(view):
    if not isinstance(view, dict):
        return view
    return {
        key: value[1:] if key.endswith("_market") else without_chance(value)
        for key, value in view.items()
        if key not in BY_CHANCE
    }


def test_a_new_game_is_set_up_as_the_reference_does(api):
    code, output = feed([api, "deal"])
    layouts = set()
    for players, bits, view in map(json.loads, output.splitlines()):
        expansions = [name for bit, name in enumerate(EXPANSIONS) if bits >> bit & 1]
        game = Game(players, expansions, view["layout"])
        assert without_chance(view) == without_chance(game.new_state(0).view(0))
        game.sample_state(view, 0).check_invariants()
        cells, columns = tuple(p for row in view["layout"] for p in row), len(view["layout"][0])
        assert is_fountain_central(cells, columns)
        assert is_gambling_apart(cells, columns)
        layouts.add(cells)
    assert (code, len(layouts)) == (0, 640)


def test_a_damaged_request_gets_an_error_code_or_a_playable_state(sanitized):
    lines = []
    for seed, game in enumerate(variants()[::7]):
        start, *requests = request_lines(game, seed)
        lines += [start, *requests[::9]]
    code, output = feed([sanitized.test_program("fuzz"), "10"], lines)
    assert code == 0, output
    accepted, _, *refused = (int(line.partition(":")[0]) for line in output.splitlines())
    assert min(accepted, *refused) > 50, output


def test_it_has_no_mutable_global_and_calls_only_string_functions(tmp_path):
    if not (shutil.which("cc") and shutil.which("nm")):
        pytest.skip("needs a C compiler")
    whole = tmp_path / "engine.o"
    plain = ["-fno-pie", "-fno-stack-protector"]  # with PIE, constant pointers count as data
    command = ["cc", *STRICT, *plain, f"-I{ENGINE}", "-r", *ENGINE.rglob("*.c"), "-o", whole]
    subprocess.run(command, check=True)
    lines = subprocess.check_output(["nm", whole], text=True).splitlines()
    kinds = {line.split()[-1]: line.split()[-2] for line in lines}
    assert set(kinds.values()) <= set("TtRrU")
    assert all(name.startswith(("str", "mem")) for name, kind in kinds.items() if kind == "U")
    assert all(name.startswith("ist_") for name, kind in kinds.items() if kind in "TR")


def test_the_manual_names_every_function_of_the_header():
    header = (MANUAL.parents[1] / "bots/c_engine/istanbul.h").read_text()
    functions = set(re.findall(r"(?m)^[a-z].*?\b(ist_\w+)\(", header))
    assert functions == set(re.findall(r"`(ist_\w+)\(", MANUAL.read_text()))


def test_the_manuals_example_runs(sanitized, tmp_path):
    source, printed = re.search(
        r"```c\n(.*?)```.*?# prints: (.*?)\n", MANUAL.read_text(), re.S
    ).groups()
    (tmp_path / "example.c").write_text(source)
    assert feed([sanitized.link(tmp_path / "example.c")]) == (0, f"{printed}\n")
