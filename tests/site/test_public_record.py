"""A site as the public proof: what its record holds, what it does not, and who can read it."""

import contextlib
import json
import random
import shutil
import sqlite3
import zlib

import pytest
from fake_executor import use_fake_executor
from league_project import Project, arena, bot
from msgspec.structs import replace

from arena.engine import Game
from arena.protocol.game_session import GameSession
from arena.protocol.records import (
    BlockRecord,
    Fault,
    GameRecord,
    Note,
    SeatClock,
    SeatResult,
    final_ranks,
)
from arena.store import Store, StoreWriter, moves
from arena.store.public_record import PUBLIC

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_starts")]
SECRET = "zqxj"  # is in everything private, and by chance in nothing else
ROSTER = f"""id,name,entry
{SECRET}-id-0,{SECRET}-absent,{SECRET}-nothing
{SECRET}-id-1,ada,{SECRET}-hand-in-1
{SECRET}-id-2,bo,{SECRET}-hand-in-2
{SECRET}-id-3,cy,{SECRET}-hand-in-3
{SECRET}-id-4,cheat,{SECRET}-hand-in-4
{SECRET}-id-5,broken,{SECRET}-hand-in-5
{SECRET}-id-6,late,{SECRET}-hand-in-6
"""


def played_at_random(job):
    """Real games, in which every seat says private things, and one faults in each block."""
    games = []
    for number, seating in enumerate(job.seatings):
        session, rng = GameSession(Game(**job.game), job.seed, job.clock), random.Random(number)
        while session.advance() is not None:
            session.play(rng.randrange(len(session.legal())))
        state, last = session.state, len(session.actions) - 1
        fault = Fault(0, "timeout", SECRET, SECRET, SECRET, last, (1,), (1,), SECRET)
        faults = () if number else (fault,)
        ranks = final_ranks(state.ranks(), [each.seat for each in faults])
        seats = tuple(
            SeatResult(
                *(job.bots[index].name, job.bots[index].version, rank),
                *(score[key] for key in ("rubies", "lira", "goods", "cards")),
                *({}, 5, 900, 400, {SECRET: 1, "tokens": 7}, SECRET),
            )
            for index, rank, score in zip(seating, ranks, state.scores(), strict=True)
        )
        ending = (state.round, state.capped, tuple(session.actions), faults, state.digest())
        private = ((Note(0, 0, SECRET),), (SECRET,) * len(seats))
        clocks = (SeatClock(1, "cpu", 70, 900, (900, 800)),)
        games.append(GameRecord(seats, session.settings, job.rules, *ending, *private, clocks))
    return BlockRecord(job.block, job.seed, tuple(games), worker=SECRET, factor=1.5)


def site_of(folder, out):
    result = arena("site", folder, "--out", out, "--replays", 2)
    assert result.exit_code == 0, result.stderr
    return out


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """With an absent, a broken, a late and a disqualified entry."""
    project = Project(tmp_path_factory.mktemp(SECRET))
    (project.root / "roster.csv").write_text(ROSTER)
    for number in range(1, 5):
        project.folder(f"entries/{SECRET}-hand-in-{number}", options={SECRET: f"{SECRET}{number}"})
    project.folder(f"entries/{SECRET}-hand-in-5", dir=f"../{SECRET}")
    schedule = {"format": "adaptive", "blocks": 14}
    league = {"seed": None, "roster": "roster.csv", "game": {"players": 2}, "schedule": schedule}
    project.write([{"path": "entries/*"}], **league)
    project.commitment = arena("seed", "commit", project.file).stdout.strip()
    with pytest.MonkeyPatch.context() as patch:
        use_fake_executor(patch)
        patch.setattr("fake_executor.rolled", played_at_random)
        project.run("--exclude-broken")
        arena("disqualify", project.out, "cheat", "--reason", "It fed another entry.")
        project.folder(f"entries/{SECRET}-hand-in-6", options={"late": SECRET})
        project.write([{"path": "entries/*"}], **league | {"schedule": schedule | {"blocks": 28}})
        project.run("--admit", "late")
    project.early = site_of(project.out, project.root / "early")
    project.seed = arena("seed", "reveal", project.out).stdout.strip()
    project.site = site_of(project.out, project.root / "site")
    return project


@pytest.fixture
def site(event, tmp_path):
    return shutil.copytree(event.site, tmp_path / "site")


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def every_byte(folder):
    """The files' names and contents, and each compressed value of a database."""
    found = [
        str(path.relative_to(folder)).encode() + data for path, data in files_of(folder).items()
    ]
    for path in folder.glob("*.db"):
        with contextlib.closing(sqlite3.connect(path)) as db:
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                values = [value for row in db.execute(f"SELECT * FROM {table}") for value in row]
                found += [zlib.decompress(value) for value in values if isinstance(value, bytes)]
    return b"".join(found)


