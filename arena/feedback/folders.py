"""From a results folder to a folder for each entrant."""

import contextlib
import io
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console

from arena.entrants.names import file_name
from arena.errors import BadInputError
from arena.feedback.letter import Letter, Replayed, as_markdown, times_file
from arena.feedback.selection import Selection, select
from arena.replay.report import LINE_WIDTH, kept_log, messages_to, print_replay
from arena.site.output_folder import replacing
from arena.standings.types import BotStanding, labels
from arena.standings.updater import read_standings
from arena.stats import Stats, Survey, bot_stats, report
from arena.store import Entrant, Store
from arena.store.privacy import IGNORE, hide_all_of
from arena.store.types import current_versions
from arena.terminal.faults import timing_rows
from arena.terminal.tables import Sheet


def write_feedback(store: Store, out: Path, replays: int) -> int:
    """Returns the number of folders."""
    if store.folder.resolve().is_relative_to(os.path.realpath(out)):
        raise BadInputError(f"{out} holds the results. Give --out another folder.")
    with replacing(out, store.league.id, "feedback") as draft:
        standings, survey = read_standings(store), Survey(store)
        rows = {bot.name: bot for bot in standings.bots + standings.unranked}
        names, selections = labels(store.entrants), select(store, replays)
        folders = _folders(store)
        for name, entrant in folders.items():
            (draft / name).mkdir()
            bot, selection = rows[names[entrant.id]], selections[entrant.id]
            letter = _letter(survey, entrant, bot, selection, draft / name)
            (draft / name / "README.md").write_text(as_markdown(letter, standings), "utf-8")
    if not (out / IGNORE).exists():  # Letters have IDs, stderr and notes.
        hide_all_of(out)
    return len(folders)


def _folders(store: Store) -> dict[str, Entrant]:
    """Each bot's current version, under a name that no file system confuses with another's."""
    folders, taken = {}, set()
    entrants = [e for e in current_versions(store.entrants).values() if not e.reference]
    by_exactness = sorted(entrants, key=lambda e: file_name(e.name) != e.name)
    for entrant in by_exactness:
        plain = file_name(entrant.name)
        names = itertools.chain([plain], (f"{plain} ({number})" for number in itertools.count(2)))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        folders[name] = entrant
    return folders


def _letter(
    survey: Survey, entrant: Entrant, bot: BotStanding, selection: Selection, folder: Path
) -> Letter:
    store = survey.store
    replayed = [
        each for game in selection.replays for each in _replay(store, game, entrant, folder)
    ]
    for game, fault in selection.faults:
        if rows := timing_rows(fault):
            table = Sheet(["Decision", "Time", "Bank before it"], rows).markdown()
            (folder / times_file(game, fault)).write_text(f"{table}\n", "utf-8")
    play: list[report.Section] = []
    if (own := bot_stats(survey, entrant.name, {entrant.id})).means:
        league = (store.league.name, survey.league_games, survey.places, survey.measures)
        play += report.sections(Stats(*league, [own], None))
    return Letter(entrant.name, bot, entrant.notes, selection.faults, replayed, play)


def _replay(store: Store, number: int, entrant: Entrant, folder: Path) -> Iterator[Replayed]:
    """Write a game as this entrant may see it, with what each of its seats read and logged."""
    text = io.StringIO()
    page = Console(file=text, width=LINE_WIDTH, color_system=None, markup=False, emoji=False)
    print_replay(store, number, readers={entrant.id}, screen=page)
    game = store.game(number).result
    faults = {fault.seat: fault.kind for fault in game.faults}
    for seat, result in enumerate(game.seats):
        if result.entrant != entrant.id:
            continue
        files = {f"game-{number}.txt": text.getvalue().encode()}
        with contextlib.suppress(BadInputError):  # it was played under rules that are gone
            files[f"game-{number}-seat-{seat}.jsonl"] = b"".join(messages_to(store, number, seat))
        if store.logs(number):
            files[f"game-{number}-seat-{seat}.log"] = kept_log(store, number, seat).encode()
        for name, data in files.items():
            (folder / name).write_bytes(data)
        outcome = f"rank {result.rank} of {len(game.seats)}"
        yield Replayed(number, seat, faults.get(seat, outcome), list(files))
