"""Live games: an edition's table, filmed five times a second in a room, with hands that move the pieces.

    game = LiveHerceg(HercegEdition(3), number=1).play(moves=12)    # or LiveHazzard
    for at, picture in game.frames(): ...
    film(game, follower := Follower(game, kit))                     # see `following`

Each table is rendered once. A frame is a composite: patches of those pictures, hands, and the room's light.
`python -m tests.support.live herceg 3 FOLDER` writes a game as a recording.
"""
