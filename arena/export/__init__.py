"""Stored games as decisions: what a seat was sent, what it did, and how the game ended."""
