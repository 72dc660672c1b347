"""A league file or that of `--config`, with the flags written over it."""

import glob
import os
from pathlib import Path
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import SANDBOX_MEMORY, BotEntry, ConfigFile, LeagueFile, TomlTable
from arena.config.toml_file import fit, load_toml
from arena.config.validate import Mismatch, fold, validate
from arena.entrants.hand_ins.archives import is_archive
from arena.entrants.names import file_name, normalise, resolve_path
from arena.errors import BadInputError
from arena.run.recorded import inherited

NO_EXPANSIONS = ("none", "base")

File = TypeVar("File", bound=ConfigFile)
Table = TypeVar("Table", bound=TomlTable)


def read_config(flags: Flags, kind: type[ConfigFile] = ConfigFile) -> ConfigFile:
    """One of that `kind`, or a LeagueFile if it has [[bots]] and a key that only a league has."""
    if (path := flags.config) is None:
        return _with_flags(kind(), flags)
    document = load_toml(path)
    keys = {fold(key, "_") for key in document}
    if "bots" in keys and keys & ({*LeagueFile.__struct_fields__} - {*kind.__struct_fields__}):
        return _league(document, path, flags)
    return _with_flags(fit(document, kind, path), flags)


def read_league(path: Path, flags: Flags) -> LeagueFile:
    return _league(load_toml(path), path, flags)


def league_name(file: LeagueFile, path: Path) -> str:
    return normalise(file.name or path.stem)


def league_folder(file: LeagueFile, path: Path) -> Path:
    """Where its results go, unless --out says otherwise."""
    if file.out is not None:
        return resolve_path(file.out, path.parent)
    return Path("results", file_name(league_name(file, path)))


def rate_folder(results: Path) -> Path:
    """Where `arena rate --league` keeps its games, unless --out says otherwise."""
    return Path(f"{results}-rate")


def qualifier_folders(file: LeagueFile, path: Path) -> list[Path]:
    return [resolve_path(table.from_, path.parent) for table in file.bots if table.from_]


def admits_strangers(file: LeagueFile, path: Path) -> bool:
    """As far as can be told without reading its entries."""
    return bool(file.roster) or any(_lets_in(table, path) for table in file.bots)


def _lets_in(table: BotEntry, league_file: Path) -> bool:
    if table.path is None or table.trusted:
        return table.from_ is not None
    source = resolve_path(table.path, league_file.parent)
    return is_archive(source) or (glob.has_magic(table.path) and not os.path.lexists(source))


def _league(document: dict[str, Any], path: Path, flags: Flags) -> LeagueFile:
    file = fit(document, LeagueFile, path)
    if qualifiers := qualifier_folders(file, path):
        own = flags.out or league_folder(file, path)
        try:
            file = convert(inherited(validate(document, LeagueFile), qualifiers, own), LeagueFile)
        except BadInputError as error:
            raise BadInputError(f"{path}: {error}") from None
    if flags.sandbox is False and file.limits.sandbox is None and admits_strangers(file, path):
        file = replace(file, limits=replace(file.limits, sandbox=True))  # what the flag lifts
    return _with_flags(file, flags)


def _with_flags(file: File, flags: Flags) -> File:
    game = _override(file.game, "players", flags.players)
    game = _override(game, "expansions", _listed(flags.expansions))
    clock = _override(file.clock, "move", flags.move)
    clock = _override(clock, "bank", flags.bank)
    clock = _override(clock, "kind", flags.clock)
    limits = _override(file.limits, "sandbox", flags.sandbox)
    if file.limits.sandbox:  # Its cap on memory holds under --no-sandbox too.
        limits = replace(limits, memory=limits.memory or SANDBOX_MEMORY)
    return replace(file, game=game, clock=clock, limits=limits)


def _listed(expansions: str | None) -> list[str] | None:
    if expansions is None:
        return None
    names = expansions.replace(",", " ").replace("+", " ").split()
    return [name for name in names if fold(name) not in NO_EXPANSIONS]


def _override(table: Table, key: str, value: Any) -> Table:
    if value is None:
        return table
    try:
        return replace(table, **validate({key: value}, type(table)))
    except Mismatch as error:
        flag = "--clock" if key == "kind" else f"--{key}"
        raise BadInputError(str(error).replace(f'"{key}"', flag, 1)) from None
