"""Record a small results folder in today's format, for test_old_formats.py.

Run it once when the format's version goes up. A folder that a release has written stays as it is.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from league_project import Project, arena, bot

from arena.store import DATABASE, FORMAT_VERSION

# A ladder, so that one folder has every schedule and every kind of entrant.
RUNS = [
    ("round-robin", 1, "abc"),
    ("gauntlet", 1, [bot("a", options={"depth": 2}), "b", bot("d", options={"crash": True})]),
    ("sampled", 3, [bot("b", owner="Zoë"), bot("e", owner="Zoë"), "f", "g"]),
    ("adaptive", 14, ["b", "e", "f", "g", bot("broken", command=["false"])]),
]


def main():
    target = Path(__file__).with_name(f"format-{FORMAT_VERSION}")
    os.environ["ARENA_SEED"] = "the seed of the recorded league"
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch))
        for format_, blocks, bots in RUNS:
            schedule = {"format": format_, "blocks": blocks}
            game = {"players": 2, "max_rounds": 1}
            project.write(bots, seed=None, ladder=True, game=game, schedule=schedule)
            project.run("--exclude-broken")
        arena("disqualify", project.out, "g", "--reason", "entered late")
        arena("seed", "reveal", project.out)
        target.mkdir(exist_ok=True)
        shutil.copy(project.out / DATABASE, target)
        (target / "games.jsonl").write_text(arena("games", project.out, "--format", "jsonl").stdout)


if __name__ == "__main__":
    main()
