"""The `--config` file, with the other flags written over it."""

from typing import Any, TypeVar

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.config.league_file import SANDBOX_MEMORY, ConfigFile, LeagueFile, TomlTable
from arena.config.toml_file import fit, load_toml
from arena.config.validate import Mismatch, fold, validate
from arena.errors import BadInputError

NO_EXPANSIONS = ("none", "base")

Table = TypeVar("Table", bound=TomlTable)


def read_config(flags: Flags, kind: type[ConfigFile] = ConfigFile) -> ConfigFile:
    """One of that `kind`, or a LeagueFile if it has [[bots]] and a key that only a league has."""
    document = load_toml(flags.config) if flags.config else {}
    keys = {fold(key, "_") for key in document}
    if "bots" in keys and keys & ({*LeagueFile.__struct_fields__} - {*kind.__struct_fields__}):
        kind = LeagueFile
    return with_flags(fit(document, kind, flags.config) if flags.config else kind(), flags)


def with_flags(file: ConfigFile, flags: Flags) -> ConfigFile:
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
