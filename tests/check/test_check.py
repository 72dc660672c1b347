import json
import re
import shutil

import pytest
from in_process import invoke
from scripted_games import make_scripted_bot

pytestmark = pytest.mark.usefixtures("warm_starts")

CHECKS = ["start-up", "legality", "timing", "game end", "unknown fields", "clean exit", "reuse"]
ALL_OK = dict.fromkeys(CHECKS, "ok")
AIMLESS = ALL_OK | {"game end": "warning"}  # of a bot that never collects its Rubies
PATIENT = ("--move", "30s")


def at_third_request(snippet):
    remark = r"print('at the third request \x1b[31m', file=sys.stderr, flush=True)"
    return {"act": f"if nth(3):\n {remark}\n {snippet}\nelse: answer()"}


def exits_if(condition, complaint):
    return f"if {condition}: sys.exit({complaint!r})\n"


# Scripts for scripted_bot.py.
DEFECTS = {
    "crash": at_third_request("sys.exit(7)"),
    "crash when reused": at_third_request("sys.exit(7) if games > 1 else answer()"),
    "stall": at_third_request("hang()"),
    "dawdle": at_third_request("time.sleep(0.05); answer()"),
    "babble": at_third_request(r"write(b'thinking \x1b[2J\n'); answer()"),
    "cheat": at_third_request("answer(action='take every ruby')"),
    "answer twice": at_third_request("answer(); answer()"),
    "remember": {"act": "answer(action=message['legal'][-1 if games > 1 else 0])"},
    "differ in each process": {
        "load": "note(f'{os.getpid()}.pid')",
        "act": "started = sum(name.endswith('.pid') for name in os.listdir())\n"
        "answer(action=message['legal'][started % len(message['legal'])])",
    },
    "know no coffee": {
        "act": exits_if("'mocha' in message['view']", "what is coffee?") + "answer()"
    },
    "fuss over players": {
        "act": exits_if("'future_field' in message['view']['players'][0]", "what is this field?")
        + "answer()"
    },
    "fuss over hello": {
        "hello": exits_if("set(message) != {'type', 'protocol', 'options'}", "what is this field?")
        + "ready()"
    },
    "fuss over types": {"unknown": "sys.exit('what is this message?')"},
    "handshake badly": {
        "hello": r"print('loading', file=sys.stderr, flush=True); write(b'Welcome!\n'); ready()"
    },
    "answer end": {"end": r"""write(b'{"type": "thanks"}\n')"""},
    "play one game": {"end": "sys.exit()"},
    "tire": {"act": exits_if("message['view']['round'] >= 16", "so late") + "answer()"},
    "fear riches": {
        "act": "view = message['view']\n"
        + exits_if("view['players'][view['seat']]['rubies'] >= 4", "so rich")
        + "answer()"
    },
    "never roll": {
        "act": exits_if("'reroll' in message['legal']", "what is a reroll?")
        + "answer(action='end turn') if 'end turn' in message['legal'] else answer()"
    },
    "follow a plan": {
        "start": "plan = None",
        "act": "if message['view']['turn']['phase'] == 'move': plan = [0]\n"
        "answer(action=message['legal'][plan[0]])",
    },
    "idle": {"act": "answer(action='end turn') if 'end turn' in message['legal'] else answer()"},
    "linger": {"eof": "hang()"},
}


@pytest.fixture
def check(tmp_path):
    def check(defect, *flags, exit_code=0):
        folder = tmp_path / "faulty"
        folder.mkdir()
        command = [*make_scripted_bot(folder, **DEFECTS[defect]).command]
        command.remove("-S")  # so that it is forked, which is quicker
        (folder / "bot.toml").write_text(f"command = {json.dumps(command)}")
        return invoke("check", folder, *(flags or PATIENT), exit_code=exit_code)

    return check


def statuses(result):
    """A slow start is the machine's doing here, so it counts as ok."""
    lines = re.findall(r"(?m)^(ok|warning|FAILED|skipped) +(\S+(?: \S+)?)  ", result.stdout)
    return {c: "ok" if (c, s) == ("start-up", "warning") else s for s, c in lines}


def shown(result, label):
    return re.search(rf"(?m)^  {label}: +(.*)", result.stdout)[1]


@pytest.mark.slow
def test_a_plugin_passes_every_check_in_order():
    result = invoke("check", "greedy", "--expansions", "none", *PATIENT)
    assert list(statuses(result).items()) == list(ALL_OK.items())


@pytest.mark.slow
def test_a_bot_that_cannot_end_a_game_is_warned(check):
    result = check("idle")
    assert statuses(result) == AIMLESS
    assert "reached the round limit of 100" in result.stdout


