"""Decide what the step panel says: the step for the table, or what the referee has to say instead."""

from dataclasses import dataclass, replace

from companion.core.phrases import Phrase, say, say_as, sentences, split_sentences
from companion.core.verdicts import Status
from companion.session.view import View
from kivy_ui.widgets.theme import BLUE, GREEN, ORANGE, PLUM, RED, SOFT_INK, TEAL, Colour


@dataclass(frozen=True, slots=True)
class Mood:
    """An `urgent` one colours the whole panel."""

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
GUESSED = Mood(say_as("banner", "I had to guess"), "ask", PLUM)
NEW_RULE = Mood(say_as("banner", "A new rule"), "book", TEAL, urgent=True)


@dataclass(frozen=True, slots=True)
class Message:
    """`headline` is the thing to do. `reason` stands above it, and `aside` in small print below."""

    headline: Phrase
    reason: Phrase | None = None
    aside: Phrase | None = None
    how: Phrase | None = None
    """How to tell the screen what was done, where no camera sees it."""
    advice: Phrase | None = None
    """Why the camera cannot see, and what to do about it. The `AdviceBar` shows it."""
    mood: Mood | None = None
    """There is none without a camera, for there is nothing to check."""
    title: Phrase | None = None
    rule: Phrase | None = None
    """The rule that was broken, which a tap shows."""
    task: object = None
    """What to draw beside it."""
    waiting: int = 0
    """How many steps follow. While there are any, a tap passes on to the next."""


def message_for(view: View) -> Message:
    if view.refusal:
        why, instead = split_sentences(view.refusal)
        return Message(instead, why, mood=CAUTION)
    if view.held:
        return Message(say("Just a moment. I am looking at the table."), mood=CAUTION)
    steps, verdict = view.steps, None if view.is_over else view.verdict
    step = Message(
        steps.current.text, title=steps.current.title, task=steps.current.task, waiting=steps.waiting
    )
    mood = MOODS[verdict.status] if verdict else None
    if view.guesses and mood in (None, MOODS[Status.FINE]):
        mood = GUESSED
    said = [each for each in (verdict.text, verdict.repair) if each] if verdict else []
    if verdict is None or not steps.gives_way_to(verdict):
        if steps.is_rule:
            return replace(step, mood=NEW_RULE)
        if verdict and verdict.status is Status.CANNOT_SEE:
            return replace(step, advice=verdict.text, aside=verdict.repair, mood=mood)
        # The referee's guidance would be a second thing to do, beside the step that has gone before it.
        is_guidance = verdict is not None and verdict.status is Status.WAITING
        return replace(step, aside=sentences(*said) if said and not is_guidance else None, mood=mood)
    reason = said[0] if len(said) > 1 else None
    if verdict.status is Status.QUESTION:
        return Message(said[0], aside=said[-1] if reason else None, mood=mood)
    return Message(said[-1], reason, mood=mood, rule=verdict.rule)
