"""Every seed in a league derives from the one above it by a keyed hash, so none reveals another."""

import hmac
import secrets

JSON_SAFE_BITS = 53
SEED_VARIABLE = "ARENA_SEED"  # may hold a league's secret seed, so no bot or build inherits it


def derive(seed: str, *labels: str | int) -> str:
    """A 128-bit seed, in hex, for the purpose that the labels name."""
    message = "/".join(map(str, labels))
    return hmac.digest(seed.encode(), message.encode(), "sha256")[:16].hex()


def drawn_seed() -> int:
    """For a run that prints its seed. A bot could try all the short ones against its own seed."""
    return secrets.randbits(JSON_SAFE_BITS)


def gate_seed(candidate_version: str, baseline_version: str) -> int:
    return int(derive(candidate_version, "gate", baseline_version), 16) % (1 << JSON_SAFE_BITS)


def rating_seed(seed: int, version: str) -> str:
    """Each version has deals of its own, so a replay of one tells the next nothing."""
    return derive(str(seed), "rate", version)


def block_seed(league_seed: str, block: int) -> str:
    return derive(league_seed, "block", block)


def deal_seed(block_seed: str) -> int:
    """What `Game.new_state` gets for every game of the block."""
    return int(derive(block_seed, "deal"), 16)


def bot_seed(block_seed: str, seat: int) -> int:
    """By seat and not by name, so that two identical bots score exactly even in a block."""
    return int(derive(block_seed, "bot", seat), 16) % (1 << JSON_SAFE_BITS)


def substitute_seed(block_seed: str, seat: int) -> int:
    """For the random player that finishes a seat after a fault."""
    return int(derive(block_seed, "substitute", seat), 16)
