"""Games of one bot against stand-ins, with every line to and from it kept."""

from random import Random
from typing import Any, Self

from msgspec import Struct, json

from arena.check.findings import Evidence
from arena.check.sample_positions import stand_in_choice
from arena.engine import Game
from arena.protocol.jobs import BlockJob, BotSpec, Clock, Limits
from arena.protocol.records import Fault
from arena.protocol.seeds import block_seed
from arena.referee.process_pool import ProcessPool
from arena.referee.table import Table

UNKNOWN_MESSAGE = b'{"type":"future","note":"ignore this, and do not answer"}\n'
UNKNOWN_FIELD: dict[str, Any] = {
    "future_field": {"list": [1, -2.5e-7, None, True, {}], "text": 'çay "}\\\n\x01'}
}


class Exchange(Struct):
    request: bytes
    answer: bytes = b""  # none is due to `start` and `end`
    seconds: float = 0.0


class Trial(Struct):
    """One game, from the bot's side."""

    game: Game
    exchanges: list[Exchange]
    fault: Fault | None
    rounds: int
    capped: bool

    @property
    def evidence(self) -> Evidence:
        """Of its fault."""
        assert self.fault is not None
        request = self.fault.request.encode()
        answers = (each.answer for each in self.exchanges if each.request.rstrip() == request)
        return Evidence(request, next(answers, b""), self.fault.stderr)


class Recorder:
    """A tap on a bot's lines. It can also make them look like those of a later version."""

    def __init__(self, from_the_future: bool) -> None:
        self.exchanges: list[Exchange] = []
        self._from_the_future = from_the_future

    def sent(self, bot: BotSpec, seat: int, line: bytes) -> bytes:
        if self._from_the_future:
            line = UNKNOWN_MESSAGE + with_unknown_fields(line)
        self.exchanges.append(Exchange(line))
        return line

    def received(self, bot: BotSpec, seat: int, line: bytes, seconds: float) -> None:
        self.exchanges[-1].answer, self.exchanges[-1].seconds = line, seconds


class Trials:
    """The bot sits in one of the referee's own seats, so a fault here is a fault in a league."""

    def __init__(self, bot: BotSpec, clock: Clock, limits: Limits, seed: str) -> None:
        self.bot, self.clock, self.limits = bot, clock, limits
        self._seed = seed
        self._pool = ProcessPool()
        self.fork_servers = self._pool.fork_servers
        self._played = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.kill_all()

    def play(self, game: Game, *, from_the_future: bool = False) -> Trial:
        """To the end, or to the bot's first fault."""
        seed, number = block_seed(self._seed, self._played), self._played % game.players
        job = BlockJob(self._played, seed, game.settings, (self.bot,), (), self.clock, self.limits)
        self._played += 1
        recorder, dice = Recorder(from_the_future), Random(seed)
        stand_ins = set(range(game.players)) - {number}
        with Table(job, game, job.bots * game.players, self._pool, recorder, stand_ins) as table:
            session, seat = table.session, table.seats[number]
            table.sit_down()
            while not seat.fault and table.advance() is not None:
                session.play(stand_in_choice(session.legal(), dice))
            if not seat.fault:
                table.finish()
        return Trial(
            game, recorder.exchanges, seat.fault, session.state.round, session.state.capped
        )


def variant_name(game: Game) -> str:
    return f"{game.players} players, {' + '.join(game.expansions) or 'base game'}"


def with_unknown_fields(line: bytes) -> bytes:
    """`game` is left alone: its keys are the rules, which a bot cannot ignore."""
    message: dict[str, Any] = json.decode(line)
    parts = [message, *message.get("events", [])]
    if view := message.get("view"):
        parts += [view, view["turn"], *view["players"]]
    for part in parts:
        part.update(UNKNOWN_FIELD)
    return json.encode(message) + b"\n"
