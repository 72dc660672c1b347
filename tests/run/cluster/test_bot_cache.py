import pytest
from bot_folders import bot_folder

from arena.entrants.entries import entry_from_argument
from arena.entrants.preparation import identify
from arena.errors import BrokenBotError
from arena.protocol.jobs import Clock, Limits
from arena.run.cluster.bot_bundle import Manifest, pack, wrap
from arena.run.cluster.bot_cache import BotCache


def test_a_worker_needs_the_same_file_that_an_option_names(tmp_path):
    (weights := tmp_path / "net.bin").write_text("the coordinator's")
    entry = entry_from_argument(str(bot_folder(tmp_path / "mybot", weights=str(weights))))
    (bot,) = identify([entry], tmp_path, ()).ready
    pack(bot, archive := tmp_path / "code.tar.gz")
    cache, bundle = BotCache(tmp_path / "worker"), wrap(bot)
    manifest = Manifest("run", [bundle], Clock(), Limits())
    cache.receive("run", bot.spec.version, archive.read_bytes())
    cache.install(bundle, manifest)
    weights.write_text("the worker's")
    with pytest.raises(BrokenBotError, match="option weights"):
        cache.install(bundle, manifest)
