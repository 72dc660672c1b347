"""The `.npz` format: a row for each decision, in the encoding of `arena.rl`.

An archive holds one array after another, each headed by its length. So the rows go to a temporary
file first, with a byte for each number of an observation.
"""

import struct
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

import numpy as np
from numpy.lib.format import write_array_header_1_0

from arena.engine.game import ACTIONS
from arena.referee.stored_game_messages import Rerun
from arena.rl import ACTION_COUNT, OBSERVATION_SIZE
from arena.rl.encoding import SCALES, BatchEncoder
from arena.rl.native.batch import masks
from arena.rl.rewards import rewards_for
from arena.store.files import replacing

ROWS_AT_ONCE = 32  # they stay in the processor's cache

_ROW = np.dtype(
    [
        ("observation", np.uint8, OBSERVATION_SIZE),
        ("action_mask", np.int8, ACTION_COUNT),
        ("action", np.int64),
        ("reward", np.float32),
    ]
)
_ACTION_AND_REWARD = struct.Struct("=qf")


class SeatRows:
    def __init__(self, rerun: Rerun, game: int, seat: int, bot: str) -> None:
        self._whose = [rerun.session.state], [seat]
        self._encoder = BatchEncoder(1, copy=True)
        self._reward = rewards_for([result.rank for result in rerun.record.seats])[seat]

    def row(self, action: str) -> bytes:
        outcome = _ACTION_AND_REWARD.pack(ACTIONS[action], self._reward)
        return b"".join((self._encoder.counts(*self._whose), masks(*self._whose), outcome))


def write(path: Path, rows: Iterable[bytes]) -> None:
    # Beside the file, since the system's temporary folder may be in memory.
    with replacing(path) as file, TemporaryFile(dir=path.parent) as spool:
        spool.writelines(rows)
        count = spool.tell() // _ROW.itemsize
        with ZipFile(file, "w") as archive:
            for name in _ROW.names or ():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    _write_array(member, name, spool, count)


def _write_array(member: IO[bytes], name: str, spool: IO[bytes], count: int) -> None:
    is_scaled = name == "observation"
    kind, shape = SCALES.dtype if is_scaled else _ROW[name].base, (count, *_ROW[name].shape)
    write_array_header_1_0(member, {"descr": kind.str, "fortran_order": False, "shape": shape})
    spool.seek(0)
    while chunk := spool.read(ROWS_AT_ONCE * _ROW.itemsize):
        column = np.frombuffer(chunk, _ROW)[name].astype(kind)
        if is_scaled:
            column /= SCALES
        member.write(column.data)
