"""Everything between the vision code and the screen: games, session, storage, kits and command line."""
