"""Builds the C engine as a starter does, and runs c_loop.c on it."""

import subprocess
from importlib.resources import files
from pathlib import Path

from arena.engine import EXPANSIONS


class CLoop:
    def __init__(self, scratch):
        engine = Path(str(files("arena_bots.c_engine")))
        sources = [Path(__file__).with_name("c_loop.c"), *engine.rglob("*.c")]
        self.program = Path(scratch, "c_loop")
        command = ["cc", "-std=c11", "-O2", f"-I{engine}", *sources, "-o", self.program]
        subprocess.run(command, check=True)

    def run(self, expansions, seed, seconds):
        """Decisions a second, microseconds a copy, and the bytes of a state."""
        bits = sum(1 << EXPANSIONS.index(name) for name in expansions)
        words = subprocess.check_output([self.program, *map(str, (bits, seed, seconds))]).split()
        return float(words[0]), float(words[1]), int(words[2])
