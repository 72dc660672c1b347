"""The bundled bots. Each is an ordinary plugin, built on the public SDK and engine."""
