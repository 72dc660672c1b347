"""Who finished where in every game, packed so that a long league takes little memory."""

import struct
from collections.abc import Sequence

from msgspec import Struct

MAX_SEATS = 5
UNRATED = 0  # the rank of a seat that does not exist, or that is to be left out

_ROW = struct.Struct(f"<iB{MAX_SEATS}H{MAX_SEATS}B")
ROW_FIELDS = [  # the same row, as numpy reads it
    ("block", "<i4"),
    ("players", "u1"),
    ("bots", "<u2", MAX_SEATS),
    ("ranks", "u1", MAX_SEATS),
]


class Results(Struct):
    rows: bytearray = bytearray()

    def __len__(self) -> int:
        return len(self.rows) // _ROW.size

    def add(self, block: int, bots: Sequence[int], ranks: Sequence[int]) -> None:
        """Add a game, by seat. Bots are numbered from 0; a block's games come together."""
        absent = [UNRATED] * (MAX_SEATS - len(bots))
        self.rows += _ROW.pack(block, len(bots), *bots, *absent, *ranks, *absent)
