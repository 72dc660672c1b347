"""From a `[[bots]]` table, a folder or a command-line word to an entry. Nothing is run here."""

import functools
import glob
import itertools
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from arena.config.league_file import MAX_ENTRANTS, MAX_NAME, BotEntry, BotFile, OwnClockTable
from arena.config.toml_file import read_toml
from arena.config.validate import fold
from arena.entrants.git.revisions import find_revision, split_revision
from arena.entrants.hand_ins.archives import is_archive
from arena.entrants.hand_ins.files import BOT_FILE, have_same_files
from arena.entrants.hand_ins.mending import find_mends
from arena.entrants.hand_ins.search import HandIn, NoBotError, default_name, open_hand_in
from arena.entrants.litter import is_litter
from arena.entrants.names import bot_name, normalise, resolve_path
from arena.entrants.permissions import rights_from
from arena.entrants.work_folders import remove
from arena.errors import BadInputError
from arena.protocol.jobs import Rights
from arena.sdk.plugins import Plugin, find_plugin, installed_plugins
from arena.store import DATABASE
from arena.terminal.wording import some

# Who gets a name that two entries ask for: the organiser's word, then a folder's, then a bot's own,
# and last a name that had to be derived from an archive's or a folder's.
BY_ORGANISER, BY_FOLDER, BY_ITSELF, BY_DERIVING = range(4)

SNAPSHOTS = "snapshots"  # in a results folder

ANCHOR = "anchor"  # its plugin
_ANCHOR_CLOCK = OwnClockTable(move="60s", bank="60s")  # its work is fixed, and must never be cut

_CODE_ENDINGS = {".py", ".ipynb", ".c", ".cpp", ".java", ".jar", ".js", ".rs", ".go"}
_MOODLE_PART = re.compile("_assignsubmission_.*")  # it has a folder for each way of handing in


class Entry(Struct, frozen=True):
    name: str
    owner: str | None = None
    options: dict[str, Any] = {}
    plugin: str | None = None
    command: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    folder: Path | None = None  # absolute
    snapshot: bool = False  # it has a bot.toml, and runs in a copy of its folder
    owns_folder: bool = True  # if not, its code is only the files that its command names
    named: int = BY_ORGANISER
    source: Path | None = None  # the folder or archive that was handed in; `folder` lies in it
    archive: bool = False  # its source is one
    stranger: bool = False  # from an archive, a pattern, a roster or a results folder
    unpacked: Path | None = None  # the scratch folder that holds `folder`
    claimed_owner: str | None = None  # in its bot.toml
    mends: tuple[str, ...] = ()  # a sentence for each
    rights: Rights = Rights()
    python_path: tuple[str, ...] = ()  # at a revision: where that has its libraries
    lacks: tuple[str, ...] = ()  # at a revision: untracked files, which its build has to make
    anchor: int | None = None  # its rung


class Refused(Struct, frozen=True):
    """A hand-in that cannot be entered. It is its author's problem, and not the league file's."""

    name: str
    reason: str
    source: Path | None = None
    archive: bool = False  # it was to be unpacked
    stray: bool = False  # a pattern matched it, but it is no entry, and only draws a warning
    unmatched: bool = False  # a stray that is somebody's hand-in, but on no line of the roster
    empty: bool = False  # it holds no bot


def entry_from_argument(
    argument: str, name: str | None = None, options: dict[str, Any] | None = None
) -> Entry:
    """A bot on the command line: a folder with a bot.toml, or else a plugin's name."""
    folder = _folder_meant(Path(argument))
    is_plugin = argument in (plugin.name for plugin in installed_plugins())
    if os.path.lexists(folder / BOT_FILE) or (
        not is_plugin and (os.sep in argument or os.path.lexists(folder))
    ):
        return entry_from_hand_in(folder, BotEntry(name=name, options=options or {}))
    return entry_from_plugin(argument, BotEntry(name=name, options=options or {}))


def entries_from_tables(tables: Sequence[BotEntry], league_file: Path) -> list[Entry | Refused]:
    """Every entry of a file, each under a name of its own."""
    return settled([item for _, item in entries_by_table(tables, league_file)], league_file)


