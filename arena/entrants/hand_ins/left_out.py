"""The folders of an archive that a snapshot would leave out, told from its list of names."""

from collections.abc import Iterable

from arena.entrants.hand_ins.files import is_bot_file
from arena.entrants.litter import MARKS, has_left_out_name

Parts = tuple[str, ...]


class LeftOut:
    def __init__(self, paths: Iterable[Parts]) -> None:
        self._marked: set[Parts] = set()
        self._bots: set[Parts] = set()
        for path in filter(None, paths):
            self._marked.update(path[:depth] for depth, name in enumerate(path) if name in MARKS)
            if is_bot_file(path[-1]):
                self._bots.add(path[:-1])

    def around(self, path: Parts) -> Parts | None:
        """The outermost such folder that is the path, or holds it. A bot's own folder is none."""
        bot: Parts | None = () if () in self._bots else None
        for depth, name in enumerate(path, 1):
            folder = path[:depth]
            if bot is None and folder in self._bots:
                bot = folder
            elif (
                has_left_out_name(name)
                or folder in self._marked
                or (name == "results" and folder[:-1] == bot)
            ):
                return folder
        return None
