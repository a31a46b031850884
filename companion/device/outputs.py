"""Drive the LEDs, the buzzer and the voice from the session's view and events.

It remembers what was last lit and spoken, and acts only on a change.
"""

from collections.abc import Sequence
from functools import reduce

from companion.core.phrases import Phrase, say, sentences
from companion.core.steps import Cue
from companion.core.verdicts import Status
from companion.device.settings import Settings
from companion.i18n.language import words
from companion.i18n.spoken import for_voice
from companion.session.view import Asked, Judged, Moved, SessionEvent, View
from hardware.panel import Panel
from hardware.panel import Status as Lamp
from hardware.voice import Voice

_DICE = "dice"
_LAMPS: dict[Status, Lamp] = {
    Status.FINE: "fine",
    Status.WAITING: "fine",
    Status.QUESTION: "cannot-see",
    Status.CANNOT_SEE: "cannot-see",
    Status.MISTAKE: "mistake",
}


class Outputs:
    def __init__(self, panel: Panel | None, voice: Voice) -> None:
        self.panel = panel
        self.voice = voice
        self._pips: tuple[int, int] | None = None
        self._lamp: Lamp | None = None
        self._spoken_step: int | None = None
        self._spoken_guidance: Phrase | None = None
        self._advised_after: int | None = None
        self._spoken_guess: tuple[int, Phrase] | None = None

    def show(self, view: View | None, events: Sequence[SessionEvent], settings: Settings) -> None:
        if self.panel:
            self._light(self.panel, view, events)
            if settings.buzzer and any(map(_is_mistake, events)):
                self.panel.beep()
        if view is None:
            return
        step_before = self._spoken_step
        lines = self._lines(view, events)
        cue = view.steps.current.cue if self._spoken_step != step_before else None
        effect = Cue.OOPS if any(map(_is_mistake, events)) else _DICE if _threw(events) else cue
        text = _spoken(sentences(*lines), settings.language) if lines and settings.voice else ""
        if text or effect:
            self.voice.speak(text, settings.language, after=effect)

    def configure(self, settings: Settings) -> None:
        self.voice.speaker, self.voice.volume = settings.speaker, settings.volume
        if not (settings.voice and settings.volume):
            self.voice.hush()

    def announce(self, phrase: Phrase, settings: Settings) -> None:
        """Break off whatever is being said, and say this."""
        if settings.voice:
            self.voice.hush()
            self.voice.speak(_spoken(phrase, settings.language), settings.language)

    def forget(self) -> None:
        """Forget what the LEDs show, after other code has set them, so that `show` sets them again."""
        self._pips = self._lamp = None

    def close(self) -> None:
        self.voice.close()
        if self.panel:
            self.panel.close()

    def _light(self, panel: Panel, view: View | None, events: Sequence[SessionEvent]) -> None:
        pips = view.pips if view else (0, 0)
        threw = _threw(events)
        lamp = _LAMPS[view.verdict.status] if view and view.verdict else None
        if lamp != self._lamp or self._pips is None:
            panel.show_status(lamp)
        if threw or pips != self._pips:
            panel.show_dice(*pips, tumble=threw)
        self._pips, self._lamp = pips, lamp

    def _lines(self, view: View, events: Sequence[SessionEvent]) -> list[Phrase]:
        """Refusals, warnings and questions as they come, and once each whatever else is on the screen."""
        lines: list[Phrase | None] = []
        for item in events:
            match item:
                case Asked(refusal=refusal):
                    lines.append(refusal)
                case Judged(verdict=verdict) if verdict.status is Status.MISTAKE:
                    lines += [verdict.text, verdict.repair]
                case Judged(verdict=verdict) if verdict.status is Status.QUESTION:
                    lines += [
                        verdict.text,
                        verdict.repair,
                        _alternatives([each.label for each in verdict.choices]),
                    ]
                case Judged(verdict=verdict) if verdict.status is Status.CANNOT_SEE:
                    # Once for each move, or an arm that rests on the table would keep the voice talking.
                    lines.append(verdict.text if self._advised_after != view.played else None)
                    self._advised_after = view.played
        if view.verdict and view.steps.gives_way_to(view.verdict):
            guidance = view.verdict.repair or view.verdict.text
            if view.verdict.status is Status.WAITING and guidance != self._spoken_guidance:
                self._spoken_guidance = guidance
                lines.append(guidance)
        elif view.steps.serial != self._spoken_step:
            self._spoken_step, self._spoken_guidance = view.steps.serial, None
            lines.append(view.steps.current.text)
        if (guess := view.fresh_guess) and (guess.span.start, guess.text) != self._spoken_guess:
            self._spoken_guess = guess.span.start, guess.text
            lines += [guess.text, _alternatives([guess.taken, *(each.label for each in guess.others)])]
        return list(dict.fromkeys(filter(None, lines)))


def _spoken(phrase: Phrase, language: str) -> str:
    return for_voice(words(phrase, language), language)


def _alternatives(labels: Sequence[Phrase]) -> Phrase | None:
    """A question's answers, for those who cannot read the buttons."""
    if len(labels) < 2:
        return None
    answers = reduce(lambda first, second: say("{first}, or {second}", first=first, second=second), labels)
    return say("Tap: {answers}.", answers=answers)


def _threw(events: Sequence[SessionEvent]) -> bool:
    return any(isinstance(item, Moved) and item.threw_dice for item in events)


def _is_mistake(event: SessionEvent) -> bool:
    return isinstance(event, Judged) and event.verdict.status is Status.MISTAKE