def entries_by_table(
    tables: Sequence[BotEntry],
    league_file: Path,
    qualifiers: Callable[[BotEntry], Sequence[Entry]] | None = None,
) -> list[tuple[BotEntry, Entry | Refused]]:
    """Two may still share a name. `qualifiers` reads the tables that have `from`."""
    found: list[tuple[BotEntry, Entry | Refused]] = []
    listed = {_listed_folder(table, league_file.parent) for table in tables if table.path}
    listed.add(_real(league_file))
    for number, table in enumerate(tables, 1):
        try:
            if table.from_ is not None and qualifiers:
                found += [(table, entry) for entry in qualifiers(table)]
            else:
                found += [(table, item) for item in _from_table(table, league_file.parent, listed)]
        except BadInputError as error:
            raise BadInputError(f"{league_file}: [[bots]] number {number}: {error}") from None
        if len(found) > MAX_ENTRANTS:
            raise BadInputError(f"{league_file}: the limit is {MAX_ENTRANTS:,} entrants.")
    return found


def settled(found: Sequence[Entry | Refused], league_file: Path) -> list[Entry | Refused]:
    """The same, each with a name and secrets of its own."""
    kept = iter(keeping_secrets([item for item in found if isinstance(item, Entry)]))
    return _settle_names([next(kept) if isinstance(e, Entry) else e for e in found], league_file)


def keeping_secrets(entries: Sequence[Entry], others: Iterable[str] = ()) -> list[Entry]:
    """The same entries, none of which will be given another's secret, nor one of `others`."""
    own = (name for entry in entries for name in (entry.rights.secret, *entry.rights.withheld))
    withheld = tuple(sorted({name for name in (*own, *others) if name}))
    return [
        structs.replace(e, rights=structs.replace(e.rights, withheld=withheld)) for e in entries
    ]


def _listed_folder(table: BotEntry, base: Path) -> Path:
    return _real(_folder_meant(resolve_path(table.path or "", base)))


def _folder_meant(path: Path) -> Path:
    """A bot may be given by its folder, or by the bot.toml in it."""
    return path.parent if path.name == BOT_FILE else path


def _from_table(table: BotEntry, base: Path, listed: set[Path]) -> list[Entry | Refused]:
    if table.from_ is not None or table.top is not None:
        raise BadInputError('"top" goes with "from", and "from" only in a league file.')
    kinds = [
        key for key in ("plugin", "command", "path", ANCHOR) if getattr(table, key) is not None
    ]
    if len(kinds) != 1:
        has = " and ".join(f'"{key}"' for key in kinds) or "none"
        raise BadInputError(f'give one of "plugin", "command", "path" or "anchor". It has {has}.')
    if table.dir is not None and table.command is None:
        raise BadInputError(f'"dir" goes with "command", not with "{kinds[0]}".')
    if table.name is not None:
        bot_name(table.name)
    if table.anchor is not None:
        if structs.replace(table, anchor=None, name=None, reference=False) != BotEntry():
            raise BadInputError('"anchor" goes only with "name": its rating is for it as it is.')
        return [anchor_entry(table.anchor, table.name)]
    if table.plugin is not None:
        return [entry_from_plugin(table.plugin, table)]
    if table.path is not None:
        return _from_path(table.path, table, base, listed)
    return [_from_command(table, base)]


def require_no_bot_in(out: Path, entries: Iterable[Entry]) -> None:
    """Results kept among a bot's files would change its version, and show it the seed."""
    for entry in entries:
        if entry.owns_folder and entry.folder == _real(out):
            raise BadInputError(
                f'{out} is the folder of the bot "{entry.name}". Keep the results in another.'
            )


def cause_of(error: Exception) -> str:
    """Why an entry's files could not be read."""
    if isinstance(error, RecursionError):  # which is how `realpath` fails
        return "its links form too long a chain. Put the files themselves in their place."
    return normalise(str(error))


def plugin_named(written: str) -> Plugin:
    return _look_up_plugin(written, tuple(sys.path))


@functools.cache  # each look-up reads every package's metadata, and a field may share one plugin
def _look_up_plugin(written: str, _search_path: tuple[str, ...]) -> Plugin:
    alike = [plugin.name for plugin in installed_plugins() if fold(plugin.name) == fold(written)]
    return find_plugin(alike[0] if len(alike) == 1 else written)


def _owner(*written: str | None) -> str | None:
    return next((normalise(owner) for owner in written if owner), None)


def entry_from_plugin(written: str, table: BotEntry) -> Entry:
    plugin = plugin_named(written)
    name, rights = bot_name(table.name or plugin.name), rights_from(table, plugin)
    return Entry(name, _owner(table.owner), table.options, plugin.name, rights=rights)


def anchor_entry(rung: int, name: str | None = None) -> Entry:
    table = BotEntry(name=name or f"{ANCHOR}:{rung}", options={"rung": rung}, clock=_ANCHOR_CLOCK)
    return structs.replace(entry_from_plugin(ANCHOR, table), anchor=rung)


