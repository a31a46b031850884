"""Reword the vision code's errors for a guide's user, who has seen no file name, label or space id."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.core.phrases import Fault, Phrase, say
from vision.errors import LessonError

_PIECE_KEYS = ("label", "one", "other", "pawn", "first", "second")  # the values that name a piece


@contextmanager
def in_plain_words(piece_name: Callable[[str], Phrase]) -> Iterator[None]:
    """Turn a `LessonError` into a `Fault` that calls each piece by `piece_name`."""
    try:
        yield
    except (Fault, LessonError) as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, LessonError):
            cause = cause.__cause__
        if not isinstance(cause, LessonError):
            raise
        values = {
            key: piece_name(str(value)) if key in _PIECE_KEYS else value
            for key, value in cause.values.items()
        }
        if values.keys() == {"pawn", "space"}:
            raise Fault(say("{car}: I cannot see it where it is drawn.", car=values["pawn"])) from error
        raise Fault(Phrase(cause.template, tuple(values.items()))) from error
