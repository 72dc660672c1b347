import pytest

from arena.errors import BadInputError
from arena.protocol.jobs import BotSpec, Rights
from arena.protocol.records import BlockRecord, GameRecord, SeatResult
from arena.run.twins import TwinGuard

URL = "http://127.0.0.1:8080/v1"


def entry(name, url=URL, model=None, waits=True):
    options = {"base_url": url, "model": model or name}
    return BotSpec(name, "v1", options=options, rights=Rights(waits=waits))


def play(guard, name, served):
    seat = SeatResult(name, "v1", 1, 0, 0, 0, 0, {}, 1, 0, 0, model=served)
    guard.inspect(BlockRecord(0, "", (GameRecord((seat,), {}, "", 1, False, (), (), ""),)))


def test_twins_are_found_though_they_never_meet():
    guard = TwinGuard([entry("a"), entry("b")], None)
    play(guard, "a", "one")
    with pytest.raises(BadInputError, match='"a" and "b" ask for two models'):
        play(guard, "b", "one")


@pytest.mark.parametrize(
    ("second", "served"),
    [
        (entry("b"), "two"),
        (entry("b", url="http://127.0.0.1:8081/v1"), "one"),
        (entry("b", model="a"), "one"),
        (entry("b", waits=False), "one"),
    ],
    ids=["another model", "another endpoint", "on purpose", "a stranger's claim"],
)
def test_these_are_no_twins(second, served):
    guard = TwinGuard([entry("a"), second, entry("c")], None)
    play(guard, "a", "one")
    play(guard, "b", served)
    with pytest.raises(BadInputError, match='"a" and "c"'):
        play(guard, "c", "one")
