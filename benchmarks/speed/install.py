"""`pip install .` into a new virtual environment, with pip's own cache of downloads."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.shared.commands import arena, finish

REPOSITORY = Path(__file__).parents[2]


def seconds_to_install(revision):
    with tempfile.TemporaryDirectory() as scratch:
        clone, python = Path(scratch, "clone"), Path(scratch, "venv/bin/python")
        subprocess.run(["git", "clone", "--quiet", REPOSITORY, clone], check=True)
        subprocess.run(["git", "-C", clone, "checkout", "--quiet", revision], check=True)
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        seconds = finish(python, "-m", "pip", "install", clone).seconds
        version = arena("--version", python=python).stdout
    if "compiled" not in version:
        sys.exit(f"{revision} was installed as plain Python, so its time would mislead.")
    return seconds
