"""One process of the local pool: jobs in, records out, on a core of its own."""

import gc
import os
import pickle
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NoReturn

import msgspec

from arena.errors import ArenaError
from arena.escaping import encodable
from arena.process.cores import Pinning
from arena.process.linux import die_with_parent
from arena.protocol.jobs import BlockJob
from arena.protocol.records import BlockRecord
from arena.referee.referee import Referee

Answer = BlockRecord | str  # or why the host could not play the block


def play_blocks(runner: Connection) -> None:
    pinning = Pinning()
    with Referee() as referee:

        def play(job: BlockJob) -> BlockRecord:
            if pinning.settle(wanted=_needs_a_core(job)):
                referee.close()  # Its idle bots would stay on the old core.
            return referee.play_block(job)

        answer_jobs(runner, play)


def answer_jobs(runner: Connection, perform: Callable[[Any], object]) -> NoReturn:
    while True:
        job = pickle.loads(runner.recv_bytes())
        try:
            answer = perform(job)
        except (ArenaError, OSError) as error:
            answer = encodable(str(error))
        runner.send_bytes(msgspec.msgpack.encode(answer))


def _needs_a_core(job: BlockJob) -> bool:
    """Not if it waits on the network, unless a stranger at the table has to be kept to one."""
    return any(bot.rights.confined_by(job.limits) for bot in job.bots) or not any(
        bot.rights.waits for bot in job.bots
    )


def main(serve: Callable[[Connection], None]) -> None:
    descriptor, runner_pid = map(int, sys.argv[1:])
    die_with_parent()
    if os.getppid() != runner_pid:  # it died before we could ask to go with it
        return
    os.set_inheritable(descriptor, False)
    gc.freeze()  # or each full collection would walk all that was imported
    try:
        serve(Connection(descriptor))
    except (EOFError, ConnectionError):
        return  # the runner has no more for us


if __name__ == "__main__":
    main(play_blocks)
