"""One game between a person and bots. The bots sit in the referee's own seats."""

from typing import Self

from msgspec.structs import replace

from arena.engine import Game
from arena.process.faults import blaming_the_host
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.messages import Act
from arena.protocol.records import Fault, GameRecord, final_ranks
from arena.referee.pausing import Pauser
from arena.referee.process_pool import ProcessPool
from arena.referee.referee import game_record
from arena.referee.seat import Seat


class Table:
    """`job.bots` are by seat. That of the seat `person` only names the person."""

    def __init__(self, job: BlockJob, person: int) -> None:
        self.job, self.person = job, person
        self.game = Game(**job.game, rules=job.rules)
        self.session = GameSession(self.game, job.seed, job.clock)
        self.seats = [Seat(n, bot, job, self.session, None) for n, bot in enumerate(job.bots)]
        self._bots = [seat for seat in self.seats if seat.number != person]
        self._decisions: list[int] = []  # the person's, each as the index of its action
        self._pool, self._pauser = ProcessPool(), Pauser()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for seat in self._bots:
            seat.kill()
        self._pool.kill_all()

    def start(self) -> None:
        with blaming_the_host():
            for seat in self._bots:
                seat.sit_down(self._pool)

    def next_decision(self) -> Act | None:
        """Let the bots play up to the person's next choice. None if the game ends first."""
        with blaming_the_host():
            while (number := self.session.advance()) not in (None, self.person):
                self.session.play(self.seats[number].choose(self._pauser))
            self._pauser.clear()
        return None if number is None else self.session.act(self.person, 0)

    def play(self, choice: int) -> None:
        self._decisions.append(len(self.session.actions))
        self.session.play(choice)

    def undo(self) -> bool:
        """Go back to the person's previous choice, if there is one."""
        if not self._decisions:
            return False
        kept, asked = self._decisions.pop(), list(self.session.requests)
        self.session.rewind(kept)
        self._pauser = Pauser()
        self._count("undos")
        for seat in self._bots:
            if self.session.requests[seat.number] < asked[seat.number]:  # it saw what is undone
                seat.kill()
                seat.fault = None
                seat.notebook.notes = [note for note in seat.notebook.notes if note.at < kept]
                with blaming_the_host():
                    seat.sit_down(self._pool)
        return True

    def hint(self, bot: BotSpec) -> str | Fault:
        """What a bot would do in the person's seat. It is told what the person was."""
        session = GameSession(self.game, self.job.seed, self.job.clock)
        session.follow([name for _, _, name in self.session.actions])
        session.advance()
        adviser = Seat(self.person, bot, replace(self.job, bots=(bot,)), session, None)
        try:
            with blaming_the_host():
                adviser.sit_down(self._pool)
                choice = adviser.choose(Pauser())
        finally:
            adviser.kill()
        self._count("hints")
        return adviser.fault or session.legal()[choice]

    def finish(self) -> GameRecord:
        faulted = [seat.number for seat in self._bots if seat.fault]
        ranks = final_ranks(self.session.state.ranks(), faulted)
        with blaming_the_host():
            for seat in self._bots:
                seat.stand_up(self.session.end(seat.number, ranks), self._pool)
            self._pool.stop_all()
        return game_record(self.session, self.seats, ranks, keep_logs=False)

    def _count(self, name: str) -> None:
        counters = self.seats[self.person].notebook.counters
        counters[name] = counters.get(name, 0) + 1
