"""The install step of each example workflow, with stand-ins for the programs that it calls."""

import os
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
WHEEL = "istanbul_arena-0.2.0-cp311-cp311-manylinux_2_28_x86_64.whl"
STAND_INS = {
    "sudo": "",
    "python": "",
    "pip": 'printf "%s\\n" "$@" > "$HOME/asked"',
    "arena": "echo compiled",
}


def install_step(workflow):
    jobs = pytest.importorskip("yaml").safe_load((EXAMPLES / workflow).read_text())["jobs"]
    steps = [step for job in jobs.values() for step in job["steps"]]
    return next(step["run"] for step in steps if step.get("id") == "install")


@pytest.mark.slow
@pytest.mark.parametrize("workflow", ["gate.yml", "ladder.yml"])
@pytest.mark.parametrize(
    ("url", "prefix"),
    [
        ("https://localhost/istanbul-arena.git@v1", "git+"),
        (f"https://localhost/{WHEEL}", ""),
        (f"https://localhost/{WHEEL}#sha256=00", ""),
        (f"our wheels/{WHEEL}", ""),
    ],
)
def test_it_installs_from_git_or_from_a_wheel(tmp_path, workflow, url, prefix):
    programs = tmp_path / "arena/bin"
    programs.mkdir(parents=True)
    for name, script in STAND_INS.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    env = {"HOME": str(tmp_path), "PATH": f"{programs}:{os.defpath}", "ARENA_URL": url}
    subprocess.run(["bash", "-ec", install_step(workflow)], env=env, check=True)
    assert (tmp_path / "asked").read_text().splitlines() == ["install", prefix + url]
