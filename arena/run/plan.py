"""What decides which blocks a run plays: a schedule, a sequential test or a search."""

from abc import abstractmethod
from collections.abc import Iterable

from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord
from arena.store import StoreWriter
from arena.terminal.progress import Work


class Plan(Work):
    is_decided = False  # no more blocks are needed, whatever jobs are left

    @abstractmethod
    def jobs(self) -> Iterable[BlockJob | None]:
        """Those that are left. None means that the next depends on a block not yet added."""

    @abstractmethod
    def add(self, block: BlockRecord) -> None:
        """Blocks come in the order of their jobs."""

    def keep(self, block: BlockRecord, store: StoreWriter) -> None:
        """Called before `add`, for a new block of a run that has a results folder."""
        store.add_block(block)

    def print_unfinished(self) -> None:
        """After an interrupt: what the blocks so far show."""
