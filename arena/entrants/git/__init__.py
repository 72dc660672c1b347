"""Bots at a git revision."""
