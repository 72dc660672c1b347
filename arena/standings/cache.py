"""Derived values kept beside a league's games. Whatever is in doubt is derived again."""

import hashlib
import zlib
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from arena.store import Store

T = TypeVar("T")


class _Entry(msgspec.Struct):
    games: int  # how many the value was derived from
    key: bytes
    checksum: int
    value: memoryview


class Cache:
    """One value, which depends on some of the store's first games and on `inputs`."""

    def __init__(self, store: Store, name: str, inputs: object) -> None:
        self._store = store
        self._name = name
        self._inputs = inputs

    def load(self, kind: type[T]) -> T | None:
        try:
            entry = msgspec.msgpack.decode(self._store.read_cache(self._name) or b"", type=_Entry)
            is_sound = (
                0 <= entry.games <= self._store.game_count
                and entry.key == self._key(entry.games)
                and entry.checksum == zlib.crc32(entry.value)
            )
            return msgspec.msgpack.decode(entry.value, type=kind) if is_sound else None
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None

    def save(self, value: object, games: int) -> None:
        data = msgspec.msgpack.encode(value)
        entry = _Entry(games, self._key(games), zlib.crc32(data), memoryview(data))
        self._store.write_cache(self._name, msgspec.msgpack.encode(entry))

    def _key(self, games: int) -> bytes:
        # Games are only ever added, so the last one stands for all before it. Its times, to the
        # microsecond, tell apart even two copies of a league that went on separately.
        last = self._store.game(games - 1) if games else None
        facts = (_code_hash(), self._store.league.id, last, self._inputs)
        return hashlib.sha256(msgspec.json.encode(facts, order="deterministic")).digest()


@cache
def _code_hash() -> str:
    package = Path(__file__).parent
    return hash_of_sources(package, package.with_name("rating"))


def hash_of_sources(*packages: Path) -> str:
    """Stands in for a version number, which someone would have to remember to raise."""
    sources = sorted(path for package in packages for path in package.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
