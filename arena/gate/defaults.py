"""The gate's defaults. `arena --help` imports this, so it imports nothing heavy."""

from typing import Final, Literal

Expectation = Literal["no-worse", "better"]

EXPECT: Final = "no-worse"
MARGIN = 35.0  # Elo
ERROR_RATE = 0.05  # of a false pass, and of a false fail
MAX_BLOCKS = 2000
MAX_VOID = 0.5  # as a share of the blocks
PLAYERS = 2
