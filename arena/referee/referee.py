"""Plays a block's games and writes down what happened."""

from typing import Self

from msgspec.structs import replace

from arena.engine import Game
from arena.process.faults import blaming_the_host
from arena.process.speed import clock_factor
from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord, GameRecord
from arena.referee.process_pool import ProcessPool
from arena.referee.seat import Tap
from arena.referee.table import Table


class Referee:
    """Keep one for many blocks: it reuses trusted bots' processes. One thread at a time."""

    def __init__(self, tap: Tap | None = None) -> None:
        self._tap = tap
        self._pool = ProcessPool()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self.close()
        else:
            self._pool.kill_all()

    def close(self) -> None:
        with blaming_the_host():
            self._pool.stop_all()

    def play_block(self, job: BlockJob) -> BlockRecord:
        """Bots' faults go into the record. The host's raise ArenaError, and void the block."""
        job = replace(job, factor=clock_factor(job.clock.speed))
        game = Game(**job.game, rules=job.rules)
        with blaming_the_host():
            games = tuple(self._play_game(job, game, seating) for seating in job.seatings)
        return BlockRecord(job.block, job.seed, games, factor=job.clock.speed and job.factor)

    def _play_game(self, job: BlockJob, game: Game, seating: tuple[int, ...]) -> GameRecord:
        with Table(job, game, [job.bots[bot] for bot in seating], self._pool, self._tap) as table:
            table.sit_down()
            table.advance()
            return table.finish()
