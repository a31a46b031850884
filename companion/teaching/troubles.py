"""The readers' refusals in the owner's words: a guide's user has seen no file, label or id."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from companion.core.phrases import Fault, Phrase, say
from companion.hazzard.names import piece_name
from companion.herceg.names import card_name
from vision.errors import LessonError

_NAMES: Mapping[str, Callable[[str], Phrase]] = {
    **dict.fromkeys(("label", "one", "other"), card_name),
    **dict.fromkeys(("pawn", "first", "second"), piece_name),
}


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except (Fault, LessonError) as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, LessonError):
            cause = cause.__cause__
        if not isinstance(cause, LessonError):
            raise
        values = {
            key: _NAMES[key](str(value)) if key in _NAMES else value for key, value in cause.values.items()
        }
        if values.keys() == {"pawn", "space"}:
            raise Fault(say("{car}: I cannot see it where it is drawn.", car=values["pawn"])) from error
        raise Fault(Phrase(cause.template, tuple(values.items()))) from error
