"""Printing answers: for people, or one JSON object for each input."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tqdm import tqdm

from companion.core.game import Json
from companion.core.phrases import Fault
from companion.storage.files import phrase_of
from vision.errors import VisionError

Input = TypeVar("Input")
_PROGRESS_DELAY = 1.0  # seconds of work before a progress bar appears


@dataclass(frozen=True, slots=True)
class Answer:
    data: Json
    text: str
    faulty: bool = False


def answer_each(inputs: Sequence[Input], answer: Callable[[Input], Answer], *, as_json: bool) -> int:
    """Answer every input, faulty or not, and return the exit status."""
    status = 0
    for item in progress(inputs):
        try:
            answered = answer(item)
        except (Fault, VisionError) as error:
            answered = _answer_to(error)
        show(answered, as_json=as_json)
        status |= answered.faulty
    return status


def progress(items: Sequence[Input]) -> Iterable[Input]:
    """A bar on standard error, if that is a terminal and the work is long."""
    return tqdm(items, delay=_PROGRESS_DELAY, leave=False, disable=None if len(items) > 1 else True)


def show(answer: Answer, *, as_json: bool) -> None:
    if as_json:
        tqdm.write(json.dumps(answer.data))
    else:
        tqdm.write(answer.text, file=sys.stderr if answer.faulty else sys.stdout)


def report(error: Fault | VisionError, *, as_json: bool) -> None:
    show(_answer_to(error), as_json=as_json)


def _answer_to(error: Fault | VisionError) -> Answer:
    message = str(phrase_of(error))
    return Answer({"error": {"message": message}}, message, faulty=True)
