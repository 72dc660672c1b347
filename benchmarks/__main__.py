import sys
from pathlib import Path

from benchmarks.cli import main

# `python -m` puts the repository on the path, where its `arena` would hide the compiled one.
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != Path(__file__).parents[1]]
sys.exit(main(sys.argv[1:]))
