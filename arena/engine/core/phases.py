"""Where a turn stands between its actions. Each phase up to FINISH is a free moment."""

from typing import Final

from mypy_extensions import i64

from arena.engine.core.steps import flag

MOVE: Final = 0
ASSISTANT: Final = 1
FEE: Final = 2
ACT: Final = 3
MEET: Final = 4
FINISH: Final = 5  # in place of MEET, in a turn that has no encounters
END: Final = 6
OVER: Final = 7
NAMES: Final = ["move", "assistant", "fee", "act", "meet", "finish", "end", "over"]

# Who takes the action at `State.site`.
FIGURE: Final = 0
FAMILY: Final = 1
NOBODY: Final = 2
ACTORS: Final = ["figure", "family", "nobody"]

# With no assistant step to end it, phase 1 lasts until the player pays, acts or meets someone.
PHASE_ONE: Final[i64] = flag("phase one")
COMPANION_TURN: Final[i64] = flag("companion turn")
UNAIDED: Final[i64] = flag("unaided")  # cards and Mosque tiles tied to a Place are barred
DOUBLE_MOVE: Final[i64] = flag("double move")  # the one flag that lasts into an extra turn
