"""The findings of bots that choose alike, in words."""

from collections.abc import Mapping, Sequence

import numpy as np

from arena.audit.agreement import Match
from arena.audit.findings import Finding, Kind
from arena.audit.questions import Choices, Question
from arena.audit.yardsticks import STARTERS, family

POSITIONS_SHOWN = 3


class Evidence:
    def __init__(
        self,
        questions: Sequence[Question],
        entries: Mapping[str, Choices],
        fingerprints: Mapping[str, str],
    ) -> None:
        self._questions, self._entries, self._fingerprints = questions, entries, fingerprints
        self._table = np.array(list(entries.values()))

    def of_wrapper(self, match: Match) -> Finding:
        name, (agreed, compared) = family(match.other), _counts(match)
        what = f"the unchanged {name}" if name in STARTERS else f"the bundled bot {name}"
        sentences = [
            f"{match.entry} plays like {what}.",
            f"They chose the same action in {agreed} of {compared} positions.",
        ]
        return self._finding("bundled", (match.entry, name), sentences, match)

    def of_copy(self, match: Match) -> Finding:
        agreed, compared = _counts(match)
        origin = family(match.origin) if match.origin else "the usual choice"
        sentences = [
            f"{match.entry} and {match.other} play alike.",
            f"In {compared} positions, one or both departed from {origin}. "
            f"They chose the same action in {agreed} of those.",
        ]
        if "" != self._fingerprints[match.entry] == self._fingerprints[match.other]:
            sentences.append("They have the same code.")
        return self._finding("copy", (match.entry, match.other), sentences, match)

    def _finding(
        self, kind: Kind, bots: tuple[str, str], sentences: list[str], match: Match
    ) -> Finding:
        """It points to the shared choices that the fewest entries made."""
        choices = self._entries[match.entry]
        makers = (self._table == choices).sum(axis=0)
        shared: list[int] = np.flatnonzero(match.agreed).tolist()
        rarest = sorted(shared, key=lambda index: makers[index])[:POSITIONS_SHOWN]
        if places := tuple(filter(None, (self._questions[index].place for index in rarest))):
            action = self._questions[rarest[0]].position.request.legal[choices[rarest[0]]]
            sentences.append(
                f'In the first position below, both chose "{action}". Entries that did: '
                f"{makers[rarest[0]]} of {len(self._table)}."
            )
        figures = dict(zip(("agreed", "compared"), _counts(match), strict=True))
        return Finding(
            kind, bots, tuple(sentences), match.chance, positions=places, figures={**figures}
        )


def _counts(match: Match) -> tuple[int, int]:
    return int(match.agreed.sum()), int(match.agreed.sum() + match.differed.sum())
