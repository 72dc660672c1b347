"""Finding the one bot in a folder or archive, however it was wrapped."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.entrants.hand_ins.archive_formats import NotAnArchiveError
from arena.entrants.hand_ins.archives import ENDING, MAX_MEMBERS, Allowance, is_archive, unpack
from arena.entrants.hand_ins.files import BOT_FILE, is_bot_file
from arena.entrants.litter import is_left_out, is_litter
from arena.entrants.work_folders import remove, scratch_folder
from arena.errors import BadInputError
from arena.terminal.wording import some

MAX_ARCHIVE_DEPTH = 3


class NoBotError(BadInputError):
    pass


class HandIn(NamedTuple):
    file: Path  # its bot.toml, in the bot's own folder
    shown: Path  # that file as its author knows it, with archives standing for folders
    mends: tuple[str, ...]
    unpacked: Path | None  # the scratch folder that it lies in


def default_name(source: Path) -> str:
    """A folder's name, or an archive's less its ending."""
    name = Path(os.path.normpath(source.absolute())).name
    return ENDING.sub("", name) if source.is_file() else name


def open_hand_in(source: Path) -> HandIn:
    """Raises BadInputError unless it holds exactly one bot. The hand-in itself is not changed."""
    search, hand_in = _Search(), None
    try:
        return (hand_in := _only_bot(source, search))
    finally:
        for folder in search.unpacked:
            if hand_in is None or folder != hand_in.unpacked:
                remove(folder)


def _only_bot(source: Path, search: "_Search") -> HandIn:
    if is_archive(source):
        found = list(search.in_archive(source, source, 1))
    else:
        found = list(search.in_folder(source, source, 0)) if source.is_dir() else []
    if not found and search.unreadable:
        raise BadInputError(search.unreadable)
    if not found:
        raise NoBotError(_no_bot_in(source))
    paths = [shown.relative_to(source) for _, shown in found]
    if len(found) > 1:
        raise BadInputError(f"{source} holds {len(found)} bots: {some(paths)}. Keep one.")
    ((file, shown),), (inner,) = found, paths
    mends = []
    if inner.parent.parts:
        mends.append(f"The bot was found in {inner.parent}.")
    if outside := [path.relative_to(source) for path in search.outside(shown)]:
        mends.append(f"What lies outside it was left out: {some(outside)}.")
    if file.name != BOT_FILE:
        mends.append(f"{file.name} was read as {BOT_FILE}.")
    inside = (path for path in search.not_unicode if path.is_relative_to(file.parent))
    names = [str(path.relative_to(file.parent)) for path in inside if os.path.lexists(path)]
    if names := [name for name in names if not name.isascii()]:
        mends.append(
            f"Names that are not Unicode were read in code page 850: {some(names)}. If the bot "
            "calls those files otherwise, it cannot open them. Give them ASCII names."
        )
    unpacked = next(filter(file.is_relative_to, search.unpacked), None)
    return HandIn(file, shown, tuple(mends), unpacked)


def _no_bot_in(source: Path) -> str:
    cause = f"{source} is not a folder with a {BOT_FILE}"
    if not os.path.lexists(source):
        return f"{cause}: it does not exist."
    return (
        f"{cause}, and holds none. Add a {BOT_FILE} that says how to start the bot, "
        'such as: command = ["python3", "bot.py"]'
    )


class _Search:
    """It follows no link, and does not look inside a bot. Each path goes with how it is shown."""

    def __init__(self) -> None:
        self._allowance = Allowance()
        self._asides = Allowance()  # for looking into files that are not named as archives
        self.seen: list[Path] = []
        self.unreadable = ""
        self.unpacked: list[Path] = []
        self.not_unicode: list[Path] = []

    def in_folder(self, top: Path, shown_top: Path, depth: int) -> Iterator[tuple[Path, Path]]:
        pending = deque([top])
        while pending:
            folder = pending.popleft()
            shown = shown_top / folder.relative_to(top)
            paths = sorted(folder.iterdir())
            if files := _bot_files(paths):
                yield from ((file, shown / file.name) for file in files)
                continue
            for path in paths:
                if is_litter(path.name) or (is_left_out(path) and not (path / BOT_FILE).exists()):
                    continue
                self.seen.append(shown / path.name)
                if len(self.seen) > MAX_MEMBERS:
                    raise BadInputError(
                        f"{shown_top} has no {BOT_FILE} at its top, and too many files to search."
                    )
                if path.is_dir() and not path.is_symlink():
                    pending.append(path)
                elif not path.is_symlink() and is_archive(path, self._asides):
                    try:
                        yield from self.in_archive(path, shown / path.name, depth + 1)
                    except NotAnArchiveError as error:  # which hides no second bot
                        self.unreadable = str(error)

    def in_archive(self, archive: Path, shown: Path, depth: int) -> Iterator[tuple[Path, Path]]:
        if depth > MAX_ARCHIVE_DEPTH:
            raise BadInputError(f"{shown} is packed {depth} deep. Pack the bot only once.")
        name = default_name(archive).lstrip(".") or "bot"
        self.unpacked.append(scratch_folder())
        folder = self.unpacked[-1] / name
        try:
            self.not_unicode += unpack(archive, folder, self._allowance)
        except BadInputError as error:
            raise type(error)(f"{shown}: {error}") from None
        return self.in_folder(folder, shown, depth)

    def outside(self, bot_file: Path) -> list[Path]:
        """What lies beside the folders that lead to the bot."""
        way = set(bot_file.parents)
        return [path for path in self.seen if path.parent in way and path not in way]


def _bot_files(paths: list[Path]) -> list[Path]:
    exact = [path for path in paths if path.name == BOT_FILE]
    return exact or [path for path in paths if is_bot_file(path.name)]
