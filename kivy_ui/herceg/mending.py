"""Mending a card that was read wrongly, in the programme and in the kit.

The kit's screens need OpenCV, so each is imported only when it is opened.
"""

from functools import partial

from companion.core.phrases import say
from companion.core.verdicts import Guess
from companion.device.device import Device
from companion.herceg.cards import COLOURS
from companion.session.session import Session
from companion.session.view import Renamed
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.pickers import ProgrammeCardSheet
from kivy_ui.shell import running_app
from kivy_ui.widgets import Action, Look
from vision.readings import Cause, RowReading


def offer_renaming(session: Session, faces: CardPainter, place: int) -> None:
    """Ask what the card at this place in the programme really is."""
    mend = partial(_replace_card, session, _action_that_laid(session, place))
    if place in unseen_places(session):
        running_app().open(ProgrammeCardSheet(faces, COLOURS[0], mend))
    else:
        from kivy_ui.herceg.guide.correcting import correct_card

        correct_card(session.journal.state.programme[place], mend)


def offer_to_mend_kit(renamed: Renamed) -> None:
    from kivy_ui.herceg.guide.correcting import confirm_renaming

    confirm_renaming(renamed.old, renamed.new)


def unseen_places(session: Session) -> set[int]:
    """The places in the programme whose cards the camera missed. The game holds stand-ins for them."""
    moves = session.journal.moves
    guessed = (moves[number] for guess in session.view.guesses for number in guess.span)
    return {
        len(move.state.programme) - 1
        for move in guessed
        if move.action.startswith("play") and move.state.round == session.journal.state.round
    }


def guessed_card_offer(session: Session, faces: CardPainter, guess: Guess) -> list[Action]:
    """The card picker, if the guess was about a card that was laid unseen."""
    laid = [number for number in guess.span if session.journal.moves[number].action.startswith("play")]

    def pick() -> None:
        running_app().open(ProgrammeCardSheet(faces, COLOURS[0], partial(_replace_card, session, laid[0])))

    return [Action(say("Another card…"), pick, "cards", "other-card")] if laid else []


def teaching_offer(device: Device) -> list[Action]:
    """A button to teach a card, if the camera sees one that the kit lacks."""

    def teach() -> None:
        from kivy_ui.herceg.guide.new_card import TeachCardPage

        running_app().open(TeachCardPage())

    reading = device.frame and device.frame.reading
    doubts = reading.doubts if isinstance(reading, RowReading) and not device.demo else ()
    untaught = any(doubt.cause is Cause.UNTAUGHT for doubt in doubts)
    return [Action(say("Teach me this card"), teach, name="teach", look=Look.MAIN)] if untaught else []


def _action_that_laid(session: Session, place: int) -> int:
    """The number, counting from 1, of the action that filled this place in the programme."""
    moves = session.journal.moves
    return next(n for n in reversed(range(1, len(moves))) if len(moves[n - 1].state.programme) == place)


def _replace_card(session: Session, number: int, card: str) -> None:
    session.amend(range(number, number + 1), [f"play {card}"])
