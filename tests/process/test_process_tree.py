"""The memory cap, over a bot and all its children."""

import pytest
from msgspec.structs import replace
from scripted_games import FREE, blamed, play_game

from arena.process import linux, tree

pytestmark = pytest.mark.slow

CAP = 60 * 2**20
HOARD = "(b'x' * ({} << 20), hang())"


@pytest.mark.parametrize(
    "greed",
    [
        HOARD.format(90),
        f"for _ in range(3): detach(lambda: {HOARD.format(25)})\nhang()",
        "import mmap; shared = mmap.mmap(-1, 90 << 20)\n"
        "for _ in range(90): shared.write(b'x' * 2**20)\nhang()",
    ],
    ids=["itself", "spread over children", "shared mapping"],
)
def test_a_bot_over_its_cap_is_the_only_one_blamed(scripted, limits, greed):
    game = play_game(scripted(), scripted(act=greed), limits=replace(limits, memory_bytes=CAP))
    assert blamed(game) == [(1, "memory")]
    assert "cap of 60 MB" in game.faults[0].detail


def test_shared_pages_count_once_and_untouched_ones_not_at_all(scripted):
    frugal = scripted(
        load="import mmap; reserved = mmap.mmap(-1, 2**30); book = b'x' * (25 << 20)\n"
        "for _ in range(4): os.fork() or hang()",
        act="nth(1) and time.sleep(0.1); answer()",
    )
    assert not play_game(frugal, scripted(), limits=replace(FREE, memory_bytes=CAP)).faults


def test_the_cap_holds_on_a_system_without_proc(scripted, monkeypatch):
    monkeypatch.setattr(linux, "HAS_PROC", False)
    monkeypatch.setattr(linux, "own_memory", lambda pid: None)
    monkeypatch.setattr(tree, "_cpu_seconds", tree._cpu_seconds_portably)
    greedy = scripted(act=f"os.fork() or {HOARD.format(90)}; hang()")
    game = play_game(scripted(), greedy, limits=replace(FREE, memory_bytes=CAP))
    assert blamed(game) == [(1, "memory")]
