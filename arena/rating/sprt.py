"""A sequential test of the mean of scores from 0 to 1, which assumes nothing of their shape.

It is a generalised likelihood ratio test. Each hypothesis gets the distribution that suits the
scores best among those with its mean. A test from the mean and variance alone fails when nearly
all scores are equal, as they are after most changes to a bot.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

Counts = Mapping[float, float]  # how often each score came

# Wald's bounds assume that both distributions are known. These are fitted, which makes errors up to
# a fifth likelier when the only scores that differ are rare and extreme. So the bounds lie this
# much further out. `python -m benchmarks gate-levels` measures the rates.
SLACK = 0.3

_MAX_STEPS = 60
_HALF_CHI_SQUARE_95 = 1.9207


class Decision(Enum):
    LOW = "low"
    HIGH = "high"


@dataclass(frozen=True)
class Hypotheses:
    """The mean is `low`, or it is `high`."""

    low: float
    high: float
    alpha: float = 0.05  # the chance of deciding on `high` when it is `low`
    beta: float = 0.05  # and the reverse
    slack: float = SLACK

    @property
    def lower_bound(self) -> float:
        return math.log(self.beta / (1 - self.alpha)) - self.slack

    @property
    def upper_bound(self) -> float:
        return math.log((1 - self.beta) / self.alpha) + self.slack

    def llr(self, counts: Counts) -> float:
        """The log-likelihood ratio. It is always finite."""
        return evidence_against(self.low, counts) - evidence_against(self.high, counts)

    def decide(self, llr: float) -> Decision | None:
        if llr >= self.upper_bound:
            return Decision.HIGH
        return Decision.LOW if llr <= self.lower_bound else None

    def length_if_always(self, score: float) -> float:
        step = self.llr({score: 1})
        bound = self.upper_bound if step > 0 else self.lower_bound
        return math.ceil(bound / step) if step else math.inf

    def mean_length(self, mean: float, variance: float, llr: float = 0.0) -> float:
        """Wald's rough figure for the scores still needed. It is for forecasts, not decisions."""
        gap = self.high - self.low
        drift = gap * (mean - (self.low + self.high) / 2) / variance
        spread = gap**2 / variance
        up, down = self.upper_bound - llr, llr - self.lower_bound
        ahead, behind = (up, down) if drift > 0 else (down, up)
        pull = 2 * abs(drift) / spread
        if pull < 1e-6:
            return ahead * behind / spread
        ends_ahead = math.expm1(-pull * behind) / math.expm1(-pull * (ahead + behind))
        return (ends_ahead * ahead - (1 - ends_ahead) * behind) / abs(drift)


class SequentialTest:
    """Takes scores in a fixed order until the ratio first crosses a bound."""

    def __init__(self, hypotheses: Hypotheses) -> None:
        self.hypotheses = hypotheses
        self.counts: Counter[float] = Counter()
        self.llr = 0.0
        self.decision: Decision | None = None

    def add(self, score: float) -> None:
        if self.decision is not None:
            raise ValueError("the test is over")
        self.counts[score] += 1
        self.llr = self.hypotheses.llr(self.counts)
        self.decision = self.hypotheses.decide(self.llr)

    def scores_left(self) -> float:
        """A forecast, from the scores so far."""
        if self.decision is not None:
            return 0.0
        counts = self.counts + Counter({0.0: 1, 1.0: 1})  # keeps an early one from being absurd
        mean = mean_of(counts)
        variance = sum(n * (score - mean) ** 2 for score, n in counts.items()) / counts.total()
        return self.hypotheses.mean_length(mean, variance, self.llr)


def mean_of(counts: Counts) -> float:
    return sum(score * count for score, count in counts.items()) / sum(counts.values())


def evidence_against(mean: float, counts: Counts) -> float:
    """The log-likelihood that the scores lose by being held to this mean."""
    t = tilt(mean, counts)
    return sum([count * math.log1p(t * (score - mean)) for score, count in counts.items()])


def tilt(mean: float, counts: Counts) -> float:
    """The t that maximises the sum of ln(1 + t (score - mean)), which is concave.

    Weights of count / (1 + t (score - mean)) are then the likeliest distribution with that mean.
    """
    gaps = [(score - mean, count) for score, count in counts.items()]
    low, high = -(1 - 1e-9) / (1 - mean), (1 - 1e-9) / mean
    t = 0.0
    for _ in range(_MAX_STEPS):
        slope, curvature = _derivatives(t, gaps)
        if slope * slope <= 1e-10 * curvature:  # twice what is left to gain
            break
        low, high, edge = (t, high, high) if slope > 0 else (low, t, low)
        t += slope / curvature
        if not low < t < high:
            # Newton's step left the range. The peak is at its edge, or bisection finds it.
            if _derivatives(edge, gaps)[0] * slope >= 0:
                return edge
            t = (low + high) / 2
    return t


def _derivatives(t: float, gaps: Sequence[tuple[float, float]]) -> tuple[float, float]:
    slope = curvature = 0.0
    for gap, count in gaps:
        term = gap / (1 + t * gap)
        slope += count * term
        curvature += count * term * term
    return slope, curvature


def interval_95(counts: Counts) -> tuple[float, float]:
    """The means that the same likelihood does not rule out, as if the length had been fixed."""

    def end(outside: float) -> float:
        inside = mean_of(counts)
        for _ in range(30):
            middle = min(max((inside + outside) / 2, 1e-9), 1 - 1e-9)
            if evidence_against(middle, counts) <= _HALF_CHI_SQUARE_95:
                inside = middle
            else:
                outside = middle
        return inside

    return end(0.0), end(1.0)
