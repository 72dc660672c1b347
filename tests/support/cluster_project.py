"""A project whose bots can be held at a chosen block, for as long as a test needs."""

import contextlib
import json
import subprocess
import sys

import psutil
from league_project import Project, toml_lines, wait_until

from arena.process.linux import die_with_parent
from arena.protocol.seeds import block_seed, bot_seed

SEED = 7


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Hold:
    def __init__(self, path):
        self._path = path
        self._seen = 0
        path.touch()

    def reached(self):
        """Wait for a bot to get here once more, and return its process."""
        wait_until(lambda: self._path.read_text().count("\n") > self._seen)
        self._seen += 1
        return psutil.Process(*json.loads(self._path.read_text().splitlines()[self._seen - 1]))

    def release(self):
        self._path.unlink()


class Command:
    """`arena ...` in a process of its own."""

    def __init__(self, arguments, log):
        self._log = log
        with log.open("w") as stderr:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "arena", *map(str, arguments)],
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                preexec_fn=die_with_parent,
            )

    @property
    def stderr(self):
        return self._log.read_text()

    def says(self, text, times=1):
        wait_until(lambda: self.stderr.count(text) >= times or self.process.poll() is not None)
        assert self.stderr.count(text) >= times, self.stderr


class ClusterProject(Project):
    def __init__(self, root):
        super().__init__(root)
        self._holds = root / "holds"
        self._holds.mkdir()

    def entry(self, name, build=None, **options):
        """A folder with a bot.toml, and the [[bots]] table that enters it."""
        options |= {"salt": name, "holds": str(self._holds)}
        self.folder(name, build=build, options=options)
        return {"path": name}

    def gate(self, out):
        """The arguments of a gate between two new entries."""
        self.entry("new"), self.entry("old")
        config = self.root / "gate.toml"
        tables = {"game": {"max_rounds": 2}, "clock": {"move": "120s", "startup": "120s"}}
        config.write_text(toml_lines(tables))
        flags = ["--config", config, "--seed", SEED, "--margin", 150, "--out", out]
        return ["gate", self.root / "new", self.root / "old", *flags, "--report", f"{out}.json"]

    def hold(self, block):
        return Hold(self._holds / str(bot_seed(block_seed(str(SEED), block), 0)))

    @contextlib.contextmanager
    def started(self, *arguments):
        command = Command(arguments, self.root / "stderr")
        with command.process:
            try:
                yield command
            finally:
                command.process.kill()

    def workers(self):
        """The name of the worker that played each game."""
        with self.store() as store:
            return [store.game(n).worker.partition(" ")[0] for n in range(store.game_count)]

    def outcome(self, out):
        """All that must not depend on where the games were played."""
        self.out = out
        report = out.with_suffix(".json")
        verdict = json.loads(report.read_text()) if report.exists() else {}
        verdict = {
            key: value for key, value in verdict.items() if key not in ("seconds", "command")
        }
        return {"games": self.games(), "ratings": self.ratings(), "verdict": verdict}
