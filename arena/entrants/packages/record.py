"""The packages that a results folder's games had. With others, its bots would be other programs."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from arena.entrants.packages.installation import pins
from arena.protocol.jobs import Packages
from arena.store.files import write_atomically

PINS = "packages.txt"
WHEELS = "wheels.sha256"  # a wheel may be built again under the same version


def recorded_pins(results: Path) -> list[str]:
    return _lines(results / PINS)


def record(packages: Packages | None, results: Path) -> None:
    for name, lines in ((PINS, _pins(packages)), (WHEELS, _wheels(packages))):
        if lines or (results / name).exists():
            write_atomically(results / name, "".join(f"{line}\n" for line in lines).encode())


def changed_packages(packages: Packages | None, results: Path) -> Iterator[str]:
    """One may be added, as for a late entry."""
    now = _pins(packages)
    for pin in recorded_pins(results):
        if pin not in now:
            yield f'the bots had {pin}, which "packages" no longer gives them'
    before = {name: hashed for hashed, _, name in map(_columns, _lines(results / WHEELS))}
    for hashed, _, name in map(_columns, _wheels(packages)):
        if before.get(name, hashed) != hashed:
            yield f'the wheel {name} in "packages" has changed'


def _columns(line: str) -> tuple[str, str, str]:
    return line.partition("  ")


def _pins(packages: Packages | None) -> list[str]:
    return pins(Path(packages.folder)) if packages else []


def _wheels(packages: Packages | None) -> list[str]:
    lines = []
    for wheel in map(Path, packages.wanted if packages else ()):
        if wheel.is_absolute():
            with wheel.open("rb") as file:
                lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {wheel.name}")
    return lines


def _lines(file: Path) -> list[str]:
    return file.read_text(errors="replace").splitlines() if file.exists() else []
