import runpy
from pathlib import Path

from benchmarks.shared.c_programs import ENGINE

GENERATOR = Path(__file__).parents[2] / "bots" / "generate_c_tables.py"


def test_the_generated_files_are_current():
    generated = runpy.run_path(str(GENERATOR))["generated_files"]()
    stale = [name for name, text in generated.items() if (ENGINE / name).read_text() != text]
    assert stale == [], "run: python bots/generate_c_tables.py"
