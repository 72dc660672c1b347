"""What setup.py does when it cannot compile."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def build_with_a_broken_compiler(folder, **variables):
    return subprocess.run(
        [sys.executable, "setup.py", "build_ext", "--build-lib", folder, "--build-temp", folder],
        cwd=Path(__file__).parents[1],
        env={"PATH": os.defpath, "CC": "false", **variables},
        capture_output=True,
        text=True,
    )


def test_an_ordinary_build_goes_on(tmp_path):
    done = build_with_a_broken_compiler(tmp_path)
    assert done.returncode == 0, done.stderr
    assert not list(tmp_path.rglob("*.so"))


def test_a_release_build_fails(tmp_path):
    done = build_with_a_broken_compiler(tmp_path, ARENA_REQUIRE_COMPILED="1")
    assert done.returncode != 0
    assert "false" in done.stderr.splitlines()[-1]


def test_a_release_build_cannot_be_pure(tmp_path):
    done = build_with_a_broken_compiler(tmp_path, ARENA_REQUIRE_COMPILED="1", ARENA_PURE="1")
    assert done.returncode != 0
    assert "contradicts" in done.stderr
