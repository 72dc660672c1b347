"""Games on hosts that lack something usual."""

import subprocess
import sys

import pytest
from bot_folders import SHORT_GAMES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("confined")]


@pytest.mark.parametrize(
    "lack",
    ["rmdir /dev/shm", "unset XDG_CACHE_HOME; export HOME=/proc/none", "unset XDG_CACHE_HOME HOME"],
    ids=["no shared memory", "no home folder", "no home at all"],
)
def test_a_bot_is_built_and_plays(project, lack):
    project.folder("built", build=["true"])
    (project.root / "short.toml").write_text(SHORT_GAMES)
    as_a_stranger = ["bwrap", "--unshare-user", "--uid", "54321", "--bind", "/", "/"]
    match = "match built random --games 2 --jobs 1 --config short.toml --out out"
    script = f'{lack} && exec "$0" -P -m arena {match}'
    done = subprocess.run(
        [*as_a_stranger, "--dev", "/dev", "sh", "-c", script, sys.executable],
        cwd=project.root,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (len(project.games()), project.faults()) == (2, [])
