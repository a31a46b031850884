"""The standing messages about the device itself, such as a full disk or a damaged kit, kept by topic."""

from companion.core.phrases import Phrase, say, sentences


class Notices:
    """One for each topic. A dismissed notice stays away until its topic has been put right."""

    def __init__(self) -> None:
        self._standing: dict[object, Phrase] = {}
        self._dismissed: set[object] = set()

    @property
    def showing(self) -> tuple[Phrase, ...]:
        return tuple(phrase for topic, phrase in self._standing.items() if topic not in self._dismissed)

    def set(self, topic: object, phrase: Phrase | None) -> None:
        if phrase is None:
            self._standing.pop(topic, None)
            self._dismissed.discard(topic)
        else:
            self._standing[topic] = phrase

    def dismiss(self, phrase: Phrase) -> None:
        self._dismissed.update(topic for topic, standing in self._standing.items() if standing == phrase)


def damaged_kit(name: str, cause: Phrase) -> Phrase:
    return sentences(say("The kit '{name}' cannot be used.", name=name), cause, say("You can play by touch."))
