"""The bundled bots and the starters."""
