import pytest

from arena.engine import Game
from arena_bots.llm.reply_parser import Reader, UnreadableError

GAME = Game(4, ["mocha", "letters", "pegasus", "kebab"])
READER = Reader(GAME)
LEGAL = ["move 1", "move 12", "gain red", "play FAR", "sell RG", "pass", "end turn"]


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ("move 12", "move 12"),
        ("MOVE 12.", "move 12"),
        ("Play far", "play FAR"),
        ("I could move 1 or pass.\nACTION: sell rg", "sell RG"),
        ("**Action:** `Move to 12`\nGood luck!", "move 12"),
        ("That is near. ACTION: <move 12>", "move 12"),
        ("Action:\n```text\nend_turn\n```", "end turn"),
        ('```json\n{"action": "gain red", "why": "I will not pass"}\n```', "gain red"),
        ('{"action": 2}', "move 12"),
        ("**Action:**\nACTION: pass", "pass"),
        ("ACTION: 3", "gain red"),
        ("2", "move 12"),
        ("ACTION: 2. move 12", "move 12"),
        ("ACTION: move 12: moves to the Small Market (12), so I need not pass", "move 12"),
        ("ACTION: move 12 (move 1 is too slow)", "move 12"),
        ("ACTION: move 12\n\nWhy this choice: move 1 is too slow.", "move 12"),
        ("ACTION: move 12\nThe other action: move 1, is too slow.", "move 12"),
        ("Action: I must pick one.\nACTION: pass\nACTION: 6", "pass"),
        ("<think>ACTION: move 1? Or pass?</think>move 12", "move 12"),
        ("<reasoning>\nACTION: move 1\n</reasoning>\nACTION: move 12", "move 12"),
        ("[THINK]\nACTION: move 1\n[/THINK]ACTION: move 12", "move 12"),
        ("ACTION: move 1\nNo.</seed:think>\nACTION: move 12", "move 12"),
    ],
)
def test_a_clear_choice_is_read_in_any_form(reply, action):
    assert READER.read(reply, LEGAL) == action


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (" \n", "empty"),
        ("<think>move 1", "empty"),
        ("ACTION:", "names no action"),
        ("I like this game.", "names no action"),
        ("ACTION: move 2", '"move 2" is not legal'),
        ("ACTION: move 123", "names no action"),
        ("ACTION: sell RGG", '"sell RGG" is not legal'),
        ("ACTION: gain red and green", '"gain red and green" is not legal'),
        ("ACTION: 0", "from 1 to 7"),
        ("8", "from 1 to 7"),
        ("9" * 5000, "names no action"),
        ("<thinking>\nACTION: move 1", "empty"),
        ("<thought>\nACTION: move 1\n</thought>I take the other.", "names no action"),
        ("<|channel|>analysis\nACTION: move 1\n<|channel|>final ACTION: pass", "not clear"),
        ("ACTION: move 12\nRejected:\nACTION: move 1", "not clear"),
        ("ACTION: move 12\nACTION: no, the other", "names no action"),
        ("ACTION: move 1. No, ACTION: move 12", "not clear"),
        ("ACTION: 1. move 12", "not clear"),
        ("ACTION: move 1 or move 12", "names no action"),
        ("1. move 1: near\n2. move 12: far", "names no action"),
        ("I won't pass.", "names no action"),
        ("move 1: too slow", "names no action"),
        ("move 1 is too slow, so I take the other.", "names no action"),
        ("Too slow:\n- move 1", "names no action"),
    ],
    ids=lambda text: text[:30],
)
def test_a_doubtful_reply_is_refused_with_the_reason(reply, reason):
    with pytest.raises(UnreadableError, match=reason):
        READER.read(reply, LEGAL)


def test_no_two_actions_read_alike():
    names = [GAME.action_name(action) for action in range(GAME.action_count)]
    assert [READER.read(f"Action: {name.upper()}", names) for name in names] == names
