"""Numbers from results: ratings game by game, a fit of all games at once, a sequential test."""
