"""Games under the camera: the two demos, and more of what the referee says."""

from functools import partial

import numpy as np

from companion.core.doubts import explain
from companion.core.verdicts import BY_TOUCH, Status, Verdict
from companion.hazzard.names import piece_name
from companion.hazzard.setup import POLICE
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.row import moved
from companion.registry import DEMOS
from tests.support.screen.playing import NAMES, ORDER, begin, hazzard, herceg
from tests.support.screen.scenes.guesses import guess
from vision.readings import Card, Cause, Doubt, Line, Pawn, PawnsReading, RowReading
from vision.tracking.tracker import Frame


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


def tour_referee(start):
    """What the demos do not bring up. The readings are made up, and the referee is the real one."""
    with start() as screen:
        begin(screen, herceg("easers", players=NAMES))
        look(screen, RowReading(_line(DEFAULT_ROW), _line(["red-1"])))
        yield "which-whim", screen
        begin(screen, herceg(players=NAMES))
        look(screen, RowReading(Line(whole=False), Line(), doubts=(Doubt(Cause.GLARE, "row", 4),)))
        yield "cannot-see", screen
        begin(screen, herceg(players=NAMES), "play red-1", "play blue-2")
        screen.tap("undo")
        look(screen, RowReading(_line(moved(DEFAULT_ROW, 8, 3)), _line(["red-1"])))
        yield "guiding", screen
        begin(screen, hazzard(), *ORDER)
        for red in "s4", "s6":
            look(
                screen,
                PawnsReading({piece: Pawn(at) for piece, at in (screen.state.pieces | {"red": red}).items()}),
            )
        yield "which-die", screen


def tour_advice(start):
    """Each reason for which the camera may not see, in the race, where there is least room for it."""
    with start() as screen:
        begin(screen, hazzard(), *ORDER)
        screen.read_steps()
        for cause in Cause:
            yield cause.name.lower(), blinded(screen, Doubt(cause, POLICE))
        screen.page.shows_camera = True
        yield "pinned", blinded(screen, Doubt(Cause.SHEEN, POLICE))
        begin(screen, herceg("short"))
        guess(screen, "play red-turn")
        yield "with-a-guess", blinded(screen, Doubt(Cause.SHEEN, "programme", 7))
        screen.tap("guess-right")
        yield "no-remedy", blinded(screen, Doubt(Cause.CLOSE_CALL, "programme", 7))


def blinded(screen, doubt):
    text = explain(doubt, {POLICE: piece_name(POLICE)})
    screen.device.session._show(Verdict(Status.CANNOT_SEE, text, repair=BY_TOUCH))
    screen.frame()
    assert screen.find("remedy").to_act_on
    return screen


def look(screen, reading):
    """For long enough that the referee speaks up."""
    session = screen.device.session
    now = session._clock()
    screen.device.frame = Frame(np.zeros((9, 16, 3), np.uint8), now, still=True, reading=reading)
    for tick in range(100):
        session._clock = partial(float, now + tick / 5)
        session.see(reading)
    screen.frame()
    assert screen.has("mood")


def _line(labels):
    return Line(tuple(map(Card, labels)))
