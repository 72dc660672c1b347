"""The organiser's guide, followed for a course of 60. Only its leagues are made shorter."""

import csv
import re
import shlex
import shutil

import pytest
from league_project import arena
from manual_commands import blocks_of

from arena.errors import ArenaError
from arena.process.host_checks import require_sandbox
from arena.store import Store

STUDENTS = 60
FIRST_PARTICIPANT = 4711  # Moodle's own number
LATE, SILENT, BROKEN = 1, 2, 3
SHORTER = {"blocks = 1500": "blocks = 29", "blocks = 350": 'format = "sampled"\nblocks = 4'}
PATIENT = '[game]\nplayers = 2\nmax_rounds = 1\n\n[clock]\nmove = "60s"\nstartup = "60s"'
MARKER = re.compile(r"(folder|stderr|note)mark(\d+)x")

# It starts in a few milliseconds, since it imports nothing but `sys`.
BOT = """import sys
print("stderrmark{number}x", file=sys.stderr, flush=True)
for line in sys.stdin:
    if '"type":"hello"' in line and not {broken}:
        print('{{"type":"ready"}}', flush=True)
    elif '"type":"start"' in line:
        fragile = {crashes} and '"seat":1' in line
    elif '"type":"act"' in line and not fragile:
        id_ = line.split('"id":')[1].split(",")[0]
        action = line.split('"legal":[')[1].split('"')[1]
        print('{{"id":%s,"action":"%s","note":"notemark{number}x"}}' % (id_, action), flush=True)
    elif '"type":"end"' not in line:
        sys.exit("stderrmark{number}x")
"""


def student_id(number):
    return {0: "20240117", LATE: "20240562"}.get(number, f"2025{number:04}")


def name_of(number):
    return {0: "red-fox", LATE: "night-owl"}.get(number, f"bot-{number}")


def hand_in(root, number):
    folder = (
        root / f"entries/foldermark{number}x_{FIRST_PARTICIPANT + number}_assignsubmission_file_"
    )
    code = folder / "project" if number % 7 == 0 else folder
    code.mkdir(parents=True)
    (code / "bot.toml").write_text('command = ["{python}", "-S", "bot.py"]\n')
    crashes, broken = number % 5 == 0, number == BROKEN
    (code / "bot.py").write_text(BOT.format(number=number, crashes=crashes, broken=broken))
    if number % 3 == 1:
        shutil.make_archive(folder, "zip", folder)
        shutil.rmtree(folder)


def run(command, root):
    """A line of a shell block. Returns what it printed."""
    program, *words = shlex.split(command, comments=True)
    assert program == "arena"
    redirect = words.index(">") if ">" in words else len(words)
    result = arena(*words[:redirect])
    assert result.exit_code == (5 if words[0] == "check" else 0), result.output
    for file in words[redirect + 1 :]:
        (root / file).write_text(result.stdout)
    return result


def text_of(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return "\n".join(f"{path.relative_to(folder)}\n{path.read_text('latin-1')}" for path in files)


@pytest.mark.slow
def test_a_course_of_60(tmp_path, monkeypatch):
    try:
        require_sandbox()
    except ArenaError as error:
        pytest.skip(str(error))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ARENA_SEED", raising=False)
    monkeypatch.setattr("arena.league.forecast.TRIAL_SECONDS", 0)
    results = {}
    for language, text in blocks_of("organising.md"):
        if language == "toml":
            for long, short in SHORTER.items():
                text = text.replace(long, short)
            file = tmp_path / text.split()[1]
            file.write_text("keep_logs = true\n" + text + PATIENT)
        elif language == "csv":
            for n in range(2, STUDENTS):
                pattern = f"*_{FIRST_PARTICIPANT + n}_assignsubmission_*"
                text += f"{student_id(n)},{name_of(n)},{pattern}\n"
            (tmp_path / "students.csv").write_text(text)
            for number in set(range(STUDENTS)) - {LATE, SILENT}:
                hand_in(tmp_path, number)
        else:
            if "--admit" in text:
                hand_in(tmp_path, LATE)
            results |= {line.split("  ")[0]: run(line, tmp_path) for line in text.splitlines()}

    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = {row["id"]: row for row in csv.DictReader(file)}
    statuses = {SILENT: "absent", BROKEN: "excluded"}
    assert {id_: (row["name"], row["status"]) for id_, row in grades.items()} == {
        student_id(n): (name_of(n), statuses.get(n, "active")) for n in range(STUDENTS)
    }
    assert grades[student_id(LATE)]["admitted"] == "late"
    assert name_of(BROKEN) in results["arena check --league qualifier.toml"].stdout

    best = [row for row in grades.values() if row["rank"] and int(row["rank"]) <= 8]
    with Store.open(tmp_path / "results/final") as final:
        assert [(e.name, e.version) for e in final.entrants] == [
            (row["name"], row["version"]) for row in best
        ]
    assert "inside the error bars" in results["arena run final.toml"].stderr

    secrets = []
    for league in ("qualifier", "final"):
        hashed = results[f"arena seed commit {league}.toml"].stdout
        verdict = run(f"arena verify results/{league} --commitment {hashed}", tmp_path)
        assert "came from the seed" in verdict.stdout
        secrets.append(results[f"arena seed reveal results/{league}"].stdout.strip())
        with Store.open(tmp_path / "results" / league) as store:
            secrets += {store.game(game).seed for game in range(store.game_count)}

    for number in range(STUDENTS):
        sent = text_of(tmp_path / "feedback" / name_of(number))
        marks = {(kind, int(owner)) for kind, owner in MARKER.findall(sent)}
        assert {owner for _, owner in marks} <= {number}
        expected = {SILENT: set(), BROKEN: {"stderr"}}.get(number, {"stderr", "note"})
        if number != SILENT:
            expected.add("folder")
        assert {kind for kind, _ in marks} == expected, number
        assert not any(secret in sent for secret in secrets)

    published = text_of(tmp_path / "site")
    assert "night-owl (late" in published
    assert not MARKER.search(published)
    assert not any(student in published for student in grades)
    assert "came from the seed" in run("arena verify site/final", tmp_path).stdout
