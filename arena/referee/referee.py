"""Plays a block's games and writes down what happened."""

from collections import Counter
from contextlib import ExitStack
from typing import Self

from arena.engine import Game
from arena.process.faults import blaming_the_host
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord, GameRecord, SeatResult, final_ranks
from arena.referee.pausing import Pauser
from arena.referee.process_pool import ProcessPool
from arena.referee.seat import Seat, Tap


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
        game = Game(**job.game, rules=job.rules)
        with blaming_the_host():
            games = tuple(self._play_game(job, game, seating) for seating in job.seatings)
        return BlockRecord(job.block, job.seed, games)

    def _play_game(self, job: BlockJob, game: Game, seating: tuple[int, ...]) -> GameRecord:
        session, pauser = GameSession(game, job.seed, job.clock), Pauser()
        seats = [
            Seat(number, job.bots[index], job, session, self._tap)
            for number, index in enumerate(seating)
        ]
        with ExitStack() as cleanup:
            for seat in seats:  # one by one, so that each has the core to itself as it starts
                cleanup.callback(seat.kill)
                seat.sit_down(self._pool)
            while (number := session.advance()) is not None:
                session.play(seats[number].choose(pauser))
            pauser.clear()
            ranks = final_ranks(
                session.state.ranks(), [seat.number for seat in seats if seat.fault]
            )
            for seat in seats:
                seat.stand_up(session.end(seat.number, ranks), self._pool)
        return game_record(session, seats, ranks, job.limits.keep_logs)


def game_record(
    session: GameSession, seats: list[Seat], ranks: list[int], keep_logs: bool
) -> GameRecord:
    state = session.state
    rubies = [event for event in state.events(None) if event["type"] == "ruby"]
    results = tuple(
        SeatResult(
            bot=seat.bot.name,
            version=seat.bot.version,
            rank=rank,
            **score,
            rubies_from=dict(Counter(r["source"] for r in rubies if r["seat"] == seat.number)),
            decisions=session.requests[seat.number],
            think_us=round(seat.thought * 1e6),
            slowest_us=round(seat.slowest * 1e6),
            counters=seat.notebook.counters,
        )
        for seat, rank, score in zip(seats, ranks, state.scores(), strict=True)
    )
    notes = [note for seat in seats for note in seat.notebook.notes]
    return GameRecord(
        seats=results,
        settings=session.settings,
        rules=session.rules,
        rounds=state.round,
        capped=state.capped,
        actions=tuple(session.actions),
        faults=tuple(seat.fault for seat in seats if seat.fault),
        digest=state.digest(),
        notes=tuple(sorted(notes, key=lambda note: note.at)),
        logs=tuple(seat.log for seat in seats) if keep_logs else (),
    )
