"""Compiles the engine, the referee's game session, the RL encoder and the bots' search with mypyc,
and `expert`'s C library.

With no compiler, or with ARENA_PURE=1, the same Python source runs as it is. With no compiler,
`expert` cannot play. With ARENA_REQUIRE_COMPILED=1, as for a release, the build fails instead.
"""

import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError
from setuptools.modified import newer_group

IS_PURE = os.environ.get("ARENA_PURE") == "1"
MUST_COMPILE = os.environ.get("ARENA_REQUIRE_COMPILED") == "1"
if IS_PURE and MUST_COMPILE:
    sys.exit("ARENA_PURE=1 contradicts ARENA_REQUIRE_COMPILED=1. Unset one of them.")

# These take arguments of any type and explain what is wrong, or hold data that users may correct.
INTERPRETED = {
    "expansions",
    "game",
    "pickling",
    "revisions",
    "settings",
    "stand_ins",
    "version",
    "views",
}


def sources(folder: str) -> list[str]:
    interpreted = {Path("arena/engine", f"{name}.py") for name in INTERPRETED}
    interpreted |= set(Path("arena/engine/words").glob("*.py"))
    paths = set(Path(folder).rglob("*.py")) - interpreted
    return sorted(str(path) for path in paths if path.stem not in ("__init__", "phrases"))


def mypyc_modules() -> list[Extension]:
    # A compiled file in the source tree would hide later edits, so editable installs stay pure.
    if "bdist_wheel" not in sys.argv:
        return []
    for earlier in Path("build").glob("lib*"):  # its compiled files would end up in this wheel
        shutil.rmtree(earlier)
    if IS_PURE:
        return []
    from mypyc.build import mypycify

    # One group: mypyc gives up its whole-program optimisations when there are several.
    modules = mypycify(
        [
            "--config-file=",
            f"--cache-dir={os.devnull}",
            "--strict",
            # Some of it imports packages that a build lacks, and that take minutes to analyse.
            *("--no-site-packages", "--follow-imports=silent", "--ignore-missing-imports"),
            *sources("arena/engine"),
            "arena/protocol/game_session.py",
            *sources("arena/rl/native"),
            *sources("bots/arena_bots/search"),
        ],
        multi_file=True,
        opt_level="1",
        debug_level="0",
        group_name="arena.engine.native",
    )
    modules[0].include_dirs.append("build/arena/engine")  # where mypyc puts the group's headers
    for module in modules:
        # mypyc asks for -Werror, so a warning of some other compiler would end the build.
        module.extra_compile_args = [*module.extra_compile_args, "-w", "-pipe", "-fno-plt"]
    return modules


def expert_library() -> list[Extension]:
    """It is loaded with ctypes, so it needs no Python headers."""
    engine, search = Path("bots/c_engine"), Path("bots/arena_bots/expert/native")
    built = search.with_name("_native" + sysconfig.get_config_var("EXT_SUFFIX"))
    inputs = [*engine.rglob("*.[ch]"), *search.glob("*.[ch]")]
    if "editable_wheel" in sys.argv and not newer_group(inputs, built):
        return []
    library = Extension(
        "arena_bots.expert._native",
        sorted(str(path) for folder in (engine, search) for path in folder.rglob("*.c")),
        include_dirs=[str(engine)],
        libraries=["m"],
        extra_compile_args=[
            *("-std=c11", "-O3", "-g0", "-fno-wrapv"),
            *("-fvisibility=hidden", "-fno-semantic-interposition", "-fno-plt"),
            # Floating point that vectorises, and gives the same bits on every processor
            *("-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off"),
        ],
        optional=not MUST_COMPILE,
    )
    return [library]


class BuildExtensions(build_ext):
    def run(self) -> None:
        """mypyc's modules only work together, so one failure leaves them all as plain Python."""
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            if MUST_COMPILE:
                raise
            self.warn(f"installing as plain Python, which is slower: {error}")
            for module in self.extensions:
                if not module.optional:
                    Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)
            self.extensions = [module for module in self.extensions if module.optional]

    def build_extensions(self) -> None:
        """setuptools builds modules side by side, but the files of each one in turn."""
        self.parallel = os.cpu_count() or 2
        compile_in_turn = self.compiler.compile
        with ThreadPoolExecutor(self.parallel) as pool:

            def compile_side_by_side(files: list[str], **options: Any) -> list[str]:
                return list(pool.map(lambda file: compile_in_turn([file], **options)[0], files))

            self.compiler.compile = compile_side_by_side
            super().build_extensions()


setup(
    packages=[
        *find_packages(include=["arena", "arena.*"]),
        *find_packages("bots", include=["arena_bots", "arena_bots.*"]),
        "arena_bots.c_engine",
    ],
    package_dir={
        "arena": "arena",
        "arena_bots": "bots/arena_bots",
        "arena_bots.c_engine": "bots/c_engine",
    },
    ext_modules=mypyc_modules() + expert_library(),
    cmdclass={"build_ext": BuildExtensions},
)
