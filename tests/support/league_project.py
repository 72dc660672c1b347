"""A folder with a league file and bots, and the `arena` command to run on it."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
from in_process import arena

from arena.errors import BadInputError
from arena.store import Store

BOT = Path(__file__).with_name("fake_bot.py")
COMMAND = ["{python}", "bot.py"]
MARK = "ARENA_TEST_PROJECT"  # in the environment of all that a project's runs start


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(toml_lines(value).split("\n")[:-1]) + "}"
    return json.dumps(value, ensure_ascii=False)


def toml_lines(table):
    return "".join(f"{key} = {toml(value)}\n" for key, value in table.items() if value is not None)


def bot(name, **keys):
    """A [[bots]] table for the test bot, which plays differently under each name."""
    return {"name": name, "command": COMMAND, **keys} | {
        "options": {"salt": name} | keys.get("options", {})
    }


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


class Project:
    def __init__(self, root):
        self.root = root
        self.file = root / "league.toml"
        self.out = root / "out"
        root.mkdir(exist_ok=True)
        shutil.copy(BOT, root / "bot.py")

    def write(self, bots="ab", **keys):
        """Short games, no sandbox, and clocks that no loaded machine overruns. None omits a key."""
        keys = {"seed": 7, "out": "out"} | keys
        keys["game"] = {"max_rounds": 2} | keys.get("game", {})
        keys["clock"] = {"move": "60s", "startup": "60s"} | keys.get("clock", {})
        keys["limits"] = {"sandbox": False} | keys.get("limits", {})
        keys["schedule"] = {"blocks": 3} | keys.get("schedule", {})
        tables = [bot(entry) if isinstance(entry, str) else entry for entry in bots]
        text = toml_lines(keys) + "".join(f"[[bots]]\n{toml_lines(table)}" for table in tables)
        self.file.write_text(text, encoding="utf-8")
        return self

    def folder(self, path, /, **keys):
        """An entry with a bot.toml."""
        folder = self.root / path
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(BOT, folder / "bot.py")
        (folder / "bot.toml").write_text(toml_lines({"command": COMMAND} | keys), encoding="utf-8")
        return folder

    def run(self, *flags, expect=0):
        result = arena("run", self.file, "--jobs", 1, *flags)
        assert result.exit_code == expect, result.stderr
        return result

    @contextlib.contextmanager
    def running(self, *flags, env=None, **popen):
        """A run in a process of its own."""
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "arena", "run", self.file, *map(str, flags)],
            env=os.environ | {MARK: str(self.root)} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **popen,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def processes(self):
        """What is alive of all that `running` started."""
        found = psutil.process_iter(["environ", "status"])
        return [p for p in found if (p.info["environ"] or {}).get(MARK) == str(self.root)]

    def store(self):
        return Store.open(self.out)

    def stored_blocks(self):
        with contextlib.suppress(BadInputError), self.store() as store:
            return store.block_count
        return 0

    def games(self):
        """For each game, the bots by seat and the digest."""
        with self.store() as store:
            return [
                ([store.entrants[seat.entrant].label for seat in game.seats], game.digest)
                for game in store.stored_results()
            ]

    def faults(self):
        with self.store() as store:
            return [fault for game in store.results() for fault in game.faults]

    def statuses(self):
        with self.store() as store:
            return [(entrant.name, entrant.status) for entrant in store.entrants]

    def ratings(self):
        board = json.loads(arena("leaderboard", self.out, "--format", "json").stdout)
        return [(row["name"], row["mu"], row["sigma"], row["games"]) for row in board["bots"]]
