"""The `.jsonl` format: a line for each decision, with the protocol's own messages."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, json

from arena.protocol.messages import Act, Start
from arena.referee.stored_game_messages import Rerun
from arena.store.files import replacing

_encode_lines = json.Encoder().encode_lines


class Decision(Struct, gc=False):
    game: int
    seat: int
    bot: str
    start: Start
    request: Act
    action: str
    rank: int


class SeatRows:
    def __init__(self, rerun: Rerun, game: int, seat: int, bot: str) -> None:
        self._rerun, self._seat = rerun, seat
        self._head, self._rank = (game, seat, bot, rerun.start(seat)), rerun.record.seats[seat].rank

    def row(self, action: str) -> bytes:
        request = self._rerun.request(self._seat)
        return _encode_lines((Decision(*self._head, request, action, self._rank),))


def write(path: Path, rows: Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines(rows)
