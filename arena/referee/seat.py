"""One seat in one game: its bot and its clock, and after a fault its substitute."""

from pathlib import Path
from random import Random
from typing import Protocol

from msgspec.structs import replace

from arena.process import linux
from arena.process.faults import BotFaultError, host_failure
from arena.process.fork_server.client import ForkServers
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.messages import PROTOCOL, End, Hello, encode
from arena.protocol.records import Fault, SeatClock
from arena.protocol.seeds import substitute_seed
from arena.referee.bot_process import BotProcess
from arena.referee.pausing import Pauser
from arena.referee.process_pool import ProcessPool
from arena.referee.replies import read_choice
from arena.referee.seat_notes import Notebook


class Tap(Protocol):
    """Sees every line of a game, and may change those that go to a bot."""

    def sent(self, bot: BotSpec, seat: int, line: bytes) -> bytes:
        """Returns what is really sent."""

    def received(self, bot: BotSpec, seat: int, line: bytes, seconds: float) -> None: ...


class Seat:
    def __init__(
        self, number: int, bot: BotSpec, job: BlockJob, session: GameSession, tap: Tap | None
    ) -> None:
        self.number = number
        self.bot = bot
        self.fault: Fault | None = None
        self.times: list[float] = []  # the seconds charged for each answer
        self.notebook = Notebook(number, session.actions)
        self.log = ""
        self._job = job
        self._session = session
        self._tap = tap
        self._clock = bot.rights.clock_under(job.clock, job.limits, job.factor)
        self._move = self._clock.move_ms / 1000
        self._overrun = 0.0
        self._banks: list[int] = []
        self._process: BotProcess | None = None
        self._fork_servers: ForkServers | None = None
        self._substitute: Random | None = None
        self._start = self._request = b""

    def sit_down(self, pool: ProcessPool) -> None:
        start = replace(self._session.start(self.number), clock=self._clock.kind)
        self._start = self._tapped(encode(start))
        self._fork_servers = pool.fork_servers
        self._process = pool.take(self.bot, self._clock, self._job.limits)
        try:
            process = self._process or self._launch()
            process.tell(self._start)
        except BotFaultError as error:
            self._disqualify(error)

    def choose(self, pauser: Pauser) -> int:
        """The index of the legal action that this seat takes."""
        if (process := self._process) is not None:
            try:
                return self._ask(process, pauser)
            except BotFaultError as error:
                self._disqualify(error)
        if self._substitute is None:
            self._substitute = Random(substitute_seed(self._job.seed, self.number))
        return self._substitute.randrange(len(self._session.legal()))

    def answer_for_fallbacks(self) -> None:
        """At the game's end: random play must not be rated as a language model's."""
        counters, decisions = self.notebook.counters, self._session.requests[self.number]
        fallbacks = counters.get("fallbacks", 0)
        if self.fault is None and "tokens" in counters and fallbacks * 10 > decisions:
            detail = f"made {fallbacks} of its {decisions} decisions at random, over a tenth"
            self.fault = Fault(self.number, "illegal", detail, "", at=len(self._session.actions))

    def stand_up(self, end: End, pool: ProcessPool) -> None:
        """Tell the bot the result. A confined one is never reused: it might remember the deal."""
        if (process := self._process) is None:
            return
        process.tell(self._tapped(encode(end)))
        if not process.confined and process.flush():
            self.log = process.take_log()
            self._process = None
            pool.put(process)
        else:
            process.stop()
            self.log = process.take_log()

    def clock_told(self) -> SeatClock | None:
        own, league = self._clock, self._job.clock
        banks = tuple(self._banks) if self._overrun else ()
        told = SeatClock(self.number, own.kind, own.move_ms, own.bank_ms, banks)
        usual = SeatClock(self.number, league.kind, league.move_ms, league.bank_ms, ())
        return None if told == usual else told

    def kill(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process = None

    def _launch(self) -> BotProcess:
        if self.bot.dir is not None and not Path(self.bot.dir).is_dir():
            raise host_failure(f'the folder of "{self.bot.name}", {self.bot.dir}, has gone')
        request, self._request = self._request, encode(Hello(PROTOCOL, self.bot.options))
        self._process = BotProcess(self.bot, self._clock, self._job.limits, self._fork_servers)
        self._process.handshake()
        self._request = request
        return self._process

    def _ask(self, process: BotProcess, pauser: Pauser) -> int:
        bank_ms = self._clock.bank_ms - self._overrun * 1000
        act = self._session.act_to_send(self.number, int(bank_ms))
        act.move_ms = self._clock.move_ms
        self._banks[act.id - 1 :] = [act.bank_ms]  # an undo takes requests back
        self._request = request = self._tapped(encode(act))
        limit = self._move + bank_ms / 1000
        try:
            line, seconds = process.ask(request, limit, pauser)
        except BotFaultError as error:
            if act.id > 1 or not self._left_between_games(process, error):
                raise
            self.kill()
            line, seconds = self._launch().ask(self._start + request, limit, pauser)
        if self._tap is not None:
            self._tap.received(self.bot, self.number, line, seconds)
        self.times.append(seconds)
        if seconds > self._move:
            self._overrun += seconds - self._move
        return read_choice(line, act.id, act.legal, self.notebook)

    def _left_between_games(self, process: BotProcess, error: BotFaultError) -> bool:
        """It may exit after any game, but was paused, so it shows only at its next request."""
        return (
            process.games_played > 0
            and error.kind in ("crash", "timeout")
            and process.left_before(len(self._start + self._request))
        )

    def _tapped(self, line: bytes) -> bytes:
        return line if self._tap is None else self._tap.sent(self.bot, self.number, line)

    def _disqualify(self, error: BotFaultError) -> None:
        process = self._process
        self.kill()
        if process is not None:
            process.heed_stop(error)
            self.log = process.take_log()
        self.fault = Fault(
            seat=self.number,
            kind=error.kind,
            detail=error.detail,
            stderr=process.stderr() if process else "",
            request=self._request.decode(errors="replace").rstrip("\n"),
            at=len(self._session.actions),
        )
        if error.kind == "timeout":
            times = tuple(round(seconds * 1e6) for seconds in (*self.times, error.seconds))
            self.fault = replace(
                self.fault, times_us=times, banks_ms=tuple(self._banks), processor=linux.processor()
            )
