"""Builds the C engine with the programs that test it, and feeds them."""

import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from arena.kit.random_play import weighted
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import encode

PROGRAMS = Path(__file__).parents[2] / "tests/c_engine"
ENGINE = Path(__file__).parents[2] / "bots/c_engine"
STRICT = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-pedantic"]
SANITIZED = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
CHUNK = 1 << 18  # bytes; with small ones, the switches between processes cost more than the work


class Build:
    """The engine's sources, compiled once for any number of programs."""

    def __init__(self, folder, flags, engine=ENGINE):
        self.folder = Path(folder)
        self.compiler = ["cc", *STRICT, *flags, f"-I{engine}"]
        self.objects = {}
        for source in sorted(engine.rglob("*.c")):
            self.compile(str(source.relative_to(engine)), source)

    def compile(self, name, source):
        """Adds a file, or replaces the one of that name."""
        self.objects[name] = self.folder / f"{name.replace('/', '-')}.o"
        subprocess.run([*self.compiler, "-c", source, "-o", self.objects[name]], check=True)

    def link(self, main):
        program = self.folder / main.stem
        command = [*self.compiler, main, *self.objects.values(), "-o", program]
        subprocess.run(command, check=True)
        return program

    def test_program(self, name):
        if "position.c" not in self.objects:
            self.compile("position.c", PROGRAMS / "position.c")
        return self.link(PROGRAMS / f"{name}.c")


def feed(command, lines=()):
    """The exit code and the output of a program that reads these lines, or stops early."""
    with TemporaryFile("w+") as output:
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                bufsize=CHUNK,
                pipesize=CHUNK,
            ) as program,
        ):
            program.stdin.writelines(lines)
        output.seek(0)
        return program.returncode, output.read()


def request_lines(game, seed):
    """What the referee sends in a game of purposeful random play: a `start`, then every `act`."""
    session, policy = GameSession(game, str(seed), Clock(100, 5000)), weighted(seed)
    yield encode(session.start(0))
    while (seat := session.advance()) is not None:
        yield encode(session.act(seat, 5000))
        session.play(session.state.legal_actions().index(policy(session.state)))
