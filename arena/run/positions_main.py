"""One process of the local pool: positions in, a bot's answers out."""

from multiprocessing.connection import Connection

from arena.process.cores import Pinning
from arena.run.positions import Answers, Batch, answer_batch
from arena.run.worker_main import answer_jobs, main


def answer_batches(runner: Connection) -> None:
    pinning = Pinning()

    def answer(batch: Batch) -> Answers:
        pinning.settle(wanted=not batch.bot.rights.waits_under(batch.limits))
        return answer_batch(batch)

    answer_jobs(runner, answer)


if __name__ == "__main__":
    main(answer_batches)
