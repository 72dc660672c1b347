"""A results folder in which nothing is written: what is derived from it stays in memory."""

from pathlib import Path
from typing import Self

from arena.store import Store


class ReadOnlyStore(Store):
    _derived: dict[str, bytes]

    @classmethod
    def sharing(cls, folder: Path, derived: dict[str, bytes]) -> Self:
        """Close it soon: an open connection keeps a run from folding its log into the database."""
        store = cls.open(folder)
        store._derived = derived
        return store

    def read_cache(self, name: str) -> bytes | None:
        return self._derived.get(name) or super().read_cache(name)

    def write_cache(self, name: str, data: bytes) -> None:
        self._derived[name] = data

    def touch_cache(self, name: str) -> None:
        pass
