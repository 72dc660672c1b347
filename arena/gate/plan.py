"""The sequential test as a run's plan. On a terminal it shows the ratio between its bounds."""

import time
from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from arena.gate.blocks import gate_job
from arena.gate.decider import Decider
from arena.gate.report import balance, print_verdict
from arena.gate.setup import Gate
from arena.gate.verdict import Verdict
from arena.protocol.jobs import BlockJob, BotSpec
from arena.protocol.records import BlockRecord
from arena.rating.elo import is_measured
from arena.run.plan import Plan
from arena.terminal.wording import count, duration, signed

TRACK_WIDTH = 49


class GatePlan(Plan):
    def __init__(self, gate: Gate, bots: Sequence[BotSpec], rules: str) -> None:
        self.decider = Decider(gate.terms)
        self._gate, self._bots, self._rules = gate, bots, rules
        self._started = time.monotonic()
        self.refresh()

    def jobs(self) -> Iterator[BlockJob]:
        for block in range(self.done, self._gate.terms.max_blocks):
            yield replace(gate_job(block, self._gate, self._bots), rules=self._rules)

    def add(self, block: BlockRecord) -> None:
        self.decider.add(block)
        self.done, self.is_decided = self.decider.blocks, self.decider.outcome != "running"

    def verdict(self) -> Verdict:
        seconds = round(time.monotonic() - self._started, 1)
        command = f"{self._gate.command} --seed {self._gate.terms.seed}"
        return replace(self.decider.verdict(), seconds=seconds, command=command)

    def print_unfinished(self) -> None:
        print_verdict(self.verdict())

    def refresh(self) -> None:
        self._verdict = self.decider.verdict()

    def status(self) -> str:
        verdict = self._verdict
        parts = [f"LLR {verdict.llr:+.2f}: {count(verdict.blocks, 'block')} ({balance(verdict)})"]
        if verdict.void:
            parts.append(f"{verdict.void:,} void")
        if verdict.gain and is_measured(verdict.gain.elo):
            parts.append(f"{signed(verdict.gain.elo)} Elo")
        return ", ".join(parts)

    def steps_left(self) -> float:
        return self.decider.outlook().left

    def picture(self, status: str) -> RenderableType:
        return Group("", _track(self._verdict), status)

    def forecast(self, seconds_per_step: float) -> str:
        outlook = self.decider.outlook()
        alike, equal, most = (
            duration(max(blocks - self.done, 1) * seconds_per_step)
            for blocks in (outlook.if_alike, outlook.if_equal, self._gate.terms.max_blocks)
        )
        if alike == most:
            return f"Expect about {most}."
        if equal in (alike, most):
            return f"Expect about {alike} if they play alike, and {most} at most."
        return (
            f"Expect about {alike} if they play alike, {equal} if they differ but are equally "
            f"strong, and {most} at most."
        )


def _track(verdict: Verdict) -> Text:
    """A line from the bound that fails to the one that passes, filled from zero to the ratio."""
    span = verdict.upper_bound - verdict.lower_bound
    zero, here = (
        round((llr - verdict.lower_bound) / span * (TRACK_WIDTH - 1)) for llr in (0, verdict.llr)
    )
    colour = "green" if verdict.llr >= 0 else "red"
    track = Text()
    for cell in range(TRACK_WIDTH):
        if cell == here:
            track.append("●", f"bold {colour}")
        elif cell == zero:
            track.append("┼", "dim")
        elif min(zero, here) < cell < max(zero, here):
            track.append("━", colour)
        else:
            track.append("─", "dim")
    return Text.assemble(("fail ", "red"), track, (" pass", "green"))
