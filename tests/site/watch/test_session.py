"""What `arena watch` serves, and what it does not. Its pages in a browser: see test_browser.py."""

import shutil
import socket
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from in_process import invoke
from league_project import wait_until

from arena.errors import BrokenBotError
from arena.site.watch.reviewer import Reviewer
from arena.site.watch.server import Server
from arena.site.watch.session import LiveSite


@pytest.fixture
def results(published, tmp_path):
    return shutil.copytree(published.results, tmp_path / "PRIVATE", ignore=lambda *_: ["cache"])


@pytest.fixture
def reviewer(results):
    return Reviewer(results)


@pytest.fixture
def get(results, reviewer):
    def get(path, method="GET", **headers):
        with closing(HTTPConnection(*server.server_address)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    with Server(0, LiveSite(results, reviewer).page) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield get
        server.shutdown()


def test_it_has_every_file_of_the_site_with_nothing_private_and_writes_nothing(
    get, published, results
):
    before = {file: file.read_bytes() for file in results.rglob("*")}
    for_other_sites = published.site / "league.json"
    for file in set(published.site.rglob("[!.]*.*")) - {for_other_sites}:
        status, text = get(f"/{file.relative_to(published.site)}")
        assert (status, "PRIVATE" in text) == (200, False), file
        if file.suffix in (".json", ".csv", ".svg", ".js"):
            assert text == file.read_text("utf-8"), file
    assert {file: file.read_bytes() for file in results.rglob("*")} == before


# Ctrl-C arrives as the server's thread starts, and that thread runs only on the way out.
EARLY_CTRL_C = """
import atexit, threading
from arena.cli import main

def start(thread, start=threading.Thread.start):
    go, run = threading.Event(), thread.run
    thread.run = lambda: go.wait() and run()
    atexit.register(lambda: go.set() or thread.join(0.3))
    start(thread)
    raise KeyboardInterrupt

threading.Thread.start = start
main()
"""


@pytest.mark.slow
def test_ctrl_c_while_it_starts_ends_it_quietly(results):
    command = [sys.executable, "-P", "-c", EARLY_CTRL_C, "watch", results, "--no-open"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (130, "Interrupted.")


def test_nothing_else_is_served(get):
    paths = ["results.db", "cache/", "static/", "static/../pages.py", "%2e%2e/results.db"]
    paths += ["games/4.html", "games/-1.html", f"games/{'9' * 5000}.html", "game-list/1.js"]
    assert {get(f"/{path}")[0] for path in paths} == {404}
    assert get("/state.json?game=x")[0] == 200
    assert get("/", method="POST")[0] == 501


def test_only_this_machines_names_are_answered(get):
    for host in ("localhost:8000", "127.0.0.1"):
        assert get("/state.json", Host=host)[0] == 200
    for host in ("arena.test", "localhost.arena.test", "127.0.0.1:80@arena.test", ""):
        assert get("/state.json", Host=host)[0] == 403


def test_a_folder_that_has_gone_is_named_in_the_terminal_alone(get, results, capsys):
    shutil.rmtree(results)
    status, text = get("/")
    assert (status, "PRIVATE" in text) == (503, False)
    assert f"{results} is not a folder" in capsys.readouterr().err


def test_without_a_judge_a_game_is_shown_unreviewed(get, reviewer, monkeypatch, capsys):
    def fail(*_):
        raise BrokenBotError("There is no compiler.")

    monkeypatch.setattr("arena.review.runner.review_games", fail)
    assert "The judge is reviewing" in get("/games/1.html")[1]
    threading.Thread(target=reviewer.work, daemon=True).start()
    wait_until(lambda: "This game is not reviewed" in get("/games/1.html")[1])
    assert 'id="board"' in get("/games/1.html")[1]
    assert "no compiler" in capsys.readouterr().err


def test_a_wrong_game_or_a_port_in_use_is_refused(results):
    assert "no game 4" in invoke("watch", results, 4, exit_code=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = invoke("watch", results, "--port", port, "--no-open", exit_code=2)
    assert (f"--port {port}: " in refusal.stderr, refusal.stdout) == (True, "")
