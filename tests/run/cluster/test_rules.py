import shutil

import pytest
from in_process import invoke
from public_surface import RELEASE
from release_runs import with_todays_bundled_bots

from arena.store import Store

STORED = RELEASE / "stored"
UNDECIDED = 4


@pytest.mark.slow
def test_a_gate_of_the_first_release_continues_under_its_own_rules(cluster, tmp_path):
    folder = with_todays_bundled_bots(shutil.copytree(STORED / "gate", tmp_path / "gate"))
    flags = ["--config", STORED / "gate.toml", "--max-blocks", 4, "--cluster", cluster.address]
    invoke("gate", "greedy", "random", "--out", folder, *flags, exit_code=UNDECIDED)
    with Store.open(folder) as store:
        assert store.game(store.game_count - 1).worker.startswith(("one", "two"))
        assert {result.rules for result in store.results()} == {"1-67ee63"}