def _from_command(table: BotEntry, base: Path) -> Entry:
    folder = _real(resolve_path(table.dir or ".", base))
    if not os.path.isdir(folder):  # noqa: PTH112
        raise BadInputError(f'"dir" is {folder}, which is not a folder.')
    if table.name is None and table.dir is None:
        raise BadInputError('a "command" needs a "name".')
    return Entry(
        bot_name(table.name or folder.name),
        _owner(table.owner),
        table.options,
        command=tuple(table.command or ()),
        folder=folder,
        owns_folder=table.dir is not None,
        rights=rights_from(table),
    )


def _from_path(
    written: str, table: BotEntry, base: Path, listed: set[Path]
) -> list[Entry | Refused]:
    """A pattern leaves out litter, and what is `listed` in a table of its own."""
    path = resolve_path(written, base)
    if os.path.lexists(path):
        return [_try_hand_in(_folder_meant(path), table, False)]
    if not glob.has_magic(written):
        if parts := split_revision(written.strip(), base):
            return [_at_revision(resolve_path(parts[0], base), parts[1], table)]
        raise BadInputError(f'"path" is {path}, which does not exist.')
    if table.name is not None:
        raise BadInputError('under a pattern each bot is named after its folder. Remove "name".')
    if table.trusted:
        raise BadInputError('"trusted" is for one bot, not a pattern. Give that bot its own table.')
    pattern = str(resolve_path(written, Path()))
    matches = (base / match for match in sorted(glob.glob(pattern, root_dir=base)))  # noqa: PTH207
    sources = [_folder_meant(match) for match in matches if not _is_clutter(match)]
    if not any(source.is_dir() or is_archive(source) for source in sources):
        raise BadInputError(f'"path" is {path}, which matches no folder or archive.')
    sources = [source for source in sources if _real(source) not in listed][: MAX_ENTRANTS + 1]
    found = {source: _matched(source, table) for source in sources}
    entrants = defaultdict(list)
    for source, item in found.items():
        if not is_stray(item):
            entrants[source.parent, _MOODLE_PART.sub("", _plain_name(source))].append(source)
    for own in entrants.values():
        cause = f"{some(own)} are hand-ins of one entrant, and differ. Keep one."
        found.update(zip(own, keep_one([found[source] for source in own], cause), strict=True))
    return list(found.values())


def is_stray(item: Entry | Refused | None) -> bool:
    return isinstance(item, Refused) and item.stray


def keep_one(own: Sequence[Entry | Refused], cause: str) -> list[Entry | Refused]:
    """One entrant's hand-ins, all but one of them as strays. Bots that differ are refused."""
    bots = [item for item in own if isinstance(item, Entry) or not item.empty]
    first = kept = min(bots or own, key=lambda item: item.archive)
    if not all(item is first or _are_alike(item, first) for item in bots):
        kept = Refused(first.name, normalise(cause), first.source, first.archive)
    after: list[Entry | Refused] = []
    for item in own:
        if item is not kept:
            discard(item)
        if item is first:
            after.append(kept)
            continue
        assert item.source is not None
        what = "holds no bot" if item not in bots else "is a second hand-in"
        reason = normalise(f"{item.source} {what}, beside {first.source}.")
        after.append(Refused(normalise(item.source.name), reason, item.source, stray=True))
    return after


def _are_alike(one: Entry | Refused, other: Entry | Refused) -> bool:
    if not (isinstance(one, Entry) and one.folder and isinstance(other, Entry) and other.folder):
        return False
    return one.options == other.options and have_same_files(one.folder, other.folder)


def discard(item: Entry | Refused) -> None:
    """Free the disk of a hand-in that will not play."""
    if isinstance(item, Entry) and item.unpacked:
        remove(item.unpacked)


def _plain_name(source: Path) -> str:
    return source.stem if _is_code(source) else default_name(source)


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _CODE_ENDINGS and path.is_file()


def _at_revision(folder: Path, written: str, table: BotEntry) -> Entry:
    from arena.entrants.git.working_copy import entry_at  # which builds on this module

    revision = find_revision(str(folder), written)
    name = f"{_real(folder).name}_{written}".replace("@", "_")[:MAX_NAME]
    return entry_at(revision, structs.replace(table, name=table.name or name))


def _is_clutter(match: Path) -> bool:
    if os.path.lexists(match / BOT_FILE):
        return False
    is_empty_results = match.name == "results" and match.is_dir() and not any(match.iterdir())
    return is_empty_results or match.name == "__pycache__" or is_litter(match.name)


