"""One process of the local pool: stored games in, reviews out."""

from contextlib import ExitStack
from multiprocessing.connection import Connection

from arena.review.job import ReviewJob, review_game
from arena.review.judge import JudgeProcess
from arena.review.types import Review
from arena.run.worker_main import answer_jobs, main


def review_games(runner: Connection) -> None:
    with ExitStack() as cleanup:
        judge = None

        def review(job: ReviewJob) -> Review:
            nonlocal judge
            if judge is None:
                judge = JudgeProcess(job.judge, job.clock, job.limits, job.seconds)
                cleanup.callback(judge.close)
            return review_game(judge, job)

        answer_jobs(runner, review)


if __name__ == "__main__":
    main(review_games)
