"""Before the first game: seeing that a bot starts."""

from arena.errors import BrokenBotError
from arena.escaping import encodable
from arena.process.faults import BotFaultError, blaming_the_host
from arena.process.fork_server.client import ForkServers
from arena.process.speed import clock_factor
from arena.process.start_failure_hints import diagnose
from arena.protocol.jobs import BotSpec, Clock, Limits
from arena.referee.bot_process import BotProcess


def handshake(
    bot: BotSpec, clock: Clock, limits: Limits, fork_servers: ForkServers | None = None
) -> bool:
    """Start the bot, hear it say that it is ready, and stop it. Raises BrokenBotError.

    Returns whether it offers to judge.
    """
    process, clock = None, clock.scaled(clock_factor(clock.speed))
    try:
        with blaming_the_host(), BotProcess(bot, clock, limits, fork_servers) as process:
            is_a_judge = process.handshake()
            process.stop()
    except BotFaultError as fault:
        stderr = process.stderr() if process else ""
        sandboxed = limits if bot.rights.confined_by(limits) else None
        cure = diagnose(bot.command, bot.dir, sandboxed, stderr)
        what = f'The bot "{bot.name}" {fault.detail}'
        raise broken_bot(what, cure, "Its stderr ends", stderr) from None
    return is_a_judge


def broken_bot(what: str, cure: str, lead_in: str, output: str) -> BrokenBotError:
    said = f"{lead_in}:\n{output.rstrip()}" if output.strip() else ""
    return BrokenBotError(encodable(" ".join(filter(None, [f"{what.rstrip('.')}.", cure, said]))))
