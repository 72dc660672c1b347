"""Ties hand-ins to the rows of a roster, which gives each its public name, its owner and its ID."""

import fnmatch
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from arena.config.league_file import BotEntry
from arena.config.roster_file import Row, read_roster
from arena.entrants.entries import BY_ORGANISER, Entry, Refused, discard, is_stray, keep_one
from arena.entrants.hand_ins.search import default_name
from arena.entrants.names import bot_name, normalise
from arena.errors import BadInputError

Found = Entry | Refused


class Rostered(Struct, frozen=True):
    found: list[Found]
    ids: dict[str, str] = {}  # by name
    absent: tuple[str, ...] = ()  # the names of those who handed in nothing
    warnings: tuple[str, ...] = ()
    hand_ins: dict[str, str] = {}  # by name: what its folder or archive is called


def apply_roster(
    path: Path, listed: Sequence[tuple[BotEntry, Found]], encoding: str | None
) -> Rostered:
    """`listed` has all that the league file enters, each beside its table."""
    rows = _with_distinct_names(read_roster(path, encoding), path)
    index = _Index([item if t.path and not t.reference else None for t, item in listed])
    claims: dict[int, Row] = {}
    found: dict[int, Found] = {}
    absent = []
    for row in rows:
        matches = index.matches(row.entry)
        for place in matches:
            if (other := claims.setdefault(place, row)) is not row:
                raise BadInputError(
                    f"{path}: lines {other.line} and {row.line} both match "
                    f'{listed[place][1].source}. Make each "entry" match one hand-in.'
                )
        if not matches:
            absent.append(row.name)
            continue
        cause = f"{len(matches)} hand-ins match its line of the roster, and differ. Keep one."
        own = keep_one([listed[place][1] for place in matches], cause)
        for place, item in zip(matches, own, strict=True):
            is_extra = len(own) > 1 and is_stray(item)
            found[place] = item if is_extra else _renamed(listed[place][0], item, row)
    by_name = {row.name: row for row in rows}
    for place, (table, item) in enumerate(listed):
        if place not in claims:
            found[place] = _unclaimed(table, item, path)
            if table.from_ is not None:  # a qualifier, who need not hand in again
                absent = [name for name in absent if name != item.name]
            elif not is_stray(found[place]) and (twin := by_name.get(item.name)):
                raise BadInputError(
                    f'{path}: line {twin.line} has the name "{twin.name}", which the league file '
                    "gives to another bot."
                )
    warnings = list(_about_ids_on_show(rows, path))
    if absent:
        warnings.append(f"no hand-in matches these lines of the roster: {', '.join(absent)}.")
    ids = {row.name: row.id for row in rows}
    entered = [found[place] for place in sorted(found)]
    hand_ins = {
        item.name: normalise(item.source.name)
        for place, item in found.items()
        if place in claims and item.source and not is_stray(item)
    }
    return Rostered(entered, ids, tuple(absent), tuple(warnings), hand_ins)


def _with_distinct_names(rows: list[Row], path: Path) -> list[Row]:
    firsts: dict[tuple[str, str], int] = {}
    named = []
    for row in rows:
        try:
            name = bot_name(row.name)
        except BadInputError as error:
            raise BadInputError(f"{path}: line {row.line}: {error}") from None
        for column, value in (("id", row.id), ("name", name)):
            if (first := firsts.setdefault((column, value.casefold()), row.line)) != row.line:
                raise BadInputError(
                    f'{path}: lines {first} and {row.line} have the same {column}, "{value}".'
                )
        named.append(replace(row, name=name))
    return named


def _renamed(table: BotEntry, item: Found, row: Row) -> Found:
    if isinstance(item, Refused):
        return replace(item, name=row.name, stray=False)
    owner = normalise(row.owner or table.owner or "") or None
    mends = tuple(mend for mend in item.mends if f'"{item.name}"' not in mend)  # of the old name
    return replace(
        item,
        name=row.name,
        owner=owner,
        named=BY_ORGANISER,
        mends=mends,
        stranger=True,
        claimed_owner=None,
    )


def _unclaimed(table: BotEntry, item: Found, path: Path) -> Found:
    """A hand-in outside the roster plays only under a name that the organiser gave it.

    Otherwise it is no entrant, not even a refused one: its name may hold an ID.
    """
    if table.path is None or table.name is not None or table.reference or is_stray(item):
        return item
    discard(item)
    reason = normalise(f"{item.source} matches no line of {path}.")
    return Refused(item.name, reason, item.source, stray=True, unmatched=True)


def _about_ids_on_show(rows: Sequence[Row], path: Path) -> Iterator[str]:
    shown = [row for row in rows if len(row.id) > 3 and row.id in f"{row.name} {row.owner}"]
    if shown:
        yield f"{path}: names and owners are published, and line {shown[0].line} has its id in one."


class _Index:
    """Hand-ins by all that a roster may call them. Each is known by its place in the list."""

    def __init__(self, items: Sequence[Found | None]) -> None:
        self._items = items
        self._exact: dict[str, list[int]] = defaultdict(list)
        self._folded: dict[str, list[int]] = defaultdict(list)
        for place, item in enumerate(items):
            if item is not None and item.source is not None:
                parent = item.source.absolute().parent.name
                for name in {item.source.name, default_name(item.source)}:
                    for key in (normalise(name), normalise(f"{parent}/{name}")):
                        self._exact[key].append(place)
                        self._folded[_folded(key)].append(place)
        self._names = [key for key in self._folded if "/" not in key]

    def matches(self, written: str) -> list[int]:
        """A name is tried as it is before it is tried as a pattern."""
        key = "/".join(normalise(written).replace("\\", "/").strip("/").split("/")[-2:])
        places = self._exact.get(key) or self._folded.get(_folded(key))
        if not places:
            names = self._folded if "/" in key else self._names
            keys = fnmatch.filter(names, _folded(key))
            places = sorted({place for each in keys for place in self._folded[each]})
        # A report beside the bot is no second entry.
        return [place for place in places if not is_stray(self._items[place])] or places[:1]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
