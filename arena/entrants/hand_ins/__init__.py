"""Folders and archives as people hand them in."""