@pytest.mark.slow
def test_a_bot_may_exit_after_each_game(check):
    assert statuses(check("play one game")) == AIMLESS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("defect", "kind", "answer"),
    [
        ("crash", "crash", "(none)"),
        ("babble", "protocol", r"thinking \x1b[2J"),
        ("cheat", "illegal", '{"id": 3, "action": "take every ruby"}'),
    ],
)
def test_a_fault_fails_and_shows_the_request_the_answer_and_stderr(check, defect, kind, answer):
    result = check(defect, exit_code=5)
    assert statuses(result) == dict.fromkeys(CHECKS, "skipped") | {
        "start-up": "ok",
        "legality": "FAILED",
    }
    assert f"{kind} fault (2 players, base game)" in result.stdout
    assert json.loads(shown(result, "request"))["id"] == 3
    assert shown(result, "answer") == answer
    assert shown(result, "stderr") == r"at the third request \x1b[31m"
    assert '"faulty" failed: legality' in result.stderr


@pytest.mark.slow
def test_a_stall_fails_the_timing(check):
    result = check("stall", "--move", "1s", "--bank", "0", exit_code=5)
    assert statuses(result)["timing"] == "FAILED"
    assert shown(result, "answer") == "(none)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("defect", "failed", "cause"),
    [
        ("answer twice", "legality", "to request 4"),
        ("answer end", "legality", "thanks"),
        ("crash when reused", "legality", "status 7"),
        ("tire", "legality", "so late"),
        ("fear riches", "legality", "so rich"),
        ("never roll", "legality", "a position from another game"),
        ("know no coffee", "legality", "(3 players, mocha + pegasus)"),
        ("fuss over hello", "unknown fields", "what is this field?"),
        ("fuss over players", "unknown fields", "what is this field?"),
        ("fuss over types", "unknown fields", "what is this message?"),
    ],
)
def test_subtler_faults_fail_their_own_check(check, defect, failed, cause):
    result = check(defect, exit_code=5)
    assert [name for name, status in statuses(result).items() if status == "FAILED"] == [failed]
    assert cause in result.stdout


@pytest.mark.slow
def test_a_bad_handshake_fails_the_start_up(check):
    result = check("handshake badly", exit_code=5)
    assert statuses(result) == dict.fromkeys(CHECKS, "skipped") | {"start-up": "FAILED"}
    assert json.loads(shown(result, "request"))["type"] == "hello"
    assert (shown(result, "answer"), shown(result, "stderr")) == ("Welcome!", "loading")


@pytest.mark.slow
def test_a_missing_program_fails_the_start_up(tmp_path):
    (tmp_path / "bot.toml").write_text('command = ["./absent"]')
    result = invoke("check", tmp_path, exit_code=5)
    assert statuses(result)["start-up"] == "FAILED"
    assert "absent" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("defect", "flags", "warned", "cause"),
    [
        (
            "dawdle",
            ("--move", "1ms", "--bank", "60s", "--clock", "wall"),
            "timing",
            "drew on the bank",
        ),
        (
            "follow a plan",
            ("--expansions", "none", *PATIENT),
            "legality",
            "its own earlier answers",
        ),
        ("linger", (), "clean exit", "within a second"),
        ("remember", (), "reuse", "does it keep state?"),
        ("differ in each process", (), "reuse", "its games will not repeat"),
    ],
)
def test_what_is_no_fault_only_warns(check, defect, flags, warned, cause):
    result = check(defect, *flags)
    assert statuses(result) == AIMLESS | {warned: "warning"}
    assert cause in result.stdout
    assert "passed, with warnings" in result.stdout


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_fault_in_the_sandbox_fails_too(check):
    result = check("cheat", "--sandbox", *PATIENT, exit_code=5)
    assert "illegal fault" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rando"], 'Did you mean "random"?'),
        (["no/such/folder"], "bot.toml"),
        (["random", "--move", "5"], "has no unit"),
    ],
)
def test_bad_usage_is_not_a_broken_bot(arguments, cause):
    assert cause in invoke("check", *arguments, exit_code=2).stderr


@pytest.mark.slow
def test_flags_narrow_the_check_to_one_variant(tmp_path):
    (tmp_path / "bot.toml").write_text('command = ["{python}", "bot.py"]')
    (tmp_path / "bot.py").write_text(
        "from arena.sdk import Bot, serve\n"
        "class BaseOnly(Bot):\n"
        "    def act(self, turn):\n"
        "        assert not self.game.expansions\n"
        "        return turn.legal[0]\n"
        "serve(BaseOnly)"
    )
    invoke("check", tmp_path, "--players", 2, "--expansions", "none", "--move", "20s")
    failed = invoke("check", tmp_path, "--expansions", "kebab", "--move", "20s", exit_code=5)
    assert "(2 players, kebab)" in failed.stdout
