"""Finding the action in a model's reply. Its ACTION line decides, and prose is never read."""

import re
from collections.abc import Sequence

from arena.engine import Game

# Models differ in their tags, and a chat template may write the opening one itself.
_THOUGHT_START = re.compile(r"\s*(?:<[a-z][\w:]*>|\[THINK\])")
_THOUGHT_END = re.compile(r"[<\[\u25c1]/[A-Za-z][\w:]*[>\]\u25b7]")
_FENCE = re.compile(r"^ *```[a-z]*$", re.MULTILINE)
_LABELLED = re.compile(
    r"""
      (?i:"action") \s*:\s* ("[^"\n]*"|\d+)                     # a field of JSON
    | (?: ^[^\w\n]{0,8}(?i:action) | (?<![A-Z])ACTION ) [*_ ]{0,4}:
      (?= [\s*_]* (.{0,200}) )                                  # which may hold another label
    """,
    re.MULTILINE | re.VERBOSE,
)
_NUMBERED = re.compile(r"\W*([0-9]{1,4})\b(.*)")
_REMARK = re.compile(r"[:(\u2013\u2014]|\. | - ")
NO_ACTION = "the reply names no action"
UNCLEAR = "it is not clear which one action you choose"


class UnreadableError(Exception):
    """Its text is the reason, which the model is told."""


class Reader:
    def __init__(self, game: Game) -> None:
        # All of the game's, so that the model can be told that one is not legal now.
        names = map(game.action_name, range(game.action_count))
        self._names = {_words(name): name for name in names}

    def read(self, reply: str, legal: Sequence[str]) -> str:
        answer = _THOUGHT_END.split(reply)[-1].strip()
        if not answer or _THOUGHT_START.match(answer):
            raise UnreadableError("the reply is empty, apart from any thoughts")
        answer = _FENCE.sub("", answer).strip()
        chosen = [self._named(field or line, legal) for field, line in _LABELLED.findall(answer)]
        if not chosen and "\n" not in answer and not _REMARK.search(answer):
            chosen = [self._named(answer, legal)]  # the action may be all that it says
        if not chosen or (action := chosen[-1]) is None:
            raise UnreadableError(NO_ACTION)
        if set(chosen) - {action, None}:
            raise UnreadableError(UNCLEAR)
        if action not in legal:
            raise UnreadableError(f'"{action}" is not legal now')
        return action

    def _named(self, text: str, legal: Sequence[str]) -> str | None:
        """By its name, its number in the list, or both. A remark may follow the name."""
        if not (numbered := _NUMBERED.match(text)):
            return self._name_in(text)
        number, rest = int(numbered[1]), numbered[2]
        if not 1 <= number <= len(legal):
            raise UnreadableError(f"the actions are numbered from 1 to {len(legal)}")
        if _words(rest) and self._name_in(rest) != legal[number - 1]:
            raise UnreadableError(UNCLEAR)
        return legal[number - 1]

    def _name_in(self, text: str) -> str | None:
        head = next(filter(None, map(_words, _REMARK.split(text, maxsplit=2))), ())
        return self._names.get(head)


def _words(text: str) -> tuple[str, ...]:
    """Without case, punctuation and markup. "Move to 7" is "move 7"."""
    return tuple(word for word in re.findall(r"[^\W_]+", text.lower()) if word != "to")
