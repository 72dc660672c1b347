"""Lets the tests import `benchmarks`, which is not installed."""

import importlib
import sys
from pathlib import Path

# The repository must not stay on the path: its `arena` would hide the compiled one.
sys.path.insert(0, str(Path(__file__).parent))
importlib.import_module("benchmarks")
del sys.path[0]
