"""One run of `arena export`: which decisions are written, one game at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Protocol

from arena.config.flags import Flags
from arena.errors import BadInputError
from arena.export import jsonl, npz
from arena.export.report import Exporting
from arena.referee.stored_game_messages import Rerun
from arena.review.runner import review_games
from arena.review.types import Review
from arena.standings.types import labels
from arena.store import Result, Store
from arena.terminal.progress import Progress
from arena.terminal.report_files import require_writable

Marked = dict[int, set[tuple[int, int]]]  # by game: a seat, and the `id` of its request


class SeatRows(Protocol):
    def row(self, action: str) -> bytes:
        """Called at each of its seat's decisions, before the action is taken."""


Opener = Callable[[Rerun, int, int, str], SeatRows]  # for a game's number, a seat and its bot
FORMATS: dict[str, tuple[Opener, Callable[[Path, Iterator[bytes]], None]]] = {
    ".jsonl": (jsonl.SeatRows, jsonl.write),
    ".npz": (npz.SeatRows, npz.write),
}


def require_a_format(out: Path) -> None:
    if out.suffix.lower() not in FORMATS:
        raise BadInputError(f"--out {out}: the name must end in {' or '.join(FORMATS)}.")
    require_writable(out, "--out")


def marked_decisions(
    store: Store, entrants: Collection[int], judge: str | None, flags: Flags
) -> Marked:
    """The costliest decision of each turn that a review marks."""
    marked: Marked = defaultdict(set)

    def take(review: Review) -> None:
        if review.problem:  # exporting it fails too, and says why
            marked[review.number] = set()
        for turn in review.turns:
            if turn.mark and turn.advice:
                marked[review.number].add((turn.seat, turn.advice.request))

    numbers = [result.game for result in store.results() if _seats(result, entrants)]
    review_games(store, numbers, judge, flags, take)
    return marked


def export(store: Store, out: Path, entrants: Collection[int], marked: Marked | None) -> None:
    seat_rows, write = FORMATS[out.suffix.lower()]
    with Progress(work := Exporting(store.count_games(), out)) as progress:
        write(out, _rows(store, entrants, marked, seat_rows, work, progress))
    work.require_no_problems()


def _rows(
    store: Store,
    entrants: Collection[int],
    marked: Marked | None,
    seat_rows: Opener,
    work: Exporting,
    progress: Progress,
) -> Iterator[bytes]:
    names, block, seed = labels(store.entrants), None, ""
    for result in store.results():
        work.done += 1
        progress.advance()
        game, seats = result.game, _seats(result, entrants)
        if not seats or (marked is not None and game not in marked):
            continue
        if result.block != block:
            block, seed = result.block, store.game(game).seed
        record = store.record(game)
        try:
            rerun = Rerun(seed, record, store.league.clock)
            writers = {s: seat_rows(rerun, game, s, names[result.seats[s].entrant]) for s in seats}
            rows = list(_own_moves(rerun, writers, None if marked is None else marked[game]))
        except BadInputError as error:
            work.leave_out(game, str(error))
            continue
        work.add_game(len(rows))
        yield b"".join(rows)


def _own_moves(
    rerun: Rerun, writers: dict[int, SeatRows], wanted: Collection[tuple[int, int]] | None
) -> Iterator[bytes]:
    substituted = {fault.seat: fault.at for fault in rerun.record.faults}
    played, requests = rerun.session.actions, dict.fromkeys(writers, 0)
    for seat, action in rerun.decisions():
        if seat in writers and (seat not in substituted or len(played) < substituted[seat]):
            row = writers[seat].row(action)
            requests[seat] += 1
            if wanted is None or (seat, requests[seat]) in wanted:
                yield row


def _seats(result: Result, entrants: Collection[int]) -> list[int]:
    return [number for number, seat in enumerate(result.seats) if seat.entrant in entrants]
