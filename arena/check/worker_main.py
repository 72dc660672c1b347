"""One process of the local pool: bots in, findings out."""

from multiprocessing.connection import Connection

from arena.check.checks import check_bot
from arena.check.parallel import CheckJob, CheckRecord
from arena.process.cores import Pinning
from arena.run.worker_main import answer_jobs, main


def check_bots(runner: Connection) -> None:
    pinning = Pinning()

    def check(job: CheckJob) -> CheckRecord:
        pinning.settle(wanted=True)
        return CheckRecord(job.number, tuple(check_bot(job.bot, job.conditions)))

    answer_jobs(runner, check)


if __name__ == "__main__":
    main(check_bots)
