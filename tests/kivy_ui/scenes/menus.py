"""Home, and the pages that it leads to."""


def tour_home(start):
    with start() as screen:
        yield "first", screen
