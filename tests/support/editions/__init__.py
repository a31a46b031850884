"""Invented editions of both games, drawn from a seed and photographed by a simulated camera.

    edition = HercegEdition(3)                       # or HazzardEdition, from tests.support.editions.hazzard
    edition.lesson()                                 # a few Shots
    edition.case(7)                                  # a random table, in the seventh condition
    edition.shoot(row, programme, cover=Cover("fingertip", ("row", 4)))

`python -m tests.support.editions herceg 3 FOLDER` writes a whole set.
The same seed always gives the same pictures.
"""
