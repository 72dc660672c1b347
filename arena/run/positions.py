"""Asking bots the same positions, outside any game.

with open_run(spec, stores=False) as run:
    run.start()
    answers = ask_bots(run, positions)
"""

import math
import time
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from arena.process.faults import BotFaultError, blaming_the_host
from arena.process.speed import clock_factor
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.protocol.messages import Act, End, Start, encode
from arena.referee.bot_process import BotProcess
from arena.referee.replies import read_choice
from arena.run.executor import play_in_order
from arena.run.local import LocalPool
from arena.run.pipeline import Run, Spec
from arena.terminal.progress import Progress, Work
from arena.terminal.wording import count

BATCH = 50  # positions for one process. It is fixed, so that --jobs changes no answer


class Position(Struct, frozen=True):
    """A bot gets it as a game of one decision. The bot's clock replaces that of the messages."""

    start: Start
    request: Act


class Answer(Struct, frozen=True):
    action: str | None  # a legal one, or None after a fault
    fault: str = ""  # what the bot did, such as "exited with status 1"


class Haste(Struct, frozen=True):
    """For a large field. Each bot gets one process, and is told of less time than it is allowed."""

    move_ms: int  # that it is told, at most
    bank_ms: int
    seconds: float  # after which it is asked no more
    faults: int  # likewise


class Batch(Struct, frozen=True):
    number: int
    bot: BotSpec
    positions: Sequence[Position]
    clock: Clock
    limits: Limits
    haste: Haste | None = None

    @property
    def title(self) -> str:
        return f'A batch of positions for "{self.bot.name}"'


class Answers(Struct, frozen=True):
    number: int
    bot: str
    answers: list[Answer]


def ask_bots(
    run: Run[Spec],
    positions: Sequence[Position],
    only: Collection[str] | None = None,
    haste: Haste | None = None,
    title: str = "Asking the bots",
) -> dict[str, list[Answer]]:
    """By name, for each bot that has started: its answer to each position."""
    spec, size = run.spec, len(positions) if haste else BATCH
    bots = [bot.spec for bot in run.lineup.ready if only is None or bot.spec.name in only]
    shares = [(bot, at) for bot in bots for at in range(0, len(positions), size)]
    batches = (
        Batch(number, bot, positions[at : at + size], spec.clock, spec.limits, haste)
        for number, (bot, at) in enumerate(shares)
    )
    answers: dict[str, list[Answer]] = {bot.name: [] for bot in bots}
    pool: LocalPool[Batch, Answers] = LocalPool(
        spec.local_slots, "arena.run.positions_main", Answers
    )
    with pool, Progress(work := _Asking(title, len(bots) * len(positions))) as progress:
        for batch in play_in_order(pool, batches, progress.advance):
            answers[batch.bot] += batch.answers
            work.done += len(batch.answers)
    return answers


def answer_batch(batch: Batch) -> Answers:
    """Only a fresh process's fault counts, since a bot may exit after any game."""
    answers: list[Answer] = []
    deadline = time.monotonic() + (batch.haste.seconds if batch.haste else math.inf)
    while left := batch.positions[len(answers) :]:
        faults = sum(answer.action is None for answer in answers)
        if batch.haste and (faults >= batch.haste.faults or time.monotonic() > deadline):
            answers += [Answer(None, "was asked no more")] * len(left)
        else:
            answers += _until_a_fault(batch, left, deadline)
    return Answers(batch.number, batch.bot.name, answers)


def _until_a_fault(batch: Batch, positions: Sequence[Position], deadline: float) -> list[Answer]:
    answers: list[Answer] = []
    clock = batch.bot.rights.clock_under(batch.clock, batch.limits, clock_factor(batch.clock.speed))
    haste = None if batch.bot.rights.waits else batch.haste  # A service cannot be hurried.
    with blaming_the_host(), BotProcess(batch.bot, clock, batch.limits) as process:
        try:
            process.handshake()
            for position in positions:
                answers.append(Answer(_ask(process, position, clock, haste)))
                if time.monotonic() > deadline:
                    break
            process.stop()
        except BotFaultError as fault:
            process.heed_stop(fault)
            return answers or [Answer(None, fault.detail)]
    return answers


def _ask(process: BotProcess, position: Position, clock: Clock, haste: Haste | None) -> str:
    most = haste or clock
    move_ms, bank_ms = min(clock.move_ms, most.move_ms), min(clock.bank_ms, most.bank_ms)
    request = replace(position.request, move_ms=move_ms, bank_ms=bank_ms)
    process.tell(encode(replace(position.start, clock=clock.kind)))
    line, _ = process.ask(encode(request), (clock.move_ms + clock.bank_ms) / 1000)
    process.tell(encode(End([1] * position.start.game["players"], [])))
    return request.legal[read_choice(line, request.id, request.legal)]


class _Asking(Work):
    def __init__(self, title: str, total: int) -> None:
        self._title, self.total = title, total

    def status(self) -> str:
        return f"{self._title}: {self.done:,}/{count(self.total, 'answer')}"
