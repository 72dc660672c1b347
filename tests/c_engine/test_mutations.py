"""A rule that is changed in one engine alone must fail the comparison."""

import shutil
import subprocess
import sys
from copy import copy
from pathlib import Path

import pytest

from arena.kit.vectors import variants, vectors
from benchmarks.shared.c_programs import ENGINE, feed

pytestmark = pytest.mark.slow

SOURCE = Path(__file__).parents[2] / "arena"
GAMES, SEED = 320, 1  # as in test_agreement.py


def mutated(path, rule, other_rule):
    text = path.read_text()
    assert text.count(rule) == 1
    return text.replace(rule, other_rule)


@pytest.mark.parametrize(
    ("file", "rule", "other_rule", "field"),
    [
        ("base/gambling.c", "rolled(s) >= s->call", "rolled(s) > s->call", "lira"),
        ("base/cards.c", "IST_FAR_STEPS", "2", "legal"),
        ("letters/auction.c", "seller->lira += s->bid", "seller->lira += 1", "lira"),
    ],
)
def test_a_change_to_the_c_engine_is_caught(sanitized, tmp_path, file, rule, other_rule, field):
    (tmp_path / "mutant.c").write_text(mutated(ENGINE / file, rule, other_rule))
    build = copy(sanitized)
    build.folder, build.objects = tmp_path, dict(sanitized.objects)
    build.compile(file, tmp_path / "mutant.c")
    code, output = feed([build.test_program("compare")], vectors(variants(), GAMES, SEED))
    assert code == 1
    assert f"{field} differs" in output


@pytest.mark.parametrize(
    ("file", "rule", "other_rule", "field"),
    [
        ("base/gambling.py", "rolled() >= state.call", "rolled() > state.call", "lira"),
        ("base/cards.py", "FAR_STEPS: Final = 3", "FAR_STEPS: Final = 2", "legal"),
        ("letters/auction.py", "seller.lira += state.bid", "seller.lira += 1", "lira"),
    ],
)
def test_a_change_to_the_reference_is_caught(compare, tmp_path, file, rule, other_rule, field):
    shutil.copytree(SOURCE, tmp_path / "arena")
    path = tmp_path / "arena" / "engine" / file
    path.write_text(mutated(path, rule, other_rule))
    command = [sys.executable, "-m", "arena", "vectors", f"--games={GAMES}", f"--seed={SEED}"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as reference:
        code, output = feed(compare, reference.stdout)
    assert code == 1
    assert f"{field} differs" in output
