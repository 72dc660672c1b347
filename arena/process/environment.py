"""The environment variables that a bot or a build is given."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from arena.protocol.jobs import Packages, Rights
from arena.protocol.seeds import SEED_VARIABLE

# Container images often set the second, which sends an early `print` out before `serve` can act.
WITHHELD_VARIABLES = (SEED_VARIABLE, "PYTHONUNBUFFERED")
SHORTEST_SECRET = 8  # A shorter one is a placeholder, and would match innocent text.


def inherited(rights: Rights, packages: Packages | None) -> dict[str, str]:
    """The arena's own, less the seed and the other entries' secrets."""
    names = [name for name in rights.withheld if name != rights.secret]
    values = _values(names)
    environment = {
        name: value
        for name, value in os.environ.items()
        if name == rights.secret
        or not (name in WITHHELD_VARIABLES or name in names or any(v in value for v in values))
    }
    if packages is not None:  # They are built for the arena's Python, so `python3` must be that.
        for name, first in (("PYTHONPATH", packages.folder), ("PATH", python_folder())):
            environment[name] = os.pathsep.join(filter(None, [first, environment.get(name)]))
    return environment


def with_own(environment: Mapping[str, str], own: Mapping[str, str]) -> dict[str, str]:
    """A bot's own path goes first, but must not hide the listed packages or the SDK."""
    # Python orders its sets anew in each process unless told, and seeded games would differ.
    merged = {**environment, "PYTHONHASHSEED": "0", **own}
    if "PYTHONPATH" in own and environment.get("PYTHONPATH"):
        merged["PYTHONPATH"] += os.pathsep + environment["PYTHONPATH"]
    return merged


def python_folder() -> str:
    return str(Path(sys.executable).parent)


def secret_values(rights: Rights) -> list[bytes]:
    """What must not be kept of a bot's output."""
    return [os.fsencode(value) for value in _values([*rights.withheld, rights.secret or ""])]


def _values(names: list[str]) -> list[str]:
    values = {os.environ.get(name, "").strip() for name in names if name}
    return sorted((v for v in values if len(v) >= SHORTEST_SECRET), key=len, reverse=True)
