"""The loop over one game's seats."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from typing import Self

from arena.engine import Game
from arena.process.faults import blaming_the_host
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import GameRecord, SeatResult, final_ranks
from arena.referee.pausing import Pauser
from arena.referee.process_pool import ProcessPool
from arena.referee.seat import Seat, Tap


class Table:
    """`bots` are by seat. The caller chooses for the `manual` seats, whose bots only name them."""

    def __init__(
        self,
        job: BlockJob,
        game: Game,
        bots: Sequence[BotSpec],
        pool: ProcessPool,
        tap: Tap | None = None,
        manual: Collection[int] = (),
    ) -> None:
        self.job, self.game, self.pool = job, game, pool
        self.session = GameSession(game, job.seed, job.clock)
        self.seats = [Seat(n, bot, job, self.session, tap) for n, bot in enumerate(bots)]
        self.bots = [seat for seat in self.seats if seat.number not in manual]
        self.pauser = Pauser()
        self._manual = manual

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with ExitStack() as cleanup:
            for seat in self.bots:
                cleanup.callback(seat.kill)

    def sit_down(self) -> None:
        """One by one, so that each has the core to itself as it starts."""
        with blaming_the_host():
            for seat in self.bots:
                seat.sit_down(self.pool)

    def advance(self) -> int | None:
        """Let the bots play up to a manual seat's choice. Returns it, or None at the game's end."""
        session, seats, pauser, manual = self.session, self.seats, self.pauser, self._manual
        with blaming_the_host():
            while (number := session.advance()) is not None and number not in manual:
                session.play(seats[number].choose(pauser))
            pauser.clear()
        return number

    def finish(self) -> GameRecord:
        for seat in self.bots:
            seat.answer_for_fallbacks()
        faulted = [seat.number for seat in self.bots if seat.fault]
        ranks = final_ranks(self.session.state.ranks(), faulted)
        with blaming_the_host():
            for seat in self.bots:
                seat.stand_up(self.session.end(seat.number, ranks), self.pool)
        return _record(self.session, self.seats, ranks, self.job.limits.keep_logs)


def _record(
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
            think_us=round(sum(seat.times) * 1e6),
            slowest_us=round(max(seat.times, default=0) * 1e6),
            counters=seat.notebook.counters,
            model=seat.notebook.model,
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
        clocks=tuple(filter(None, (seat.clock_told() for seat in seats))),
    )
