import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = "from arena.entrants.work_folders import *; print(scratch_folder(), flush=True); input()"


@pytest.mark.slow
def test_the_next_run_removes_what_a_killed_one_left_but_not_a_living_ones(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", SCRIPT], **pipes) as first:
        folder = Path(first.stdout.readline().strip())
        subprocess.run(first.args, input=b"\n", capture_output=True, check=True)
        assert folder.is_dir()
        first.send_signal(signal.SIGKILL)
    assert folder.is_dir()
    subprocess.run(first.args, input=b"\n", capture_output=True, check=True)
    assert list(tmp_path.iterdir()) == []
