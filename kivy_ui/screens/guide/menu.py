"""The Set-up page. The guides, and OpenCV with them, are imported only when one is opened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.phrases import Phrase, say, say_n
from companion.teaching.guide import NEW, RESUME, Guide, Offer
from companion.teaching.menu import GuideMenu, guide_menus
from kivy_ui.screens.guide.kits import GAMES, KitsPage, emblem
from kivy_ui.screens.guide.waiting import wait_for
from kivy_ui.toolkit import (
    CANCEL,
    Answer,
    Button,
    Column,
    Drawn,
    Entry,
    Icon,
    Look,
    Page,
    Row,
    Sheet,
    Text,
    spell,
)
from kivy_ui.toolkit.theme import GREEN, INK, LARGE

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class SetUpPage(Page):
    title = say("Set-up")
    needs_table = True

    def build(self) -> Drawn:
        device = self.shell.device
        workshops = guide_menus(device.folder, device.shelf)
        kits = say_n(
            "{n} kit to rename, share or delete",
            "{n} kits to rename, share or delete",
            len(device.shelf.kits()),
        )
        if not device.shelf.kits():
            kits = say("Import one from another owner")
        return Column(
            Row(*map(self._tile, workshops), gap=12),
            Row(
                Entry(
                    say("Aim the camera"),
                    say("Check the view and the light"),
                    self._aim,
                    lead="camera",
                    name="aim",
                ),
                Entry(
                    say("Kits"), kits, lambda: self.shell.open(KitsPage(self.shell)), lead="kit", name="kits"
                ),
                gap=12,
                height=92,
            ),
            gap=12,
        )

    def _tile(self, workshop: GuideMenu) -> Button:
        kit = workshop.kit
        standing: Sequence[Drawn] = [
            Text(say("Show me your copy once, and I can watch you play."), align="center")
        ]
        if workshop.is_unfinished:
            standing = [Icon("hourglass", 30, INK), Text(say("Not finished yet. Tap to carry on."))]
        elif kit:
            standing = [
                Icon("ok", 30, GREEN),
                Text(say("Ready to watch, with the kit “{name}”.", name=kit.name)),
            ]
        content = Column(
            emblem(workshop.kind),
            Text(GAMES[workshop.kind], LARGE, bold=True, align="center", height=40),
            Row(*standing, height=60),
            gap=2,
            padding=10,
        )
        return Button(None, partial(self._choose, workshop), content=content, name=f"teach-{workshop.kind}")

    def _choose(self, workshop: GuideMenu) -> None:
        if workshop.offers() == [NEW]:
            open_guide(self.shell, workshop, NEW)
        else:
            self.shell.open(OffersSheet(self.shell, workshop))

    def _aim(self) -> None:
        from kivy_ui.screens.guide.aim import AimPage

        self.shell.open(AimPage(self.shell))


class OffersSheet(Sheet):
    def __init__(self, shell: "Shell", workshop: GuideMenu) -> None:
        super().__init__(shell)
        self.title, self._workshop, self._offers = GAMES[workshop.kind], workshop, workshop.offers()
        self.extent = (640, 84 + 88 * len(self._offers))

    def build(self) -> Drawn:
        return Column(*map(self._entry, self._offers))

    def _entry(self, offer: Offer) -> Entry:
        icon, title, detail = offer.icon, offer.title, offer.detail
        look = Look.MAIN if offer == RESUME else Look.PLAIN
        return Entry(title, detail, partial(self._take, offer, title), lead=icon, look=look, name=offer.key)

    def _take(self, offer: Offer, title: Phrase) -> None:
        self.close()
        begin = partial(open_guide, self.shell, self._workshop, offer)
        if offer != RESUME and self._workshop.is_unfinished:
            warning = say("Your unfinished work on this game will be thrown away.")
            self.shell.ask(title, warning, CANCEL, Answer(say("Start again"), begin, look=Look.DANGER))
        else:
            begin()


def open_guide(shell: "Shell", workshop: GuideMenu, offer: Offer) -> None:
    def show(guide: Guide[Any]) -> None:
        from kivy_ui.screens.guide.steps import page_for

        shell.open(page_for(shell, guide))

    wait_for(shell, partial(workshop.take_up, offer, spell(workshop.default_name())), show)
