"""A file of `expert`'s weights: a header, and then the struct `weights` of native/network.h."""

import struct

MAGIC = b"ISTEXPRT"
FORMAT = 1  # raise it when the order or the meaning of the weights changes
SIZES = INPUTS, WIDE, NARROW, PACE_OUTPUTS, RACE_INPUTS = 448, 128, 32, 4, 24  # as in native/

# The magic, the format, the sizes, and the length in bytes of what follows
_HEADER = struct.Struct("<8sI5II")
_TRAINER = "bots/training/train_expert.py"


def with_header(weights: bytes) -> bytes:
    return _HEADER.pack(MAGIC, FORMAT, *SIZES, len(weights)) + weights


def without_header(contents: bytes) -> bytes:
    """Raises ValueError unless the header fits this network and the rest of the file."""
    if not contents.startswith(MAGIC):
        raise ValueError(f"they are not what {_TRAINER} writes")
    if len(contents) < _HEADER.size:
        raise ValueError("the file ends within its header. Copy it again")
    _, version, *sizes, length = _HEADER.unpack_from(contents)
    weights = contents[_HEADER.size :]
    if version != FORMAT:
        raise ValueError(
            f"the file has format {version}, and this expert reads format {FORMAT}. "
            f"Train them again with {_TRAINER}"
        )
    if tuple(sizes) != SIZES:
        raise ValueError(
            f"their layers have the sizes {tuple(sizes)}, and this expert's have {SIZES}. "
            f"Train them again with {_TRAINER}"
        )
    if len(weights) != length:
        raise ValueError(
            f"the file has {len(weights):,} bytes of weights, and its header says {length:,}. "
            "Copy it again"
        )
    return weights
