"""Mocha & Baksheesh."""
