import json

import pytest

from arena.process.faults import BotFaultError
from arena.protocol.messages import MAX_COUNTERS, MAX_NOTE, MAX_NOTES_IN_A_GAME
from arena.referee.replies import read_choice
from arena.referee.seat_notes import Notebook


def after(*fields):
    """The notebook after an answer with each of these texts among its fields."""
    notebook = Notebook(0, [])
    for field in fields:
        line = f'{{"id":1,{field},"action":"b"}}\n'.encode()
        assert read_choice(line, 1, ["a", "b"], notebook) == 1
    return notebook


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ('"depth 9\\nçay"', "depth 9\nçay"),
        ("17", "17"),
        ('{"pv": ["a}", 1]}', '{"pv": ["a}", 1]}'),
        ('{"score": NaN}', '{"score": NaN}'),
        ('"half \\ud83d"', "half ?"),
        pytest.param("9" * 5_000, "9" * (MAX_NOTE - 1) + "…", id="a huge number"),
        pytest.param("[" * 400_000 + "]" * 400_000, "[" * (MAX_NOTE - 1) + "…", id="a deep nest"),
        pytest.param(f'"{"x" * 10**6}"', "x" * (MAX_NOTE - 1) + "…", id="a long text"),
    ],
)
def test_a_note_of_any_type_or_length_is_kept(written, kept):
    assert [note.text for note in after(f'"note": {written}').notes] == [kept]


def test_the_last_model_that_is_named_is_kept():
    assert after('"model":"a"', '"model":"b"', '"model":{"c":1}', '"note":"d"').model == "b"
    assert len(after(f'"model":"{"x" * 999}"').model) == 200


def test_an_empty_note_is_none():
    assert after('"note":null', '"note":""').notes == []


@pytest.mark.parametrize("field", ['"note":"a","other":NaN', '"note":[1', '"other":{"note":NaN}'])
def test_a_note_excuses_nothing_else(field):
    with pytest.raises(BotFaultError):
        after(field)


def test_a_games_notes_stop_at_their_limit():
    notes = after(*[f'"note":"{"x" * 1_500}"'] * 100).notes
    assert sum(len(note.text) for note in notes) == MAX_NOTES_IN_A_GAME
    assert notes[-1].text.endswith("…")


def test_counters_add_up_and_what_is_no_count_is_ignored():
    odd = '"counters":{"tokens":5,"a":-1,"b":true,"c":NaN,"d":"1","<e>":1}'
    assert after('"counters":{"tokens":7}', odd, '"counters":[1]').counters == {"tokens": 12}
    many = json.dumps({f"c{number}": 1 for number in range(99)})
    assert len(after(f'"counters":{many}').counters) == MAX_COUNTERS
