import json
import subprocess
import sys
from pathlib import Path

import pytest

from arena_bots.search.network import inputs
from arena_bots.weights import load_network

pytestmark = pytest.mark.slow

TRAIN = Path(__file__).parents[2] / "bots" / "training" / "train_mcts.py"


def test_training_writes_a_new_network(tmp_path):
    command = [sys.executable, TRAIN, "--steps", "1", "--games", "4", "--out", tmp_path]
    subprocess.run(command, check=True)
    weights = json.loads((tmp_path / "network.json").read_text())
    assert list(weights) == ["bias", "output", *inputs()]
    assert weights != load_network()
