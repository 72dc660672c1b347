"""One fresh process of a bot, spoken to outside any game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct, json

from arena.check.findings import Evidence
from arena.check.trial_games import Exchange, Trials, with_unknown_fields
from arena.process.faults import BotFaultError, blaming_the_host
from arena.process.fork_server.client import ForkServers
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.protocol.messages import PROTOCOL, Hello, encode
from arena.referee.bot_process import BotProcess
from arena.referee.replies import read_choice, read_ready


class Solo(Struct):
    """How it went."""

    last: Exchange
    fault: BotFaultError | None = None
    stderr: str = ""
    parting: tuple[str, str] | None = None  # the recorded action and its own, where they differ
    exited_cleanly: bool = False
    answered: int = 0  # of the requests posed

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.last.request, self.last.answer, self.stderr)


def say_hello(bot: BotSpec, clock: Clock, limits: Limits, *, from_the_future: bool = False) -> Solo:
    hello = encode(Hello(PROTOCOL, bot.options))
    solo = Solo(Exchange(with_unknown_fields(hello) if from_the_future else hello))
    with _noting_faults(solo), _process(solo, bot, clock, limits) as process:
        solo.last.answer, solo.last.seconds = process.ask(
            solo.last.request, clock.startup_ms / 1000
        )
        read_ready(solo.last.answer)
    return solo


def repeat(exchanges: Sequence[Exchange], bot: BotSpec, clock: Clock, limits: Limits) -> Solo:
    """Send a recorded game's lines until an answer differs from the record. Then hang up."""
    solo = Solo(Exchange(encode(Hello(PROTOCOL, bot.options))))
    with _noting_faults(solo), _process(solo, bot, clock, limits) as process:
        process.handshake()
        for recorded in exchanges:
            solo.last = Exchange(recorded.request)
            if not recorded.answer:
                process.tell(recorded.request)
            elif parting := _ask_again(process, recorded, solo.last):
                solo.parting = parting
                break
        solo.exited_cleanly = process.stop()
    return solo


def pose(lines: Sequence[bytes], trials: Trials) -> Solo:
    """Send a `start` and some requests. The answers must be legal, but are not played."""
    bot, clock, servers = trials.bot, trials.clock, trials.fork_servers
    solo = Solo(Exchange(encode(Hello(PROTOCOL, bot.options))))
    with _noting_faults(solo), _process(solo, bot, clock, trials.limits, servers) as process:
        process.handshake()
        process.tell(lines[0])
        for line in lines[1:]:
            solo.last, act = Exchange(line), json.decode(line)
            solo.last.answer, _ = process.ask(line, (clock.move_ms + clock.bank_ms) / 1000)
            read_choice(solo.last.answer, act["id"], act["legal"])
            solo.answered += 1
    return solo


def _ask_again(process: BotProcess, recorded: Exchange, again: Exchange) -> tuple[str, str] | None:
    act = json.decode(recorded.request)
    again.answer, _ = process.ask(recorded.request, (act["move_ms"] + act["bank_ms"]) / 1000)
    before, now = (
        act["legal"][read_choice(exchange.answer, act["id"], act["legal"])]
        for exchange in (recorded, again)
    )
    return None if before == now else (before, now)


@contextmanager
def _noting_faults(solo: Solo) -> Iterator[None]:
    try:
        with blaming_the_host():
            yield
    except BotFaultError as fault:
        solo.fault = fault


@contextmanager
def _process(
    solo: Solo, bot: BotSpec, clock: Clock, limits: Limits, servers: ForkServers | None = None
) -> Iterator[BotProcess]:
    process = BotProcess(bot, clock, limits, servers)
    try:
        yield process
    finally:
        process.kill()
        solo.stderr = process.stderr()
