"""One run of `arena solve`: the bots answer, and then the judge scores."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from arena.config.flags import Flags
from arena.entrants.command_line_bots import find_bots
from arena.review.judge import ANSWER_SECONDS, JudgeProcess
from arena.review.runner import open_judge, require_a_judge
from arena.run.config_file import read_config
from arena.run.pipeline import Run, open_run
from arena.run.positions import Answer, Position, ask_bots
from arena.run.spec import RunSpec, spec_of
from arena.solve.report import Judging, Solution
from arena.solve.scoring import Scored, score
from arena.solve.suite import Problem, read_suite
from arena.terminal.progress import Progress
from arena.terminal.wording import count


def solve(file: Path, bots: Sequence[str], judge: str | None, flags: Flags) -> Solution:
    problems = read_suite(file)
    spec = spec_of(read_config(flags), flags, default_players=2)
    spec = replace(spec, private=(*spec.private, file))
    spec = spec.with_bots(find_bots(bots, flags.with_untracked))
    with open_judge(judge, flags) as judging, open_run(spec, stores=False) as run:
        run.confirm_cost(f"each is asked {count(len(problems), 'position')}")
        require_a_judge(judging)
        run.start()
        names = [bot.name for bot in run.bots]
        answers = ask_bots(run, [Position(p.decision.start, p.decision.request) for p in problems])
        scored = _score_all(judging, problems, [answers[name] for name in names])
        return Solution(file, judging.bots[0].name, names, scored)


def _score_all(
    judging: Run[RunSpec], problems: list[Problem], answers: list[list[Answer]]
) -> list[Scored]:
    (bot,), spec, scored = judging.bots, judging.spec, []
    with (
        closing(JudgeProcess(bot, spec.clock, spec.limits, ANSWER_SECONDS)) as judge,
        Progress(work := Judging(len(problems))) as progress,
    ):
        for problem, *own in zip(problems, *answers, strict=True):
            judge.start(problem.decision.game, problem.game)
            scored.append(score(judge, problem, own))
            work.done += 1
            progress.advance()
    return scored
