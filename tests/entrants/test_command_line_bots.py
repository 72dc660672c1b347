import re

import pytest
from bot_folders import bot_folder

from arena.entrants.command_line_bots import find_bot, find_bots
from arena.errors import BadInputError


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("depth=3", {"depth": 3}),
        ("width=50, greed=0.5,", {"width": 50, "greed": 0.5}),
        ("fast=true,slow=False", {"fast": True, "slow": False}),
        ("style=bold,tag=1#2,empty=", {"style": "bold", "tag": "1#2", "empty": ""}),
        ('weights=[1,2],name="a,b=c",n=1e-3', {"weights": [1, 2], "name": "a,b=c", "n": 0.001}),
        ("net={size=2,kind='x'}", {"net": {"size": 2, "kind": "x"}}),
        ("url=http://me@host:80/v1?a=b", {"url": "http://me@host:80/v1?a=b"}),
        ("day=2024-01-02,n='7'", {"day": "2024-01-02", "n": "7"}),
    ],
)
def test_a_value_is_toml_where_it_can_be(tmp_path, typed, options):
    entry = find_bot(f"planner:{typed}").entry
    assert (entry.name, entry.plugin) == ("planner", "planner")
    assert repr(entry.options) == repr(options)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("planner:depth", '"depth" is not KEY=VALUE'),
        ("planner:depth=3,4", '"4" is not KEY=VALUE'),
        ("planner:a=1,a=2", '"a" is given twice'),
        ("planner:a=inf", "not a finite number"),
        ("planer:depth=3", 'Did you mean "planner"?'),
        (":depth=3", "needs a name"),
    ],
)
def test_a_slip_is_named(tmp_path, typed, words):
    with pytest.raises(BadInputError, match=re.escape(words)):
        find_bot(typed)


def test_typed_options_go_over_the_bots_own(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/bot.toml").write_text('command = ["x"]\noptions = {a = 1, b = 2}')
    for typed in ("mine:b=3", "./mine/:b=3", "mine/bot.toml:b=3"):
        entry = find_bot(typed).entry
        assert (entry.name, entry.options) == ("mine", {"a": 1, "b": 3})


def test_a_folder_under_the_whole_name_wins(tmp_path):
    folder = bot_folder(tmp_path / "planner@1:depth=3")
    assert find_bot(folder.name).entry.folder == folder
    bot = find_bot(f"{folder.name}:a=1")
    assert (bot.entry.folder, bot.options) == (folder, {"a": 1})


def test_bots_that_would_share_a_name_are_called_as_typed(tmp_path):
    typed = ["greedy:blunder=0.1", "planner", "planner:depth=3", "random", "random"]
    names = [bot.entry.name for bot in find_bots(typed)]
    assert names == ["greedy", "planner", "planner:depth=3", "random", "random#2"]
