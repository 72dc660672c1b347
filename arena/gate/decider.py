"""Turns blocks, taken in schedule order, into a verdict. It plays and prints nothing."""

from collections import Counter

from arena.gate.blocks import block_score
from arena.gate.setup import BASELINE, CANDIDATE
from arena.gate.verdict import Incident, Outcome, Outlook, Terms, Verdict
from arena.protocol.records import BlockRecord
from arena.rating.elo import expected_score
from arena.rating.sprt import Decision, Hypotheses, SequentialTest
from arena.schedule.duel import gain_of, leverage

# A share is judged over at least this many, or one early fault would exceed any limit.
LEAST_GAMES_FOR_A_RATE = 100
LEAST_BLOCKS_FOR_A_SHARE = 20
ACTIONS_SHOWN = 8


def hypotheses_for(terms: Terms) -> Hypotheses:
    shift = (expected_score(terms.margin) - 0.5) * leverage(pooled=bool(terms.pool))
    low, high = (0.5 - shift, 0.5) if terms.expect == "no-worse" else (0.5, 0.5 + shift)
    return Hypotheses(low, high, alpha=terms.false_pass, beta=terms.false_fail, slack=terms.slack)


class Decider:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.outcome: Outcome = "running"
        self.blocks = 0
        self._test = SequentialTest(hypotheses_for(terms))
        self._games = 0
        self._timeouts = 0
        self._void_blocks = self._void_through_others = 0
        self._spoiled_by: Counter[str] = Counter()
        self._incident: Incident | None = None
        self._reason = ""

    def add(self, block: BlockRecord) -> None:
        incidents = self._incidents(block)
        self.blocks += 1
        self._games += len(block.games)
        self._incident = self._incident or next(iter(incidents), None)
        own = [incident for incident in incidents if _culprit(incident) == CANDIDATE]
        others = [incident for incident in incidents if _culprit(incident) != CANDIDATE]
        for incident in own:
            self._weigh_own_fault(incident)
        if self.outcome != "running":
            return
        if incidents:  # a tolerated time-out too, or a noisy machine would hurt only the candidate
            self._void_blocks += 1
            self._spoiled_by.update(dict.fromkeys(map(_culprit, incidents), 1))
            self._weigh_faults_of_others(others)
        else:
            self._test.add(block_score(block.games, pooled=bool(self.terms.pool)))
        if self.outcome == "running":
            self.outcome = self._outcome_by_scores()

    def give_up(self, reason: str, incident: Incident | None = None) -> None:
        """End the test because a bot is broken. The first reason stands."""
        if self.outcome == "running":
            self.outcome, self._reason, self._incident = "broken", reason, incident

    def call(self, bot: str) -> str:
        """The subject of a sentence about a bot."""
        given = {CANDIDATE: self.terms.candidate, BASELINE: self.terms.baseline}
        return f"The {bot}, {given[bot]}," if bot in given else f"The pool's {bot}"

    def verdict(self) -> Verdict:
        counts = self._test.counts
        return Verdict(
            outcome=self.outcome,
            reason=self._reason,
            terms=self.terms,
            llr=self._test.llr,
            lower_bound=self._test.hypotheses.lower_bound,
            upper_bound=self._test.hypotheses.upper_bound,
            gain=gain_of(counts, pooled=bool(self.terms.pool)) if counts else None,
            games=self._games,
            blocks=self.blocks,
            ahead=sum(count for score, count in counts.items() if score > 0.5),
            level=counts[0.5],
            behind=sum(count for score, count in counts.items() if score < 0.5),
            void=self._void_blocks,
            spoiled_by=dict(self._spoiled_by),
            timeouts=self._timeouts,
            incident=self._incident,
        )

    def outlook(self) -> Outlook:
        hypotheses, players = self._test.hypotheses, min(self.terms.players)
        # The variance of a block's score if every game is a fresh draw of the finishing order.
        variance = (players + 1) / (12 * (players - 1)) / players
        variance *= leverage(pooled=bool(self.terms.pool))
        budget = self.terms.max_blocks
        return Outlook(
            left=min(self._test.scores_left(), budget - self.blocks),
            if_alike=min(hypotheses.length_if_always(0.5), budget),
            if_equal=min(hypotheses.mean_length(0.5, variance), budget),
        )

    def _outcome_by_scores(self) -> Outcome:
        if self._test.decision is not None:
            return "passed" if self._test.decision is Decision.HIGH else "failed"
        return "undecided" if self.blocks >= self.terms.max_blocks else "running"

    def _weigh_own_fault(self, incident: Incident) -> None:
        name, kind, limit = self.call(CANDIDATE), incident.fault.kind, self.terms.max_timeouts
        self._timeouts += kind == "timeout"
        games = self._games // 2 if self.terms.pool else self._games
        if kind != "timeout" or not limit:
            self.give_up(f"{name} faulted ({kind}) in game {incident.game}.", incident)
        elif self._timeouts / max(games, LEAST_GAMES_FOR_A_RATE) > limit:
            tally = f"{self._timeouts} of {games} games"
            self.give_up(f"{name} timed out in {tally}; the limit is {limit * 100:g}%.", incident)

    def _weigh_faults_of_others(self, incidents: list[Incident]) -> None:
        if not incidents:
            return
        self._void_through_others += 1
        blocks = max(self.blocks, min(LEAST_BLOCKS_FOR_A_SHARE, self.terms.max_blocks))
        if self._void_through_others / blocks > self.terms.max_void:
            worst = max(incidents, key=lambda incident: self._spoiled_by[_culprit(incident)])
            tally = f"{self._spoiled_by[_culprit(worst)]} of {self.blocks} blocks"
            limit = f"at most {self.terms.max_void:.0%} may be void"
            self.give_up(f"{self.call(_culprit(worst))} faulted in {tally}; {limit}.", worst)

    def _incidents(self, block: BlockRecord) -> list[Incident]:
        return [
            Incident(
                game=number,
                block=block.block,
                bots=tuple(seat.bot for seat in game.seats),
                fault=fault,
                last_actions=game.actions[: fault.at][-ACTIONS_SHOWN:],
            )
            for number, game in enumerate(block.games, self._games)
            for fault in game.faults
        ]


def _culprit(incident: Incident) -> str:
    return incident.bots[incident.fault.seat]