def _matched(path: Path, table: BotEntry) -> Entry | Refused:
    """Whatever may be meant as a bot is an entry, if only a refused one. The rest are strays."""
    is_ours = path.name == "results" or os.path.lexists(path / DATABASE)
    if is_ours and not os.path.lexists(path / BOT_FILE):
        reason = f"{path} is taken for a results folder. Put a {BOT_FILE} at its top."
    elif path.is_dir() or is_archive(path):
        return _try_hand_in(path, table, True)
    elif not path.exists():
        return Refused(normalise(path.name), normalise(f"{path} is a broken link."), path)
    else:
        reason = f"{path} is not a folder, .zip or .tar.gz. Hand in the bot as one of those."
        if _is_code(path):
            return Refused(normalise(path.stem), normalise(reason), path, empty=True)
    return Refused(normalise(path.name), normalise(reason), path, stray=True)


def _try_hand_in(source: Path, table: BotEntry, by_pattern: bool) -> Entry | Refused:
    try:
        return entry_from_hand_in(source, table, by_pattern)
    except (BadInputError, OSError, RecursionError) as error:
        name, empty = normalise(table.name or default_name(source)), isinstance(error, NoBotError)
        return Refused(name, cause_of(error), source, is_archive(source), empty=empty)


def entry_from_hand_in(source: Path, table: BotEntry, by_pattern: bool = False) -> Entry:
    """A folder or an archive with one bot in it."""
    hand_in = open_hand_in(source)
    try:
        return _from_bot_file(hand_in, source, table, by_pattern)
    except Exception:
        if hand_in.unpacked:
            remove(hand_in.unpacked)
        raise


def _from_bot_file(hand_in: HandIn, source: Path, table: BotEntry, by_pattern: bool) -> Entry:
    file, shown, mends, unpacked = hand_in
    folder = _real(file.parent)
    if not _real(file).is_relative_to(folder):
        raise BadInputError(f"{shown} is a link that leads out of its folder.")
    if not file.is_file():
        raise BadInputError(f"{shown.parent} is not a folder with a {BOT_FILE}.")
    try:
        own = read_toml(file, BotFile)
    except BadInputError as error:
        raise BadInputError(str(error).replace(str(file), str(shown), 1)) from None
    source_name = normalise(default_name(source))
    asked = table.name or (None if by_pattern else own.name)
    try:
        name = bot_name(asked or source_name.replace("@", "_")[:MAX_NAME])
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}") from None
    if not asked and name != source_name:
        mends += (f'It is called "{name}": a name has no "@", and at most {MAX_NAME} characters.',)
    mends += tuple(map(str, find_mends(folder, own.command, own.build or ())))
    stranger = by_pattern or unpacked is not None or _is_a_snapshot(folder)
    if table.name:
        named = BY_ORGANISER
    elif is_archive(source) or (not asked and name != source_name):
        named = BY_DERIVING
    else:
        named = BY_FOLDER if name == source_name else BY_ITSELF
    return Entry(
        name,
        _owner(table.owner, None if stranger else own.owner),
        own.options | table.options,
        command=tuple(own.command),
        build=tuple(own.build or ()),
        folder=folder,
        snapshot=True,
        named=named,
        source=source,
        archive=is_archive(source),
        stranger=stranger,
        unpacked=unpacked,
        claimed_owner=_owner(own.owner),
        mends=tuple(map(normalise, mends)),
        rights=rights_from(table),
    )


def _is_a_snapshot(folder: Path) -> bool:
    return folder.parent.name == SNAPSHOTS and os.path.lexists(folder.parent.parent / DATABASE)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it does not raise on a loop of links


def _settle_names(found: list[Entry | Refused], league_file: Path) -> list[Entry | Refused]:
    """Refuse the hand-ins that ask for another entrant's name."""
    holders: dict[str, Entry] = {}
    for entry in sorted((e for e in found if isinstance(e, Entry)), key=lambda e: e.named):
        if holders.setdefault(entry.name, entry) is not entry and entry.named == BY_ORGANISER:
            raise BadInputError(
                f'{league_file}: two bots are named "{entry.name}". Give each its own "name".'
            )
    named = list(found)
    taken = set(holders)
    for place in sorted(range(len(found)), key=lambda place: is_stray(found[place])):
        item = found[place]
        if isinstance(item, Entry) and item.source and holders[item.name] is not item:
            discard(item)
            item = _outranked(item.name, item.source)
        if isinstance(item, Refused):
            item = structs.replace(item, name=_unused(item.name.replace("@", "_"), taken))
            taken.add(item.name)
        named[place] = item
    return named


def _outranked(name: str, source: Path) -> Refused:
    reason = f'{source}: the name "{name}" belongs to another entrant. Rename it.'
    return Refused(normalise(default_name(source)), normalise(reason), source, is_archive(source))


def _unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)
