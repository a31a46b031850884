"""Reading and writing files: saved games, records and recordings."""
