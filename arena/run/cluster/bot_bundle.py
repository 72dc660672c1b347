"""A bot as it travels: its entry with no path of this machine in it, and an archive of its code."""

import os
import shutil
import stat
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.entrants.entries import Entry
from arena.entrants.preparation import ReadyBot
from arena.entrants.versioning import MAX_BYTES, MAX_FILES, Code, link_target
from arena.errors import ArenaError, BadInputError
from arena.protocol.jobs import BotSpec, Clock, Limits

OUTSIDE = ".outside"  # for the files that a command names outside its working folder


class Bundle(Struct, frozen=True):
    spec: BotSpec  # its `dir` is left for the worker to fill in
    build: tuple[str, ...] = ()
    snapshot: bool = False
    outside: dict[str, str] = {}  # the hashes of what it reads and is not sent

    @property
    def entry(self) -> Entry:
        """As much of it as its version and its build depend on."""
        spec = self.spec
        return Entry(
            spec.name, None, spec.options, spec.plugin, spec.command, self.build, rights=spec.rights
        )


class Manifest(Struct, frozen=True):
    """What a worker must be able to do before it gets a game."""

    run: str  # unique; also the name of the Dask resource that the run's blocks ask for
    bundles: list[Bundle]
    clock: Clock
    limits: Limits
    platform: str | None = None  # that its compiled packages need


def wrap(bot: ReadyBot) -> Bundle:
    command = bot.spec.command
    if bot.entry.folder and not bot.entry.snapshot:
        places = _places(bot)
        command = tuple(_relocate(word, bot.code.root, places) for word in command)
    spec = replace(bot.spec, command=command, dir=None)
    return Bundle(spec, bot.entry.build, bot.entry.snapshot, bot.outside)


def pack(bot: ReadyBot, archive: Path) -> None:
    """Its source, not its build: a worker may be another kind of machine."""
    now = int(time.time())  # one time for all, as `make` compares them
    with tarfile.open(archive, "w:gz", compresslevel=1) as tar:
        for name in bot.code.empty_folders:
            member = tarfile.TarInfo(name)
            member.type, member.mode = tarfile.DIRTYPE, 0o755
            tar.addfile(member)
        for name, place in _places(bot).items():
            path, member = bot.code.root / name, tarfile.TarInfo(place)
            if path.is_symlink() and (bot.entry.snapshot or not path.is_file()):
                member.type, member.linkname = tarfile.SYMTYPE, _link_that_travels(bot, name)
                tar.addfile(member)
                continue
            with path.open("rb") as file:
                facts = os.fstat(file.fileno())
                member.size, member.mtime = facts.st_size, now
                member.mode = 0o755 if facts.st_mode & stat.S_IXUSR else 0o644
                tar.addfile(member, file)


def unpack(archive: Path, folder: Path) -> Code:
    """Into a new folder, outside which nothing is written and no link leads."""
    folder.mkdir(parents=True)
    try:
        with tarfile.open(archive, "r:gz") as tar:
            # Python has the filter from 3.11.4. Before that we trust the coordinator, which wrote
            # the archive and can run any code here anyway.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            members = list(_checked_members(tar))
            tar.extractall(folder, members)
    except (tarfile.TarError, EOFError, BadInputError) as error:
        shutil.rmtree(folder)
        raise ArenaError(f"A bot's code arrived in a form that cannot be used: {error}") from None
    files = sorted(member.name for member in members if not member.isdir())
    empty_folders = sorted(member.name for member in members if member.isdir())
    return Code(folder.resolve(), tuple(files), tuple(empty_folders))


def _places(bot: ReadyBot) -> dict[str, str]:
    """Where each file of its code goes, in its folder on a worker."""
    if bot.entry.owns_folder:
        return {name: name for name in bot.code.files}
    places = {}
    for number, name in enumerate(bot.code.files):
        path = Path(os.path.normpath(bot.code.root / name))
        if path.is_relative_to(bot.code.root):
            places[name] = str(path.relative_to(bot.code.root))
        elif not (name == bot.spec.command[0] and Path(name).is_absolute()):  # as /usr/bin/node
            places[name] = f"{OUTSIDE}/{number}/{path.name}"
    return places


def _relocate(word: str, root: Path, places: dict[str, str]) -> str:
    """One word of a command, which may be a path or `--flag=path`, as it reads on a worker."""
    for path in (word, word.partition("=")[2]):
        if places.get(path, path) != path:
            return f"{word.removesuffix(path)}./{places[path]}"
        if Path(path).is_relative_to(root):
            return f"{word.removesuffix(path)}./{Path(path).relative_to(root)}"
    return word


def _link_that_travels(bot: ReadyBot, name: str) -> str:
    try:
        return link_target(bot.code, name)
    except BadInputError as error:
        raise BadInputError(f'"{bot.spec.name}" cannot be sent to a cluster: {error}') from None


def _checked_members(tar: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    """What the filter would let pass: any size, and names and links that it shortens."""
    size = 0
    for count, member in enumerate(tar, 1):
        size += member.size
        if count > MAX_FILES or size > MAX_BYTES:
            raise BadInputError("it is over the limits for a bot's code.")
        if member.name.startswith("/"):
            raise BadInputError(f"{member.name} is not inside its folder.")
        if member.issym() and member.linkname != os.path.normpath(member.linkname):
            raise BadInputError(f"{member.name} is a link with a roundabout target.")
        yield member
