"""Confinement with bubblewrap: what a bot sees, and what it may do and use."""
