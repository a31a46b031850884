"""One game in play: the session that owns it, its journal and its view."""