def edit(site, statement, *values):
    with contextlib.closing(sqlite3.connect(site / "record.db")) as db, db:
        db.execute(statement, values) if values else db.executescript(statement)


def test_no_byte_of_a_site_is_private(event):
    for private in ("-id-1", "-absent", "-hand-in-1", "1"):
        assert (SECRET + private).encode() in every_byte(event.out)
    assert (event.site / "record.db").is_file()
    assert SECRET.encode() not in every_byte(event.site)
    with contextlib.closing(sqlite3.connect(event.site / "record.db")) as db:
        assert db.execute("PRAGMA freelist_count").fetchone() == (0,)


def test_every_stored_field_is_known_to_be_public_or_not():
    private = {"seed", "slack", "hidden", "keep_logs", "toolchains", "packages", "options", "notes"}
    private |= {"aliases", "roster_id", "before_disqualification", "model", "detail", "stderr"}
    private |= {"request", "times_us", "banks_ms", "processor"}
    rewritten = {"limits", "id", "reason", "field", "late", "without", "entrant", "counters"}
    for kind, public in PUBLIC.items():
        assert set(kind.__struct_fields__) - set(public.split()) <= private | rewritten


def test_before_the_reveal_a_site_has_the_commitment_and_no_seed(event):
    assert event.commitment in (event.early / "index.html").read_text()
    with event.store() as store:
        seeds = [event.seed, *(seed for _, seed in store.block_seeds())]
    published = every_byte(event.early)
    assert not any(seed.encode() in published for seed in seeds)
    refused = arena("verify", event.early)
    assert (refused.exit_code, "secret seed is revealed" in refused.stderr) == (2, True)


def test_a_written_seed_gets_no_record(project, fake_executor):
    project.write([bot("a"), bot("b")]).run()
    site = project.root / "site"
    arena("site", project.out, "--out", site, "--replays", 0)
    assert not (site / "record.db").exists()
    assert "commitment" not in (site / "index.html").read_text()


def test_the_site_alone_proves_the_draw(event, site):
    page = (site / "index.html").read_text()
    assert all(text in page for text in (event.commitment, event.seed, 'href="record.db"'))
    result = arena("verify", site, "--commitment", event.commitment)
    assert (result.exit_code, "came from the seed" in result.stdout) == (0, True)
    assert result.stdout == arena("verify", event.out).stdout
    assert arena("verify", site, "--commitment", "0" * 64).exit_code == 3


def test_one_changed_move_fails(site):
    with Store.open(site) as store:
        game = store.game(3)
    session = GameSession(Game(**game.settings), game.seed, store.league.clock)
    other = next(
        name for name in (session.advance(), *session.legal())[1:] if name != game.actions[0][2]
    )
    changed = ((*game.actions[0][:2], other), *game.actions[1:])
    edit(site, "UPDATE moves SET packed = ? WHERE game = 3", moves.pack(game.settings, changed))
    result = arena("verify", site)
    assert (result.exit_code, "Game 3 differs" in result.stdout) == (3, True)


def test_changed_standings_fail(site):
    standings = json.loads((site / "standings.json").read_text())
    first, second = standings["bots"][:2]
    first["name"], second["name"] = second["name"], first["name"]
    (site / "standings.json").write_text(json.dumps(standings))
    assert arena("verify", site).exit_code == 3
    (site / "standings.json").unlink()
    alone = arena("verify", site)
    assert (alone.exit_code, "standings" in alone.stdout) == (0, False)


def test_a_site_reads_like_its_folder_and_is_never_written_to(event, site, tmp_path):
    before = files_of(site)
    board = arena("leaderboard", site, "--format", "json").stdout
    assert board == (site / "standings.json").read_text()
    assert arena("games", site).stdout.split() == arena("games", event.out).stdout.split()
    assert "Result after" in arena("replay", site, 0).stdout
    assert arena("stats", site).exit_code == arena("verify", site).exit_code == 0
    for name, folder in {"public": site, "private": event.out}.items():
        assert arena("export", folder, "--out", tmp_path / f"{name}.jsonl").exit_code == 0
    assert (tmp_path / "public.jsonl").read_text() == (tmp_path / "private.jsonl").read_text()
    final = Project(tmp_path / "final").write([{"from": str(site)}])
    for refused in (
        arena("disqualify", site, "ada", "--reason", "x"),
        arena("seed", "reveal", site),
        arena("run", event.file, "--out", site),
        arena("run", final.file),
    ):
        assert (refused.exit_code, "site" in refused.stderr) == (2, True)
    assert files_of(site) == before


