"""Refusing two entries that ask one endpoint for two language models, and get the same."""

from collections.abc import Iterable

from arena.errors import BadInputError
from arena.escaping import plain
from arena.protocol.jobs import BotSpec
from arena.protocol.records import BlockRecord
from arena.store import Store


class TwinGuard:
    """Some servers, such as llama.cpp's, answer to any name with the one model that they hold."""

    def __init__(self, bots: Iterable[BotSpec], store: Store | None) -> None:
        # Only the organiser grants that right, so no stranger's claim can stop a run.
        models = (bot for bot in bots if bot.rights.may_be_paid and "base_url" in bot.options)
        self._bots = {(bot.name, bot.version): bot for bot in models}
        self._served: dict[tuple[str, str], BotSpec] = {}  # by endpoint and model
        if store is not None and len(self._bots) > 1:
            for seat in (seat for game in store.stored_results() for seat in game.seats):
                entrant = store.entrants[seat.entrant]
                self._note(entrant.name, entrant.version, seat.model)

    def inspect(self, block: BlockRecord) -> None:
        for seat in (seat for game in block.games for seat in game.seats):
            self._note(seat.bot, seat.version, seat.model)

    def _note(self, name: str, version: str, model: str) -> None:
        if not model or (bot := self._bots.get((name, version))) is None:
            return
        url = str(bot.options["base_url"]).rstrip("/")
        first = self._served.setdefault((url, model), bot)
        if first.options.get("model") != bot.options.get("model"):
            raise BadInputError(
                f'"{first.name}" and "{bot.name}" ask for two models, but {url} answers both with '
                f'"{plain(model)}". Serve each model at its own base_url. To enter one model '
                'twice, give both entries the same "model".'
            )
