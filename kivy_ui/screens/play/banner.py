"""The banner: the one next thing to do, or what the referee has to say, with its buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from companion.core.phrases import Phrase, say_as, sentences
from companion.core.verdicts import Status, Verdict
from kivy_ui.toolkit import Box, Drawn, Grid, Placing, Prose, Text, lettering, paint
from kivy_ui.toolkit.theme import (
    BLUE,
    BODY,
    GAP,
    GREEN,
    INK,
    ORANGE,
    PLUM,
    RED,
    SAND,
    SMALL,
    SOFT_INK,
    TITLE,
    TOUCH,
    WHITE,
    Colour,
    mix,
)

_PADDING = 8
_NARROW = 600
_MASCOT = 84
_KEY_GAP = 6
_WORDED_KEY = 124


@dataclass(frozen=True, slots=True)
class Mood:
    """An `urgent` one colours the whole banner."""

    word: Phrase
    icon: str
    colour: Colour
    urgent: bool = False


MOODS = {
    Status.FINE: Mood(say_as("banner", "All good"), "check", GREEN),
    Status.WAITING: Mood(say_as("banner", "Waiting"), "hourglass", BLUE),
    Status.CANNOT_SEE: Mood(say_as("banner", "Can't see"), "no-eye", SOFT_INK),
    Status.QUESTION: Mood(say_as("banner", "Tell me"), "ask", PLUM, urgent=True),
    Status.MISTAKE: Mood(say_as("banner", "Oops!"), "alert", RED, urgent=True),
}
CAUTION = Mood(say_as("banner", "Hold on"), "hand", ORANGE, urgent=True)


@dataclass(frozen=True, slots=True)
class Message:
    """Without a camera there is no `mood`, for there is nothing to check."""

    headline: Phrase
    advice: Phrase | None = None
    aside: Phrase | None = None
    mood: Mood | None = None


def message_for(verdict: Verdict | None, prompt: Phrase, asides: Sequence[Phrase]) -> Message:
    aside = sentences(*asides) if asides else None
    if verdict is None:
        return Message(prompt, aside=aside)
    mood = MOODS[verdict.status]
    if verdict.text is None or verdict.text == prompt:
        return Message(prompt, verdict.repair, aside, mood)
    if verdict.status in (Status.FINE, Status.CANNOT_SEE):
        said = sentences(verdict.text, verdict.repair) if verdict.repair else verdict.text
        return Message(prompt, aside=said, mood=mood)
    return Message(verdict.text, verdict.repair, verdict.rule, mood)


class Banner(Drawn):
    """A wide banner has its buttons at the right, and a narrow one underneath."""

    def __init__(self, message: Message, buttons: Sequence[Drawn], **placing: Unpack[Placing]) -> None:
        placing.setdefault("name", "banner")
        super().__init__(**placing)
        self.message, self._buttons = message, buttons
        mood, advice, aside = message.mood, message.advice, message.aside
        accent = mix(mood.colour, INK, 0.25) if mood else INK
        self._words = Prose(
            Text(message.headline, BODY + 1 if advice else TITLE, bold=True, name="headline"),
            Text(advice, BODY, bold=True, colour=accent, name="advice") if advice else None,
            Text(aside, SMALL, colour=SOFT_INK, name="aside") if aside else None,
        )
        self._mood = (
            Text(mood.word, SMALL, bold=True, colour=accent, align="center", name="mood") if mood else None
        )
        self._word_width = lettering.width_of(mood.word, SMALL) + 6 if mood else 0
        self._keys: Grid | None = None
        self.hold(self._words, self._mood)

    def paint(self, box: Box) -> None:
        mood = self.message.mood
        paint.shadow(box, 20)
        paint.rounded(box, mix(WHITE, mood.colour, 0.1) if mood and mood.urgent else WHITE, 20)
        paint.frame(box, mood.colour if mood and mood.urgent else SAND, 20, 3 if mood and mood.urgent else 2)
        corner = self._corner(box)
        if box.width >= _NARROW:
            face = Box.around(corner.at(0.5, 0.6 if mood else 0.5), min(_MASCOT - 8, corner.height * 0.72))
            paint.figure("mascot", face)
            badge = face.at(0.88, 0.8)
        elif mood:
            paint.figure("mascot", Box.around((corner.x + 20, corner.centre[1]), 38))
            badge = corner.x + 58, corner.centre[1]
        if mood:
            paint.disc(badge, 16, WHITE)
            paint.disc(badge, 14, mood.colour)
            paint.icon(mood.icon, Box.around(badge, 19), WHITE)

    def arrange(self, box: Box) -> None:
        inside, corner = box.inset(_PADDING), self._corner(box)
        if box.width >= _NARROW:
            columns, width = self._beside(inside)
            keys = Box(inside.right - width, inside.y, width, inside.height)
            words = Box(corner.right + GAP, inside.y - 3, keys.x - corner.right - 2 * GAP, inside.height + 6)
            word = corner._replace(height=20)
        else:
            columns, height = self._beneath(inside)
            keys = inside._replace(height=height)
            words = Box(inside.x + 4, keys.top + 3, inside.width - 8, corner.y - keys.top - 3)
            word = Box(corner.x + 78, corner.y, min(corner.width - 78, self._word_width), corner.height)
        self._words.place(words)
        if self._mood:
            self._mood.place(word)
        if self._buttons:
            if self._keys is None:
                self._keys = Grid(self._buttons, columns, gap=_KEY_GAP)
                self.add_widget(self._keys)
            self._keys.place(keys)

    def _corner(self, box: Box) -> Box:
        """Where the mood is shown."""
        inside = box.inset(_PADDING)
        if box.width >= _NARROW:
            return inside._replace(width=_MASCOT)
        height = 30 if self.message.mood else 0
        return Box(inside.x, inside.top - height, inside.width, height)

    def _beside(self, inside: Box) -> tuple[int, float]:
        """How many columns the buttons make, and how wide they are in all."""
        count = len(self._buttons)
        if self._least_width == TOUCH:
            return count, min(count * 72, inside.width * 0.62)
        rows = 2 if count > 2 and inside.height >= 2 * TOUCH + _KEY_GAP else 1
        columns = -(-count // rows)
        return columns, (0, 190, 310)[columns] if columns < 3 else inside.width * 0.56

    def _beneath(self, inside: Box) -> tuple[int, float]:
        """How many columns the buttons make, and how high they are in all."""
        count = len(self._buttons)
        rows = -(-count // max(1, int((inside.width + _KEY_GAP) / (self._least_width + _KEY_GAP))))
        roomy = rows == 1 and not self.message.advice
        return -(-count // max(1, rows)), max(0, rows * (TOUCH + _KEY_GAP) - _KEY_GAP + 8 * roomy)

    @property
    def _least_width(self) -> float:
        """Of a button, with the longest label on two lines."""
        labels = [part for button in self._buttons for part in button.descendants() if isinstance(part, Text)]
        longest = max((lettering.width_of(label.words, SMALL) for label in labels), default=0)
        return TOUCH if longest < TOUCH / 2 else max(_WORDED_KEY, longest * 0.55 + 16)
