"""Record results folders for test_6259abd.py. Run it with that release's Python.

Beside each folder go its games and standings, and the games after the release itself continued it.
"""

import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from public_surface import RELEASE, arena
from release_runs import RUNS, lengthen_the_event

STORED = RELEASE / "6259abd"


def record(project, name):
    def save(suffix, command, format_):
        (STORED / f"{name}.{suffix}").write_text(arena(project, command, name, "--format", format_))

    first, again, exit_code = RUNS[name]
    arena(project, *first, "--out", name, "--jobs", 1, exit_code=exit_code)
    if name == "event":
        arena(project, "disqualify", name, "walker", "--reason", "late")
        lengthen_the_event(project)
    save("games.jsonl", "games", "jsonl")
    save("leaderboard.json", "leaderboard", "json")
    shutil.rmtree(STORED / name, ignore_errors=True)
    shutil.copytree(project / name, STORED / name)
    arena(project, *again, "--out", name, "--jobs", 1, exit_code=exit_code)
    save("continued.jsonl", "games", "jsonl")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(STORED / "project", Path(scratch, "project"))
        for name in RUNS:
            record(project, name)


if __name__ == "__main__":
    main()
