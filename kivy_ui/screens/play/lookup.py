"""The rule look-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as
from kivy_ui.toolkit import Button, Column, Drawn, Icon, Look, Page, PagedList, Prose, Row, Text
from kivy_ui.toolkit.theme import BODY, INK, PLUM, TOUCH, WHITE, mix

if TYPE_CHECKING:
    from kivy_ui.app import Shell

OUR_RULING = say("Our ruling, not the box's")
HOUSE_RULE = say("Your house rule")


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`source` is given where the rule is not from the box."""

    text: Phrase
    source: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Chapter:
    key: str
    title: Phrase
    paragraphs: Sequence[Paragraph]


class LookUpPage(Page):
    title = say_as("title", "Rules")

    def __init__(self, shell: "Shell", chapters: Sequence[Chapter], open_at: str) -> None:
        super().__init__(shell)
        self.chapters = chapters
        self.chapter = next(chapter for chapter in chapters if chapter.key == open_at)

    def build(self) -> Drawn:
        contents = PagedList(
            self.chapters,
            self._heading,
            row_height=TOUCH,
            open_at=self.chapters.index(self.chapter),
            name="topics",
            width=270,
        )
        rules = PagedList(self.chapter.paragraphs, _paragraph, row_height=90, name="rules")
        return Row(contents, rules, gap=12)

    def _heading(self, chapter: Chapter) -> Drawn:
        look = Look.CHOSEN if chapter is self.chapter else Look.PLAIN
        return Button(chapter.title, partial(self._open, chapter), look=look, name=f"topic-{chapter.key}")

    def _open(self, chapter: Chapter) -> None:
        self.leaves.pop("rules", None)
        self.change(chapter=chapter)


def _paragraph(paragraph: Paragraph) -> Drawn:
    text = Text(paragraph.text, BODY, colour=INK)
    if paragraph.source is None:
        return Column(text, fill=WHITE, padding=8)
    source = Text(paragraph.source, 14, bold=True, colour=PLUM)
    return Row(Icon("pencil", 24, PLUM), Prose(source, text, gap=0), fill=mix(WHITE, PLUM, 0.12), padding=6)
