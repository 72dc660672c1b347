"""A confined bot that runs as another user must be able to read its files, whatever their modes."""

from msgspec.structs import replace

from arena.entrants.work_folders import scratch_folder
from arena.process.sandbox import bubblewrap, other_user
from arena.protocol.jobs import BotSpec, Limits


def readable(bot: BotSpec, limits: Limits, is_a_copy: bool) -> BotSpec:
    """The modes in a user's own folder are never changed, so such a bot may get a copy of it."""
    if not (bot.dir and bot.rights.confined_by(limits) and bubblewrap.changes_user()):
        return bot
    if is_a_copy:
        other_user.let_read(bot.dir)
    elif not other_user.can_read(bot.dir):
        other_user.readable_copy(bot.dir, copy := scratch_folder() / "bot")
        return replace(bot, dir=str(copy), command=tuple(bubblewrap.relocate(bot.command, bot.dir)))
    return bot


def share_packages(limits: Limits) -> None:
    if limits.packages and limits.sandbox and bubblewrap.changes_user():
        other_user.let_read(limits.packages.folder)
