"""Whose turn it is, which round, and the whims in force."""

from functools import partial

from companion.core.phrases import say
from companion.herceg import State
from companion.herceg.names import whim_name, whim_reminder
from companion.herceg.state import LAST_ROUND
from kivy_ui.herceg.pickers import whim_icon
from kivy_ui.toolkit import Box, Drawn, Figure, Icon, Prose, Row, Sketch, Space, Text, Words, paint
from kivy_ui.toolkit.theme import PLUM, SAND, SMALL, TITLE, WHITE, faded


def headline(state: State) -> Words:
    match state.expects:
        case "play":
            return state.player
        case "resolve":
            return say("Off they run!")
        case None:
            return say("You won!") if state.result == "won" else say("Not this time")
    return say("Round {number}", number=state.round)


def heading(state: State) -> Drawn:
    return Row(
        Space(width=4),
        Figure({"won": "trophy", "lost": "prince", None: "crown"}[state.result], width=40),
        Text(headline(state), TITLE + 4, bold=True, name="turn"),
        Sketch(partial(_paint_rounds, state.round), width=140, name=f"round-{state.round}"),
        Space(width=2),
        fill=WHITE,
        gap=6,
    )


def whim_tag(whim: str) -> Drawn:
    words = Prose(Text(whim_name(whim), SMALL, bold=True), Text(whim_reminder(whim), 14), gap=0)
    return Row(
        Space(width=1),
        Icon(whim_icon(whim), 26, PLUM),
        words,
        Space(width=3),
        fill=faded(WHITE, 0.92),
        gap=5,
        name=whim,
    )


def _paint_rounds(current: int, box: Box) -> None:
    for number in range(1, LAST_ROUND + 1):
        centre, now = box.at((number - 0.5) / LAST_ROUND, 0.5), number == current
        paint.disc(centre, 19 if now else 13, PLUM if now else SAND)
        if number < current:
            paint.icon("check", Box.around(centre, 16), PLUM)
        else:
            paint.words(str(number), Box.around(centre, 36), 24 if now else 15, WHITE if now else PLUM)
