"""The bot protocol: one JSON object per line. docs/protocol.md describes it for bot authors."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from arena.engine.views import Event, Settings, View
from arena.protocol.jobs import ClockKind

PROTOCOL = 1
MAX_LINE_BYTES = 2**20
PLUGIN_GROUP = "arena.bots"

MAX_NOTE = 2_000  # characters
MAX_NOTES_IN_A_GAME = 100_000  # characters, for each seat
MAX_COUNTERS = 16
MAX_COUNTER_NAME = 32
MAX_COUNT = 2**53
MAX_MODEL_NAME = 200

RequestId = Annotated[int, Meta(ge=1)]


class Hello(Struct, tag="hello"):
    """The first message to a process. It answers with `ready`."""

    protocol: int
    options: dict[str, Any]


class Start(Struct, tag="start"):
    """A game begins. It takes no answer."""

    seat: int
    seed: int
    clock: ClockKind
    game: Settings
    rules: str


class Act(Struct, tag="act"):
    """A decision to make. The answer repeats `id` and names one of `legal`."""

    id: RequestId
    view: View
    events: list[Event]
    legal: list[str]
    move_ms: int
    bank_ms: int


class End(Struct, tag="end"):
    """The game is over. It takes no answer."""

    ranks: list[int]
    events: list[Event]


class Value(Struct, tag="value"):
    """A question to a judge. The answer repeats `id` and gives `chances`."""

    id: RequestId
    view: View
    actions: list[str]
    careful: bool = False


class Ready(Struct, omit_defaults=True):
    """A bot's answer to `hello`."""

    type: Literal["ready"]  # not a tag, which the decoder would let a bot leave out
    judge: Any = False


class Reply(Struct, omit_defaults=True):
    """A bot's answer to `act`."""

    id: RequestId
    action: str
    note: Any = None
    counters: Any = None
    model: Any = None


class Chances(Struct):
    """A judge's answer to `value`."""

    id: RequestId
    chances: list[float]


class Stop(Struct):
    """A trusted bot's answer to `hello` or `act` when it cannot go on. It ends the run."""

    type: Literal["stop"]
    cause: str


Request = Hello | Start | Act | End | Value

_encode_lines = json.Encoder().encode_lines


def shortened(note: str, limit: int = MAX_NOTE) -> str:
    """Within the limit, and with nothing that UTF-8 cannot hold."""
    if len(note) > limit:
        note = note[: limit - 1] + "\u2026"
    return note.encode(errors="replace").decode()


def encode(message: Request | Ready | Reply | Chances | Stop) -> bytes:
    """The message as one line, with its newline."""
    return _encode_lines((message,))
