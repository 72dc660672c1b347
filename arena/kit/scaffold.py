"""Writes a starter bot into a folder."""

import os
import re
import unicodedata
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from string import Template

from arena.entrants.names import bot_name
from arena.errors import BadInputError

TEMPLATES = ("README.md", "pyproject.toml")  # the files that hold the bot's name

# What each searching starter shares with the plain one of its language.
SHARED = {
    "python": ["bot.toml", "pyproject.toml"],
    "cpp": ["json.hpp"],
    "rust": ["json.rs", "rustfmt.toml"],
}


def write_starter(folder: Path, language: str, search: bool = False) -> list[str]:
    """Returns the names of its files and folders. The folder may exist; nothing is replaced."""
    name = Path(os.path.normpath(folder.absolute())).name
    try:
        bot_name(name)
    except BadInputError as error:
        raise BadInputError(f"A bot is named after its folder, and {error}") from None
    starter = _named(_searching(language) if search else _starter(language), _slug(name))
    entries = sorted({file.partition("/")[0] for file in starter})
    if taken := [entry for entry in entries if os.path.lexists(folder / entry)]:
        raise BadInputError(
            f"{folder} already has {', '.join(taken)}. Nothing was written; name another folder."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise BadInputError(f"{folder} is not a folder. Nothing was written.") from None
    for file, text in starter.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    return entries


def _searching(language: str) -> dict[str, str]:
    if language not in SHARED:
        raise BadInputError(
            f"There is no searching starter in {language}. "
            f"With --search, --lang is one of {', '.join(SHARED)}."
        )
    plain = _starter(language)
    texts = {file: plain[file] for file in SHARED[language]}
    if language != "python":
        engine = _read(files("arena_bots.c_engine"))
        texts |= {f"engine/{file}": engine[file] for file in engine if file.endswith((".c", ".h"))}
    return texts | _starter(f"{language}-search")


def _starter(name: str) -> dict[str, str]:
    return _read(files("arena_bots") / "starters" / name)


def _read(folder: Traversable) -> dict[str, str]:
    """The files in and below a folder, by their path within it."""
    texts = {}
    for entry in folder.iterdir():
        if entry.is_file():
            texts[entry.name] = entry.read_text("utf-8")
        elif not entry.name.startswith((".", "__pycache__")):
            below = _read(entry)
            texts |= {f"{entry.name}/{file}": text for file, text in below.items()}
    return texts


def _named(texts: dict[str, str], name: str) -> dict[str, str]:
    package = f"arena_bot_{name.replace('-', '_')}"
    return {
        file: Template(text).substitute(name=name, package=package) if file in TEMPLATES else text
        for file, text in texts.items()
    }


def _slug(name: str) -> str:
    """A form of the name that suits a package, an entry point and a bare TOML key."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower())) or "mybot"
