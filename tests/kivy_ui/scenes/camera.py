"""The two demos, which go through the real reader and referee."""

from companion.demo import DEMOS
from companion.refereeing import Status


def judged(screen, status):
    return lambda: (verdict := screen.device.view.verdict) and verdict.status is status and screen.page.kit


def tour_demos(start):
    for demo in DEMOS:
        with start(demo=demo, looks_a_second=200) as screen:
            screen.until(judged(screen, Status.FINE))
            with screen.held_still():
                yield f"{demo}-fine", screen
            screen.until(judged(screen, Status.MISTAKE))
            with screen.held_still():
                screen.wait(5)
                yield f"{demo}-mistake", screen
                screen.tap("camera-view")
                yield f"{demo}-sees", screen
                screen.tap("pin", "back")
                yield f"{demo}-mistake-alone", screen
