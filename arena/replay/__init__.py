"""Stored games in a terminal: their list, and one game turn by turn."""
