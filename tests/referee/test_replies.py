import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.process.faults import BotFaultError
from arena.protocol.messages import Value
from arena.referee.replies import read_chances, read_choice, read_ready

LEGAL = ["move 2", "move 3"]
GOOD = b'{"id":1,"action":"move 3"}'


@pytest.mark.parametrize(
    "line",
    [
        GOOD + b"\n",
        GOOD + b"\r\n",
        b"\xef\xbb\xbf" + GOOD + b"\n",
        b' { "action" : "move\\u00203", "id" : 1 } \n',
        '{"id":1,"action":"move 3","type":"move","why":{"şans":[1e999]}}\n'.encode(),
    ],
)
def test_answers_that_are_accepted(line):
    assert read_choice(line, 1, LEGAL) == 1


@pytest.mark.parametrize(
    "line",
    [
        pytest.param(b"move 3", id="not JSON"),
        pytest.param(b'{"id":1,"action":"move 3","note":"\xff"}', id="not UTF-8"),
        pytest.param(b'{"id":1,"action":"\\ud800"}', id="half a character"),
        pytest.param(b'{"x":' + b"[" * 100_000 + b"]" * 100_000 + b"}", id="deep nesting"),
        pytest.param(b'{"id":' + b"9" * 100_000 + b',"action":"move 3"}', id="huge number"),
        pytest.param(b'["move 3"]', id="an array"),
        pytest.param(b"null", id="null"),
        pytest.param(b'{"id":true,"action":"move 3"}', id="true for 1"),
        pytest.param(b'{"id":"1","action":"move 3"}', id="id in quotes"),
        pytest.param(b'{"id":1,"action":1}', id="an index for a name"),
        pytest.param(b'{"action":"move 3"}', id="no id"),
        pytest.param(b'{"id":2,"action":"move 3"}', id="another id"),
        pytest.param(b'{"type":"ready"}', id="another answer"),
        pytest.param(GOOD + GOOD, id="two on a line"),
    ],
)
def test_answers_that_break_the_protocol(line):
    with pytest.raises(BotFaultError) as caught:
        read_choice(line + b"\n", 1, LEGAL)
    assert caught.value.kind == "protocol"
    assert len(caught.value.detail) < 600


def test_an_action_that_is_not_legal_is_quoted_without_its_escape_codes():
    with pytest.raises(BotFaultError) as caught:
        read_choice(b'{"id":1,"action":"\\u001b[2Jmove 9"}\n', 1, LEGAL)
    assert caught.value.kind == "illegal"
    assert "'\\x1b[2Jmove 9'" in caught.value.detail


@pytest.mark.parametrize("line", [b"{}", b'{"type":"hello"}', b"ready", GOOD])
def test_only_ready_answers_hello(line):
    with pytest.raises(BotFaultError, match="instead of"):
        read_ready(line)


@pytest.mark.parametrize("field", [b"true", b"false", b'"true"', b"1e999", b"[true]"])
def test_only_true_offers_to_judge_and_no_other_value_is_a_fault(field):
    assert read_ready(b'{"type":"ready", "judge": %b }' % field) == (field == b"true")


@pytest.mark.parametrize(
    ("actions", "answer", "flaw"),
    [
        ([], '1,"chances":[1]', "there must be 2 chances, one for each seat"),
        (["a", "b", "c"], '1,"chances":[1,0]', "there must be 3 chances, one for each action"),
        ([], '1,"chances":[0.9,0.9]', "must add up to 1"),
        (LEGAL, '1,"chances":[52,48]', "from 0 to 1"),
        (LEGAL, '1,"chances":[-0.5,1]', "from 0 to 1"),
        (LEGAL, '1,"chances":[null,1]', "instead of an id and a list of chances"),
        (LEGAL, '1,"chances":[1e999,1]', "instead of an id and a list of chances"),
        (LEGAL, '2,"chances":[0,1]', "to request 1"),
    ],
)
def test_a_judges_answer_is_checked(actions, answer, flaw):
    with pytest.raises(BotFaultError, match=flaw):
        read_chances(f'{{"id":{answer}}}'.encode(), Value(1, {"players": [{}, {}]}, actions))


def test_a_judges_rounding_is_forgiven():
    request = Value(1, {"players": [{}, {}]}, [])
    assert read_chances(b'{"id":1,"chances":[1.0000001,-1e-9]}', request) == [1, 0]


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 2)
    | st.floats()
    | st.sampled_from(LEGAL)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
near_misses = st.fixed_dictionaries(
    {},
    optional={
        "id": st.just(1) | json_values,
        "action": st.sampled_from(LEGAL) | json_values,
        "extra": json_values,
    },
)
damaged = st.builds(
    lambda at, cut, patch: GOOD[:at] + patch + GOOD[at + cut :],
    st.integers(0, len(GOOD)),
    st.integers(0, 2),
    st.binary(max_size=3),
)
lines = st.binary() | damaged | (json_values | near_misses).map(lambda x: json.dumps(x).encode())


@pytest.mark.slow
@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(lines)
def test_any_line_gives_the_action_that_it_names_or_a_clean_fault(line):
    try:
        outcome = read_choice(line, 1, LEGAL)
    except BotFaultError as fault:
        outcome = fault
    if isinstance(outcome, BotFaultError):
        assert outcome.kind in ("protocol", "illegal")
        assert outcome.detail.isprintable()
    else:
        reply = json.loads(line)
        assert (reply["id"], reply["action"]) == (1, LEGAL[outcome])
