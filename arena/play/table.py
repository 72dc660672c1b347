"""One game between a person and bots, with hints and moves taken back."""

from msgspec.structs import replace

from arena.engine import Game
from arena.process.faults import blaming_the_host
from arena.process.speed import clock_factor
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.messages import Act
from arena.protocol.records import Fault, GameRecord
from arena.referee.pausing import Pauser
from arena.referee.process_pool import ProcessPool
from arena.referee.seat import Seat
from arena.referee.table import Table


class PersonsTable(Table):
    """`job.bots` are by seat. That of the seat `person` only names the person."""

    def __init__(self, job: BlockJob, person: int) -> None:
        job = replace(job, factor=clock_factor(job.clock.speed))
        super().__init__(
            job, Game(**job.game, rules=job.rules), job.bots, ProcessPool(), manual=[person]
        )
        self.person = person
        self._decisions: list[int] = []  # the person's, each as the index of its action

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self.pool.kill_all()

    def next_decision(self) -> Act | None:
        """None if the game ends first."""
        return None if self.advance() is None else self.session.act(self.person, 0)

    def play(self, choice: int) -> None:
        self._decisions.append(len(self.session.actions))
        self.session.play(choice)

    def undo(self) -> bool:
        """Go back to the person's previous choice, if there is one."""
        if not self._decisions:
            return False
        kept, asked = self._decisions.pop(), list(self.session.requests)
        self.session.rewind(kept)
        self.pauser = Pauser()
        self._count("undos")
        for seat in self.bots:
            if self.session.requests[seat.number] < asked[seat.number]:  # it saw what is undone
                seat.kill()
                seat.fault = None
                seat.notebook.notes = [note for note in seat.notebook.notes if note.at < kept]
                with blaming_the_host():
                    seat.sit_down(self.pool)
        return True

    def hint(self, bot: BotSpec) -> str | Fault:
        """What a bot would do in the person's seat. It is told what the person was."""
        session = GameSession(self.game, self.job.seed, self.job.clock)
        session.follow([name for _, _, name in self.session.actions])
        session.advance()
        adviser = Seat(self.person, bot, replace(self.job, bots=(bot,)), session, None)
        try:
            with blaming_the_host():
                adviser.sit_down(self.pool)
                choice = adviser.choose(Pauser())
        finally:
            adviser.kill()
        self._count("hints")
        return adviser.fault or session.legal()[choice]

    def finish(self) -> GameRecord:
        record = super().finish()
        with blaming_the_host():
            self.pool.stop_all()
        return record

    def _count(self, name: str) -> None:
        counters = self.seats[self.person].notebook.counters
        counters[name] = counters.get(name, 0) + 1
