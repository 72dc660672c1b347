import runpy

from benchmarks.shared.c_programs import ENGINE

GENERATOR = ENGINE / "generate_tables.py"


def test_the_generated_files_are_current():
    generated = runpy.run_path(str(GENERATOR))["generated_files"]()
    stale = [name for name, text in generated.items() if (ENGINE / name).read_text() != text]
    assert stale == [], "run: python bots/c_engine/generate_tables.py"
