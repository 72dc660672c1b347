"""The conditions that a results folder has recorded, as defaults for the keys that a file omits."""

import contextlib
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from arena.config.league_file import ConfigFile
from arena.config.units import format_duration, format_size
from arena.entrants.packages.record import recorded_pins
from arena.entrants.work_folders import cache_folder
from arena.errors import BadInputError
from arena.protocol.jobs import Limits
from arena.store import League, Store
from arena.store.files import write_atomically

HOST_SETTINGS = "host.json"  # not in the database, which may be shared: it has paths

Keys = Mapping[tuple[str, ...], Any]  # by their path in a league file, as in ("clock", "move")


class _HostSettings(msgspec.Struct):
    packages: tuple[str, ...] | None = None
    toolchains: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()  # the variables that held its entries' keys


def record_host_settings(limits: Limits, secrets: Iterable[str], folder: Path) -> None:
    wanted = limits.packages.wanted if limits.packages else None
    settings = _HostSettings(wanted, limits.toolchains, tuple(sorted(set(secrets))))
    if settings != _HostSettings() or (folder / HOST_SETTINGS).exists():
        write_atomically(folder / HOST_SETTINGS, msgspec.json.encode(settings))
    for key, value in (("packages", wanted), ("toolchains", limits.toolchains)):
        if _grants_a_right(key, value):
            receipt(key, value).touch()


def recorded_secrets(folder: Path) -> tuple[str, ...]:
    return _host_settings(folder).secrets


def started_league(folder: Path | None) -> League | None:
    if folder is not None:
        with contextlib.suppress(BadInputError), Store.open(folder) as store:
            return store.league if store.block_count else None
    return None


def inherited(final: dict[str, Any], qualifiers: Sequence[Path], own: Path) -> dict[str, Any]:
    """A final's file, with the keys that it omits. Once it has begun, they are its own."""
    league = started_league(own)
    sources = {own: _keys(league, own)} if league else {q: _qualifier(q) for q in qualifiers}
    filled = {key: dict(value) if type(value) is dict else value for key, value in final.items()}
    (first, keys), *others = sources.items()
    for (*tables, key), value in keys.items():
        table = filled.setdefault(tables[0], {}) if tables else filled
        if key in table:
            continue
        where = f" in [{tables[0]}]" if tables else ""
        for other, its_keys in others:
            if its_keys[*tables, key] != value:
                raise BadInputError(f'{first} and {other} differ in "{key}"{where}. Set it here.')
        if not league and _is_ungranted(key, value):
            raise BadInputError(
                f'{first} had "{key}" that no run of yours on this machine is known to have had. '
                f"If you trust them, set this here{where}: "
                f"{key} = {msgspec.json.encode(value).decode()}"
            )
        if value is not None:
            table[key] = value
    return filled


def _grants_a_right(key: str, value: Any) -> bool:
    """Bots can read a toolchain, and a wheel can make pip build source outside the sandbox."""
    if key == "packages":
        return any(".whl" in item for item in value or ())
    return key == "toolchains" and bool(value)


def _is_ungranted(key: str, value: Any) -> bool:
    return _grants_a_right(key, value) and not receipt(key, value).exists()


def receipt(key: str, value: Any) -> Path:
    """It shows that this user granted it, which a folder from someone else cannot claim."""
    return cache_folder("granted") / hashlib.sha256(msgspec.json.encode([key, value])).hexdigest()


def conditions_of(league: League, folder: Path) -> tuple[ConfigFile, list[str]]:
    """As a file that leaves `sandbox` open, and without the keys that this user never granted."""
    document: dict[str, Any] = {}
    withheld = []
    for (*tables, key), value in _keys(league, folder).items():
        if _is_ungranted(key, value):
            withheld.append(key)
        elif value is not None and tables != ["rating"]:
            (document.setdefault(tables[0], {}) if tables else document)[key] = value
    return msgspec.convert(document, ConfigFile), withheld


def _qualifier(folder: Path) -> Keys:
    with Store.open(folder) as store:
        if store.block_count < store.league.blocks:
            raise BadInputError(
                f"{folder} is unfinished ({store.block_count:,} of {store.league.blocks:,} "
                "blocks), so its best may still change. Finish it with `arena run`."
            )
        return _keys(store.league, folder)


def _keys(league: League, folder: Path) -> Keys:
    """Without `sandbox`, since finalists are strangers whatever they were before."""
    clock, memory, host = league.clock, league.limits.memory_bytes, _host_settings(folder)
    rating = structs.asdict(league.rating)
    if league.rating.order == "trueskill":  # the default, which another model does not have
        rating["order"] = None
    return {
        ("packages",): host.packages,
        **{("game", key): value for key, value in structs.asdict(league.game).items()},
        ("clock", "move"): format_duration(clock.move_ms),
        ("clock", "bank"): format_duration(clock.bank_ms),
        ("clock", "startup"): format_duration(clock.startup_ms),
        ("clock", "kind"): "wall" if clock.kind == "wall" else None,
        ("clock", "speed"): clock.speed,
        ("limits", "memory"): memory and format_size(memory),
        ("limits", "toolchains"): host.toolchains,
        ("limits", "bundled_bots"): league.limits.bundled_bots,
        **{("rating", key): value for key, value in rating.items()},
    }


def _host_settings(folder: Path) -> _HostSettings:
    if (file := folder / HOST_SETTINGS).exists():
        try:
            return msgspec.json.decode(file.read_bytes(), type=_HostSettings)
        except msgspec.DecodeError as error:
            raise BadInputError(
                f"{file} is damaged: {error}. Delete it, and run that league again."
            ) from None
    return _HostSettings(tuple(recorded_pins(folder)) or None)  # all that release 0.1.0 kept
