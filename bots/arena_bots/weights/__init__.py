"""The tuned numbers of the reference bots. The scripts in bots/training write them."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


def load_network(path: Path = FOLDER / "network.json") -> dict[str, list[int]]:
    weights: dict[str, list[int]] = json.loads(path.read_bytes())
    return weights
