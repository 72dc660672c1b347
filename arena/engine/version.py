"""Which rules these are, and which build runs them."""

import sys
from hashlib import sha256

from arena.engine import stand_ins
from arena.engine.core.state import State

# Raise this with any change that makes a seed and its actions give another game.
RULES_REVISION = 1

RULES_VERSION = f"{RULES_REVISION}-{sha256(repr(stand_ins.ALL).encode()).hexdigest()[:6]}"
COMPILED = not str(sys.modules[State.__module__].__file__).endswith(".py")
