"""What one seat was sent in a stored game, rebuilt by playing the game again."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import Any

from arena.engine import RULES_VERSION, Game
from arena.engine.revisions import PLAYABLE
from arena.errors import BadInputError
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import PROTOCOL, Hello, Request, encode
from arena.protocol.records import GameRecord


def seat_messages(
    block_seed: str,
    record: GameRecord,
    seat: int,
    clock: Clock = Clock(),  # noqa: B008 (frozen)
    options: Mapping[str, Any] = {},
) -> list[bytes]:
    """The lines from `hello` to `end`, or to the seat's fault."""
    if record.rules not in PLAYABLE:
        raise BadInputError(
            f"This game was played under rules version {record.rules}, and the engine has "
            f"{RULES_VERSION}, so its messages cannot be rebuilt."
        )
    if not 0 <= seat < len(record.seats):
        raise BadInputError(
            f"This game has seats 0 to {len(record.seats) - 1}, and no seat {seat}."
        )
    banks: Sequence[int] = ()
    if told := next((each for each in record.clocks if each.seat == seat), None):
        clock, banks = Clock(told.move_ms, told.bank_ms, kind=told.kind), told.banks_ms
    session = GameSession(Game(**record.settings, rules=record.rules), block_seed, clock)
    fault = next((fault for fault in record.faults if fault.seat == seat), None)
    messages: list[Request] = [Hello(PROTOCOL, dict(options))]
    if fault is None or (fault.kind != "startup" and record.seats[seat].decisions):
        messages.append(session.start(seat))
        messages += _requests(session, record, seat, chain(banks, repeat(clock.bank_ms)))
    if fault is None or fault.at == len(record.actions):  # one for fallbacks comes at the end
        messages.append(session.end(seat, [result.rank for result in record.seats]))
    return [encode(message) for message in messages]


def _requests(
    session: GameSession, record: GameRecord, seat: int, banks: Iterator[int]
) -> list[Request]:
    requests: list[Request] = []
    while (mover := session.advance()) is not None:
        if mover == seat and len(requests) < record.seats[seat].decisions:
            requests.append(session.act(seat, next(banks)))
        try:
            _, _, action = record.actions[len(session.actions)]
            session.play(session.legal().index(action))
        except (IndexError, ValueError):
            raise BadInputError(
                "This game's stored actions do not fit the rules. Check with `arena verify`."
            ) from None
    return requests
