"""Compiles the engine and the bots' search with mypyc.

With no compiler, or with ARENA_PURE=1, the same source runs as it is.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup

# These take arguments of any type and explain what is wrong, or hold data that users may correct.
INTERPRETED = {"__init__", "game", "settings", "stand_ins", "version", "views", "words"}


def sources(folder: str) -> list[str]:
    return sorted(str(path) for path in Path(folder).rglob("*.py") if path.stem not in INTERPRETED)


def extensions() -> list[Extension]:
    # A compiled file in the source tree would hide later edits, so editable installs stay pure.
    is_building = {"bdist_wheel", "build_ext"} & set(sys.argv)
    if os.environ.get("ARENA_PURE") == "1" or not is_building:
        return []
    from mypyc.build import mypycify

    # One group: mypyc gives up its whole-program optimisations when there are several.
    compiled = mypycify(
        [
            "--config-file=",
            "--strict",
            *sources("arena/engine"),
            *sources("bots/arena_bots/search"),
        ],
        opt_level="2",
        debug_level="0",
        group_name="arena.engine.native",
    )
    for extension in compiled:
        extension.optional = True
    return compiled


setup(
    packages=find_packages(include=["arena", "arena.*"]) + find_packages("bots"),
    package_dir={"arena": "arena", "arena_bots": "bots/arena_bots"},
    ext_modules=extensions(),
)
