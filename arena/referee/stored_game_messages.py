"""What the seats were sent in a stored game, rebuilt by playing the game again."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from arena.engine import RULES_VERSION, Game
from arena.engine.revisions import PLAYABLE
from arena.errors import BadInputError
from arena.protocol.game_session import GameSession
from arena.protocol.jobs import Clock
from arena.protocol.messages import PROTOCOL, Act, Hello, Start, encode
from arena.protocol.records import GameRecord, SeatClock


class Rerun:
    """It raises BadInputError for a game that the engine does not play as it is stored."""

    def __init__(self, block_seed: str, record: GameRecord, clock: Clock) -> None:
        if record.rules not in PLAYABLE:
            raise BadInputError(
                f"This game was played under rules version {record.rules}, and the engine has "
                f"{RULES_VERSION}, so its messages cannot be rebuilt."
            )
        self.session = GameSession(Game(**record.settings, rules=record.rules), block_seed, clock)
        self.record = record
        self._clocks = {
            seat: SeatClock(seat, clock.kind, clock.move_ms, clock.bank_ms, ())
            for seat in range(len(record.seats))
        } | {told.seat: told for told in record.clocks}

    def decisions(self) -> Iterator[tuple[int, str]]:
        """Stops before each real choice, a substitute's too, to tell its seat and its action."""
        session, actions = self.session, self.record.actions
        while (seat := session.advance()) is not None:
            try:
                _, _, action = actions[len(session.actions)]
                choice = session.legal().index(action)
            except (IndexError, ValueError):
                raise _misfit() from None
            yield seat, action
            session.play(choice)
        if session.state.digest() != self.record.digest:
            raise _misfit()

    def start(self, seat: int) -> Start:
        return replace(self.session.start(seat), clock=self._clocks[seat].kind)

    def request(self, seat: int) -> Act:
        """Call it at each of the seat's decisions, and encode it at once."""
        told, earlier = self._clocks[seat], self.session.requests[seat]
        bank_ms = told.banks_ms[earlier] if earlier < len(told.banks_ms) else told.bank_ms
        act = self.session.act_to_send(seat, bank_ms)
        act.move_ms = told.move_ms
        return act


def seat_messages(
    block_seed: str,
    record: GameRecord,
    seat: int,
    clock: Clock = Clock(),  # noqa: B008 (frozen)
    options: Mapping[str, Any] = {},
) -> list[bytes]:
    """The lines from `hello` to `end`, or to the seat's fault."""
    rerun = Rerun(block_seed, record, clock)
    if not 0 <= seat < len(record.seats):
        raise BadInputError(
            f"This game has seats 0 to {len(record.seats) - 1}, and no seat {seat}."
        )
    session, asked = rerun.session, record.seats[seat].decisions
    fault = next((fault for fault in record.faults if fault.seat == seat), None)
    lines = [encode(Hello(PROTOCOL, dict(options)))]
    if fault is None or (fault.kind != "startup" and asked):
        lines.append(encode(rerun.start(seat)))
        for mover, _ in rerun.decisions():
            if mover == seat and session.requests[seat] < asked:
                lines.append(encode(rerun.request(seat)))
    if fault is None or fault.at == len(record.actions):  # one for fallbacks comes at the end
        lines.append(encode(session.end(seat, [result.rank for result in record.seats])))
    return lines


def _misfit() -> BadInputError:
    return BadInputError(
        "This game's stored actions do not fit the rules. Check with `arena verify`."
    )
