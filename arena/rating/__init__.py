"""Numbers from results: ratings game by game and from all games at once, and a sequential test."""
