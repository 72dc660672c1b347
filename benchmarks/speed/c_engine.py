"""Builds the C engine as a starter does, and runs c_loop.c on it."""

import subprocess
from pathlib import Path

from arena.engine import EXPANSIONS
from benchmarks.shared.c_programs import ENGINE


class CLoop:
    def __init__(self, scratch):
        sources = [Path(__file__).with_name("c_loop.c"), *ENGINE.rglob("*.c")]
        self.program = Path(scratch, "c_loop")
        command = ["cc", "-std=c11", "-O2", f"-I{ENGINE}", *sources, "-o", self.program]
        subprocess.run(command, check=True)

    def run(self, expansions, seed, seconds):
        """Decisions a second, microseconds a copy, and the bytes of a state."""
        bits = sum(1 << EXPANSIONS.index(name) for name in expansions)
        words = subprocess.check_output([self.program, *map(str, (bits, seed, seconds))]).split()
        return float(words[0]), float(words[1]), int(words[2])