def test_an_audit_runs_no_code_that_comes_with_a_record(event, site):
    shutil.copytree(event.out / "snapshots", site / "snapshots")
    result = arena("audit", site)
    assert (result.exit_code, "is a site" in " ".join(result.stdout.split())) == (0, True)


def test_every_output_counts_the_same_games(event, tmp_path):
    def read(*command):
        return arena(command[0], event.out, *command[1:]).stdout

    tables = [names for names, _ in event.games()]
    counted = [number for number, names in enumerate(tables) if "cheat" not in names]
    each = {name: sum(name in tables[n] for n in counted) for name in ("ada", "bo", "cy", "late")}
    assert len(counted) < len(tables)
    for output in (read("leaderboard", "--format", "json"), read("stats", "--format", "json")):
        figures = json.loads(output)
        assert figures["games"] == len(counted)
        assert {row["name"]: row["games"] for row in figures["bots"]} == each
    read("export", "--out", tmp_path / "all.jsonl")
    for lines in (read("games", "--format", "jsonl"), (tmp_path / "all.jsonl").read_text()):
        assert sorted({json.loads(line)["game"] for line in lines.splitlines()}) == counted
    rows = (event.site / "game-list/0.js").read_text().removeprefix("GameList.receive(")[:-3]
    assert [row[0] for row in json.loads(rows) if row[-1][1]] == counted
    read("feedback", "--out", tmp_path / "feedback", "--replays", len(tables))
    replayed = {int(path.stem[5:]) for path in tmp_path.glob("feedback/*/game-*.txt")}
    assert replayed <= set(counted)
    assert "does not count" in read("replay", min(set(range(len(tables))) - set(counted)))


def changed_fact(name, path, value):
    return (
        f"UPDATE facts SET json = json_set(json, '{path}', json('{value}')) WHERE name = '{name}'"
    )


@pytest.mark.parametrize(
    "damage",
    [
        "ALTER TABLE facts RENAME TO old; CREATE VIEW facts AS WITH RECURSIVE forever(name, json)"
        " AS (SELECT 1, 1 UNION ALL SELECT * FROM forever) SELECT * FROM forever",
        "DROP TABLE moves",
        "UPDATE clock_factors SET factor = 'fast'",
        "DELETE FROM games WHERE game = 1",
        "DELETE FROM blocks WHERE block = 1",
        "UPDATE games SET game = 1000000000000 WHERE game = 1",
        "UPDATE games SET seats = 5",
        "UPDATE games SET rounds = 'many'",
        "UPDATE games SET seats = json_set(seats, '$[0][0]', 99)",
        "UPDATE games SET seats = json_set(seats, '$[0][1]', 0)",
        "UPDATE games SET faults = json_set(faults, '$[0].seat', 7) WHERE game = 0",
        "UPDATE moves SET packed = substr(packed, 1, 20)",
        changed_fact("league", "$.game.players", "[9]"),
        changed_fact("league", "$.game.expansions", '["chess"]'),
        changed_fact("league", "$.clock.move_ms", "9" * 30),
        changed_fact("entrants", "$[0].id", "4"),
        changed_fact("stages", "$[0].field", "[0, 77]"),
        changed_fact("stages", "$[0].sizes", "[]"),
    ],
)
def test_a_damaged_record_gets_a_clear_error(site, damage):
    edit(site, damage)
    for result in (arena("verify", site), arena("stats", site), arena("replay", site, 1)):
        assert (result.exit_code, "record.db is damaged" in result.stderr) == (2, True)


@pytest.mark.parametrize("kept", [50, 5000, -100])
def test_a_record_that_is_cut_short_gets_a_clear_error(site, kept):
    (site / "record.db").write_bytes((site / "record.db").read_bytes()[:kept])
    result = arena("verify", site)
    assert (result.exit_code, "record.db" in result.stderr) == (2, True)


def test_a_value_that_inflates_without_end_is_refused(site, monkeypatch):
    monkeypatch.setattr(moves, "MOST_BYTES", 100)
    assert "far too long" in arena("replay", site, 0).stderr


def test_a_record_keeps_the_games_of_a_stored_disqualification(event, tmp_path):
    folder = shutil.copytree(event.out, tmp_path / "out")
    with StoreWriter.open(folder) as store:
        kept = [replace(entrant, games_out=False) for entrant in store.entrants]
        store.describe(store.league, kept, store.stages)
    site = site_of(folder, tmp_path / "site")
    assert arena("verify", site).exit_code == 0
    assert json.loads((site / "standings.json").read_text())["games"] == len(event.games())
