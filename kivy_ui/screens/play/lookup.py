"""The rule look-up."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as
from companion.core.rulebook import Rule, RuleSource, Topic
from kivy_ui.toolkit import Button, Column, Drawn, Icon, Look, Page, PagedList, Prose, Row, Text
from kivy_ui.toolkit.theme import BODY, INK, PLUM, TOUCH, WHITE, mix

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_SOURCES = {RuleSource.RULING: say("Our ruling, not the box's"), RuleSource.HOUSE: say("Your house rule")}


class LookUpPage(Page):
    title = say_as("title", "Rules")

    def __init__(self, shell: "Shell", chapters: Sequence[Topic], open_at: str) -> None:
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
        rules = PagedList(self.chapter.rules, _paragraph, row_height=90, name="rules")
        return Row(contents, rules, gap=12)

    def _heading(self, chapter: Topic) -> Drawn:
        look = Look.CHOSEN if chapter is self.chapter else Look.PLAIN
        return Button(chapter.title, partial(self._open, chapter), look=look, name=f"topic-{chapter.key}")

    def _open(self, chapter: Topic) -> None:
        self.leaves.pop("rules", None)
        self.change(chapter=chapter)


def _paragraph(rule: Rule) -> Drawn:
    text = Text(rule.text, BODY, colour=INK)
    if rule.source is RuleSource.BOX:
        return Column(text, fill=WHITE, padding=8)
    source = Text(_SOURCES[rule.source], 14, bold=True, colour=PLUM)
    return Row(Icon("pencil", 24, PLUM), Prose(source, text, gap=0), fill=mix(WHITE, PLUM, 0.12), padding=6)
