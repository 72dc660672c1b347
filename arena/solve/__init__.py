"""Asking bots the positions of an exported file, and having a judge score their answers."""
