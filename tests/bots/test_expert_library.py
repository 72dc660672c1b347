"""`expert`'s C library, and the file of weights that it is given."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena_bots.expert import library, weights_file
from arena_bots.expert.network import SHIPPED_WEIGHTS, Network
from arena_bots.expert.weights_file import with_header, without_header
from benchmarks.shared.c_programs import ENGINE

SHIPPED = SHIPPED_WEIGHTS.read_bytes()
WEIGHTS = without_header(SHIPPED)


def test_the_shipped_file_is_what_training_would_write():
    assert with_header(WEIGHTS) == SHIPPED


@pytest.mark.parametrize("size", ["INPUTS", "WIDE", "NARROW", "PACE_OUTPUTS", "RACE_INPUTS"])
def test_the_header_has_the_sizes_of_the_c_network(size):
    source = "".join(path.read_text() for path in Path(library.__file__).parent.glob("native/*.h"))
    assert re.findall(rf"\b{size} = (\d+)", source) == [str(getattr(weights_file, size))]


DAMAGED = {
    "empty": (b"", "not what bots/training/train_expert.py writes"),
    "no header": (WEIGHTS, "not what bots/training/train_expert.py writes"),
    "half a header": (SHIPPED[:20], "ends within its header"),
    "format": (SHIPPED[:8] + b"\2" + SHIPPED[9:], "has format 2, and this expert reads format 1"),
    "sizes": (SHIPPED[:16] + b"\x40" + SHIPPED[17:], "have the sizes (448, 64, 32, 4, 24), and"),
    "short": (SHIPPED[:-1], "135,311 bytes of weights, and its header says 135,312"),
    "long": (SHIPPED + b"\n", "135,313 bytes of weights, and its header says 135,312"),
    "too few": (with_header(WEIGHTS[:8]), "8 bytes of weights do not fit the network"),
}


@pytest.mark.parametrize(("contents", "cause"), DAMAGED.values(), ids=DAMAGED)
def test_a_file_that_does_not_fit_is_explained(tmp_path, contents, cause):
    (tmp_path / "mine.bin").write_bytes(contents)
    with pytest.raises(ValueError, match=rf"weights in .*mine\.bin: .*{re.escape(cause)}"):
        Network.load(tmp_path / "mine.bin")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("nm"), reason="needs Linux's nm")
def test_the_library_exports_only_its_api():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", library.library()._name])
    exported = set(re.findall(r" ([a-z][\w.]*)$", listing.decode(), re.M))
    engine = re.findall(r"^\w[\w *]*\b(ist_\w+)\(", (ENGINE / "istanbul.h").read_text(), re.M)
    assert exported == {*engine, *library._SIGNATURES}
