"""Only the bot that is deciding runs, so that no other can take its time.

Pausing costs two signals and two task switches a turn, which shows only when every bot answers at
once. So after a run of instant answers the others are left as they are, until the first answer
that is not instant. From then on they are paused for the rest of the game.
"""

from math import inf

from arena.process.tree import ProcessTree

INSTANT_SECONDS = 0.001
INSTANT_ANSWERS_NEEDED = 32


class Pauser:
    def __init__(self) -> None:
        self.holder: ProcessTree | None = None
        self.instant_answers: float = 0
        self._left_running: set[ProcessTree] = set()

    def give_to(self, tree: ProcessTree) -> None:
        if self.holder is not None:
            if self.instant_answers < INSTANT_ANSWERS_NEEDED:
                self.holder.pause()
            else:
                self._left_running.add(self.holder)
        self.holder = tree

    def note_delay(self) -> None:
        """The holder's answer is not instant."""
        self.instant_answers = -inf if self._left_running else min(self.instant_answers, 0)
        while self._left_running:
            if (tree := self._left_running.pop()) is not self.holder:
                tree.pause()

    def clear(self) -> None:
        """Pause them all."""
        self.note_delay()
        if self.holder is not None:
            self.holder.pause()
