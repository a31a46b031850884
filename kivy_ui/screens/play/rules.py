"""A page for looking rules up by topic, and a sheet that lists the game's earlier steps."""

from collections.abc import Sequence

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import say
from companion.core.rulebook import Rule, RuleSource, Topic
from companion.core.steps import RuleCard, TableStep
from kivy_ui.games import SCREENS
from kivy_ui.shell import AppPage, AppSheet, running_app
from kivy_ui.widgets import Look, PushButton, RoundedPanel, Slot, load_kv

_SOURCES = {RuleSource.RULING: say("Our ruling, not the box's"), RuleSource.HOUSE: say("Your house rule")}


class RuleRow(RoundedPanel):
    words = ObjectProperty("")
    source = ObjectProperty(None, allownone=True)
    """Said if it is not the box's own rule."""


class StepRow(RoundedPanel):
    """A step of the game in play, with its picture."""

    step = ObjectProperty(None)
    picture = ObjectProperty(None, allownone=True)

    def __init__(self, step: TableStep) -> None:
        view = running_app().view
        picture = None if step.task is None else SCREENS[view.game.name].illustrate(step.task, view.state)
        super().__init__(step=step, picture=picture)


class RulesPage(AppPage):
    """A topic begins with the picture of the tutorial's card of the same key."""

    topics = ObjectProperty(())
    topic = ObjectProperty(None, rebind=True)

    def __init__(self, topics: Sequence[Topic], open_at: str, cards: Sequence[RuleCard]) -> None:
        self._cards = cards
        topic = next(topic for topic in topics if topic.key == open_at)
        super().__init__(topics=topics, topic=topic)
        self.ids.contents.first = topics.index(topic)

    def rows_of(self, topic: Topic) -> list[RuleCard | Rule]:
        return [*(card for card in self._cards if card.key == topic.key and card.picture), *topic.rules]

    def make_heading(self, topic: Topic) -> Widget:
        look = Look.CHOSEN if topic is self.topic else Look.PLAIN
        button = PushButton(words=topic.title, look=look, name=f"topic-{topic.key}")
        button.bind(on_release=lambda _: self._open(topic))
        return button

    def make_row(self, rule: RuleCard | Rule) -> Widget:
        if isinstance(rule, RuleCard):
            return Slot(content=SCREENS[self.view.game.name].illustrate(rule.picture, self.view.state))
        return RuleRow(words=rule.text, source=_SOURCES.get(rule.source))

    def _open(self, topic: Topic) -> None:
        self.topic, self.ids.rules.first = topic, 0
        self.ids.contents.refresh()


class EarlierStepsSheet(AppSheet):
    """The newest first."""

    steps = ObjectProperty(())

    def __init__(self) -> None:
        super().__init__()
        self.ids.steps.make = StepRow
        self.steps = [self.view.steps.current, *reversed(self.view.steps.earlier)]


load_kv(__file__)
