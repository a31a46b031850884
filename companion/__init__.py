"""The session, the games, saved games, kits, wording and the command line."""
