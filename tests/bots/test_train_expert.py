import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from arena_bots.expert import ExpertBot

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch")]

TRAIN = Path(__file__).parents[2] / "bots" / "training" / "train_expert.py"


def test_a_seed_gives_the_same_weights_and_the_bot_loads_them(tmp_path):
    files = [tmp_path / "one.bin", tmp_path / "again.bin"]
    for file in files:
        subprocess.run([sys.executable, TRAIN, "--games", "25", "--out", file], check=True)
    assert files[0].read_bytes() == files[1].read_bytes()
    ExpertBot(weights=str(files[0]))
