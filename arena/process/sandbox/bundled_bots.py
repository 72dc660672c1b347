"""Where the bundled bots are on this host. An entry that could read one could just wrap it."""

import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distributions, entry_points
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

from arena.protocol.messages import PLUGIN_GROUP

PACKAGE = "arena_bots"
C_ENGINE = "c_engine"  # in the package, but beside it in an editable install
PUBLIC = ("__init__.py", C_ENGINE, "starters")
IN_A_PREFIX = f"lib*/python*/*-packages/{PACKAGE}"
IN_A_CLONE = (".git", f"bots/{PACKAGE}", "build/lib*", "build/temp*", "dist/istanbul_arena*")


@cache
def includes(plugin: str | None) -> bool:
    entries = entry_points(group=PLUGIN_GROUP, name=plugin) if plugin else ()
    return any(entry.module.partition(".")[0] == PACKAGE for entry in entries)


@cache
def package() -> Path:
    spec = find_spec(PACKAGE)  # which imports nothing
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent.resolve()


@cache
def other_copies() -> tuple[str, ...]:
    """In another Python, and in the clone that this arena was installed from, as /usr/src/app."""
    prefixes = (sys.prefix, sys.base_prefix, "/usr", "/usr/local")
    found = [path for prefix in prefixes for path in Path(prefix).glob(IN_A_PREFIX)]
    found += [Path(folder, PACKAGE) for folder in sys.path if folder]
    found += [path for clone in _clones() for part in IN_A_CLONE for path in clone.glob(part)]
    return tuple(sorted(map(str, {path.resolve() for path in found} - {package()})))


def _clones() -> Iterator[Path]:
    for distribution in distributions(name="istanbul-arena"):
        url = urlsplit(json.loads(distribution.read_text("direct_url.json") or "{}").get("url", ""))
        if url.scheme == "file":
            yield Path(unquote(url.path))
