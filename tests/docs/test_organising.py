"""The organiser's guide, followed for a small course. Its games are made shorter."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from random import Random
from types import SimpleNamespace

import pytest
from league_project import arena
from manual_commands import Shell, blocks_of, follow

from arena.errors import ArenaError
from arena.process.host_checks import require_sandbox
from arena.store import Store

STUDENTS = 9
FIRST_PARTICIPANT = 4711  # Moodle's own number
CHEAT, LATE, SILENT, BROKEN = 3, 4, 6, 8  # the first two are lines of the guide's roster
EARLY = {0, BROKEN}  # they hand in before the check, which takes long for each
ROSTER = list(csv.DictReader(dict(blocks_of("organising.md"))["csv"].splitlines()))
PATIENT = '[clock]\nmove = "60s"\nstartup = "60s"\n'
MARKER = re.compile(r"(folder|stderr|note)mark(\d+)x")
MOCK_GH = '#!/bin/sh\necho "$1 $2 $3 $(cat)" >> ~/gh-calls\n'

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


class QuickShell(Shell):
    """It runs a plain `arena` command in this process, which saves an interpreter's start."""

    def run(self, line):
        program, *words = shlex.split(line, comments=True)
        if program != "arena" or "$" in line or "Ctrl-C" in line:
            return super().run(line)
        redirect = words.index(">") if ">" in words else len(words)
        result = arena(*words[:redirect])
        stated = re.search(r"# exit code (\d+)", line)
        finds_the_broken = words == ["check", "--league", "qualifier.toml"]
        expected = 5 if finds_the_broken else int(stated[1]) if stated else 0
        assert result.exit_code == expected, line + result.output
        for file in words[redirect + 1 :]:
            (self.folder / file).write_text(result.stdout)
        return result


def student_id(number):
    return ROSTER[number]["id"] if number < len(ROSTER) else f"2025{number:04}"


def name_of(number):
    return ROSTER[number]["name"] if number < len(ROSTER) else f"bot-{number}"


def hand_in(root, number):
    """As Moodle names it, unless the guide does."""
    moodle = f"foldermark{number}x_{FIRST_PARTICIPANT + number}_assignsubmission_file_"
    folder = root / "entries" / (ROSTER[number]["entry"] if number < len(ROSTER) else moodle)
    shutil.rmtree(folder, ignore_errors=True)
    code = folder / "project" if number % 7 == 0 else folder
    code.mkdir(parents=True)
    (code / "bot.toml").write_text('command = ["{python}", "-S", "bot.py"]\n')
    crashes, broken = number % 5 == 2, number == BROKEN
    (code / "bot.py").write_text(BOT.format(number=number, crashes=crashes, broken=broken))
    if number % 3 == 1:
        shutil.make_archive(folder, "zip", folder)
        shutil.rmtree(folder)


def enrol(root):
    """Of the guide's starters only the cheat's stays, for the audit to find."""
    roster = dict(blocks_of("organising.md"))["csv"]
    for n in range(len(ROSTER), STUDENTS):
        roster += f"{student_id(n)},{name_of(n)},*_{FIRST_PARTICIPANT + n}_assignsubmission_*\n"
    (root / "students.csv").write_text(roster)
    for name in ("bo", "cy"):
        shutil.rmtree(root / "entries" / name)
    for number in EARLY:
        hand_in(root, number)


def shorten(file, blocks):
    text = re.sub(r"blocks = \d+", f"blocks = {blocks}", file.read_text())
    text = text.replace("[game]\n", "[game]\nmax_rounds = 2\n")
    file.write_text("keep_logs = true\n" + text + PATIENT)


def save_as_the_workflow_does(root):
    (root / "saved/results").mkdir(parents=True)
    (root / "saved/results/results.db").write_text("last night")
    save = "gpg --batch --passphrase-file ladder-key --symmetric --output results-1.tar.gz.gpg"
    subprocess.run(f"tar -cz -C saved results | {save}", shell=True, cwd=root, check=True)


def prepare(root, command):
    """What the guide's prose asks for, and what happens between its commands."""
    if command.startswith("arena seed commit qualifier"):
        shorten(root / "qualifier.toml", blocks=2)
    elif command == "arena check --league qualifier.toml":
        enrol(root)
    elif command.startswith("arena plan"):
        for number in set(range(STUDENTS)) - EARLY - {CHEAT, LATE, SILENT}:
            hand_in(root, number)
    elif "--admit" in command:
        hand_in(root, LATE)
    elif command.startswith("arena seed commit final"):
        shorten(root / "final.toml", blocks=1)
    elif command.startswith("arena run ladder"):
        shorten(root / "ladder.toml", blocks=1)
    elif command.startswith("gpg"):
        save_as_the_workflow_does(root)


