"""Hosts a page of this toolkit in the app, until it has been ported to `kivy_ui.widgets`."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.clock import Clock
from kivy.input import MotionEvent

from companion.core.phrases import Phrase
from companion.session.view import SessionEvent
from kivy_ui.shell import AppPage, AppPageBehavior, AppSheet, running_app
from kivy_ui.toolkit.layout import Drawn
from kivy_ui.toolkit.stage import Stage
from kivy_ui.widgets import Action, Look, Words

_Untyped: Any = type("_Untyped", (), {})


def host(make: Callable[..., Any], *args: Any) -> Any:
    """`host(OldPage, x)` is a page that the app can open."""
    return _hosted(make(OldShell(), *args))


def _hosted(page: Any) -> Any:
    if isinstance(page, Drawn):
        page.host = (_HostSheet if hasattr(page, "extent") else _HostPage)()
        page.host.adopt(page)
    return getattr(page, "host", page)


class OldShell:
    def __init__(self) -> None:
        self.app = running_app()
        self.device = self.app.device
        self.dimmer: Any = self.app.dimmer

    @property
    def pages(self) -> list[Any]:
        return [getattr(page, "guest", page) for page in self.app.pages]

    @property
    def page(self) -> Any:
        return self.pages[-1]

    def clock(self) -> float:
        return float(Clock.get_time())

    def open(self, page: Any) -> None:
        self.app.open(_hosted(page))

    def close(self, page: Any) -> None:
        page.host.close()

    def replace(self, page: Any, successor: Any) -> None:
        self.close(page)
        self.open(successor)

    def go_home(self) -> None:
        self.app.go_home()

    def ask(self, title: Words, text: Words, *answers: Any) -> None:
        actions = (
            Action(a.label, a.action or (lambda: None), a.icon or "", a.name, Look[a.look.name])
            for a in answers
        )
        self.app.ask(title, text, *actions)

    def toast(self, text: Phrase) -> None:
        self.app.toast(text)

    def work(self, page: Any, job: Callable[[], Any], done: Callable[[Any], object]) -> None:
        def start(_elapsed: float) -> None:  # The page has no host until it has been made.
            self.app.jobs -= 1
            self.app.work(page.host, job, done)

        self.app.jobs += 1
        Clock.schedule_once(start, -1)

    def act(self, source: Drawn, action: Callable[[], object]) -> None:
        action()


class _HostStage(Stage):
    def on_touch_down(self, touch: MotionEvent) -> bool:
        return self.offer("on_touch_down", touch, self.children[0])

    def act(self, source: Drawn, action: Callable[[], object]) -> None:
        if running_app().page is self.parent:
            action()


class _Host(AppPageBehavior, _Untyped):
    def adopt(self, guest: Any) -> None:
        self.guest, self._stage = guest, _HostStage()
        self.shows_game, self.needs_table = guest.shows_game, guest.needs_table
        self.keeps_awake = guest.keeps_awake
        self._stage.hold(guest)
        self.add_widget(self._stage)
        self._ticks = Clock.schedule_interval(self._tick, 0)
        self._follow_soon = Clock.create_trigger(self._follow, -1)
        self._language = self.settings.language

    def on_show(self) -> None:
        self.guest.uncovered()
        self._follow_soon()

    def on_close(self) -> None:
        self._ticks.cancel()
        self.guest.closed()

    def back(self) -> None:
        self.guest.back()

    def keyed(self, key: str) -> bool:
        return bool(self.guest.keyed(key))

    def hear(self, events: Sequence[SessionEvent]) -> None:
        self.guest.hear(events)

    def take_state(self) -> None:
        super().take_state()
        if hasattr(self, "guest"):
            self._follow_soon()

    def _tick(self, _elapsed: float) -> None:
        self._follow_soon()

    def _follow(self, _elapsed: float) -> None:
        if not (self.navigator and self.parent):
            return
        if self._language != self.settings.language:
            self._language = self.settings.language
            self.guest.refresh()
            for widget in self._stage.descendants():
                widget.redraw()
        self.guest.tick()
        if self.navigator and not any(getattr(part, "pressed", False) for part in self.guest.descendants()):
            self.guest.follow()


class _HostPage(_Host, AppPage):
    pass


class _HostSheet(_Host, AppSheet):
    def adopt(self, guest: Any) -> None:
        self.canvas.before.clear()
        self.size_hint = 1, 1
        super().adopt(guest)
