import fake_executor
import pytest
from msgspec.structs import replace

from arena.rating.scales import SCALES


@pytest.fixture
def dice(monkeypatch):
    """Ranks are drawn: an anchor's by its published rating, another's by its option `elo`."""
    rolled = fake_executor.rolled

    def with_anchors(job):
        anchors = SCALES[f"base-{job.game['players']}p-v1"].anchors
        bots = [
            replace(b, options={"elo": anchors[b.anchor].elo}) if b.anchor else b for b in job.bots
        ]
        return rolled(replace(job, bots=tuple(bots)))

    monkeypatch.setattr(fake_executor, "rolled", with_anchors)
    fake_executor.use_fake_executor(monkeypatch)
