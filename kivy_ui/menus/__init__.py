"""The screens outside a game: home, new game, past games and settings."""