def text_of(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return "\n".join(f"{path.relative_to(folder)}\n{path.read_text('latin-1')}" for path in files)


@pytest.fixture
def root(tmp_path, monkeypatch):
    """The organiser's home and working folder."""
    try:
        require_sandbox()
    except ArenaError as error:
        pytest.skip(str(error))
    for program in ("gpg", "openssl"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/gh").write_text(MOCK_GH)
    (tmp_path / "bin/gh").chmod(0o755)
    (tmp_path / "gpg").mkdir(mode=0o700)
    (tmp_path / "gpg/gpg.conf").write_text("no-autostart\nno-symkey-cache\ns2k-count 65536\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GNUPGHOME", str(tmp_path / "gpg"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.delenv("ARENA_SEED", raising=False)
    dice = Random(0)  # The audit's findings and the cut depend on the leagues' secret seeds.
    repeatable = SimpleNamespace(token_hex=lambda size: dice.randbytes(size).hex())
    monkeypatch.setattr("arena.league.seed.secrets", repeatable)
    monkeypatch.setattr("manual_commands.Shell", QuickShell)
    monkeypatch.setattr("arena.league.forecast.TRIAL_SECONDS", 0)
    monkeypatch.setattr("arena.audit.questions.POSITIONS", 80)
    monkeypatch.setattr("arena.audit.yardsticks.PLUGINS", ())
    monkeypatch.setattr("arena.audit.yardsticks.STARTERS", ("starter",))
    return tmp_path


@pytest.mark.slow
def test_a_course_from_its_announcement_to_its_site(root):
    results = follow("organising.md", root, before=lambda command: prepare(root, command))

    with (root / "grades.csv").open(encoding="utf-8-sig") as file:
        grades = {row["id"]: row for row in csv.DictReader(file)}
    statuses = {SILENT: "absent", BROKEN: "excluded", CHEAT: "disqualified"}
    assert {id_: (row["name"], row["status"]) for id_, row in grades.items()} == {
        student_id(n): (name_of(n), statuses.get(n, "active")) for n in range(STUDENTS)
    }
    assert grades[student_id(LATE)]["admitted"] == "late"
    assert name_of(BROKEN) in results["arena check --league qualifier.toml"].stdout
    audit = results["arena audit results/qualifier"].stdout
    assert f"{name_of(CHEAT)} plays like the unchanged starter" in audit

    top = tomllib.loads((root / "final.toml").read_text())["bots"][0]["top"]
    best = [row for row in grades.values() if row["rank"] and int(row["rank"]) <= top]
    with Store.open(root / "results/final") as final:
        assert [(e.name, e.version) for e in final.entrants] == [
            (row["name"], row["version"]) for row in best
        ]
    assert "inside the error bars" in results["arena run final.toml"].stderr

    secrets = []
    for league in ("qualifier", "final"):
        hashed = (root / f"{league}.hash").read_text().strip()
        verdict = arena("verify", f"results/{league}", "--commitment", hashed)
        assert (verdict.exit_code, "came from the seed" in verdict.stdout) == (0, True)
        secrets.append(results[f"arena seed reveal results/{league}"].stdout.strip())
        with Store.open(root / "results" / league) as store:
            secrets += {store.game(game).seed for game in range(store.game_count)}

    for number in range(STUDENTS):
        sent = text_of(root / "feedback" / name_of(number))
        marks = {(kind, int(owner)) for kind, owner in MARKER.findall(sent)}
        assert {owner for _, owner in marks} <= {number}
        expected = {SILENT: set(), CHEAT: set(), BROKEN: {"stderr"}}.get(number, {"stderr", "note"})
        if number != SILENT and number >= len(ROSTER):
            expected.add("folder")
        assert {kind for kind, _ in marks} == expected, number
        assert not any(secret in sent for secret in secrets)

    published = text_of(root / "site")
    assert "night-owl (late" in published
    assert not MARKER.search(published)
    assert not any(student in published for student in grades)
    proof = results['arena verify site/final --commitment "$(cat final.hash)"']
    assert "came from the seed" in proof.stdout

    with Store.open(root / "results/ladder") as ladder:
        assert (ladder.league.ladder, ladder.game_count) == (True, 2)
    assert f"ARENA_SEED {(root / 'ladder-seed').read_text()}" in (root / "gh-calls").read_text()
    assert (root / "results/results.db").read_text() == "last night"
