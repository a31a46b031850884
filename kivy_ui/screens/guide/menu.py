"""The Set-up page, and the way into each game's guide.

The guides and the viewfinder need OpenCV, so they are imported only when opened.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.properties import ObjectProperty, StringProperty

from companion.core.phrases import say, say_n
from companion.teaching.guide import NEW, RESUME, Guide, Offer
from companion.teaching.menu import GuideMenu, guide_menus
from kivy_ui.games import SCREENS
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.kits import KitsPage
from kivy_ui.shell import AppPage, AppSheet, running_app
from kivy_ui.widgets import CANCEL, Action, ListButton, Look, PanelButton, load_kv, spell


class GuideTile(PanelButton):
    """A game, and how far its kit has come."""

    cover = ObjectProperty(None)
    words = ObjectProperty("")
    icon = StringProperty()
    detail = ObjectProperty("")


class SetUpPage(AppPage):
    needs_table = True
    kits_detail = ObjectProperty("")

    def __init__(self) -> None:
        super().__init__(title=say("Set-up"))
        self._tiles = [
            (menu, self._add_tile(menu)) for menu in guide_menus(self.device.folder, self.device.kit_store)
        ]

    def on_show(self) -> None:
        for menu, tile in self._tiles:
            if menu.is_unfinished:
                tile.icon, tile.detail = "hourglass", say("Not finished yet. Tap to carry on.")
            elif kit := menu.kit:
                tile.icon, tile.detail = "ok", say("Your kit: “{name}”", name=kit.name)
            else:
                tile.icon, tile.detail = "camera", say("Show me your copy once, and I can watch you play.")
        count = len(self.device.kit_store.kits())
        some = say_n("{n} kit to rename, share or delete", "{n} kits to rename, share or delete", count)
        self.kits_detail = some if count else say("Import one from another owner")

    def aim(self) -> None:
        from kivy_ui.screens.guide.aim import AimPage

        self.app.open(AimPage())

    def show_kits(self) -> None:
        self.app.open(KitsPage())

    def _add_tile(self, menu: GuideMenu) -> GuideTile:
        game = menu.entry.game
        tile = GuideTile(cover=SCREENS[game.name].cover, words=game.title, name=f"teach-{menu.kind}")
        tile.bind(on_release=lambda _: set_up(game.name))
        self.ids.games.add_widget(tile)
        return tile


class OffersSheet(AppSheet):
    def __init__(self, menu: GuideMenu, offers: Sequence[Offer]) -> None:
        super().__init__(title=menu.entry.game.title, size_dp=(640, 84 + 88 * len(offers)))
        self._menu = menu
        for offer in offers:
            look = Look.MAIN if offer == RESUME else Look.PLAIN
            line = ListButton(
                words=offer.title, detail=offer.detail, icon=offer.icon, look=look, name=offer.key
            )
            line.fbind("on_release", self._take, offer)
            self.ids.offers.add_widget(line)

    def _take(self, offer: Offer, _line: ListButton) -> None:
        self.close()
        begin = partial(_open_guide, self._menu, offer)
        if offer != RESUME and self._menu.is_unfinished:
            warning = say("Your unfinished work on this game will be thrown away.")
            self.app.ask(
                offer.title, warning, CANCEL, Action(say("Start again"), begin, "", "yes", Look.DANGER)
            )
        else:
            begin()


def set_up(game: str) -> None:
    """Open a game's guide. If there is more than one way to begin it, ask first."""
    app = running_app()
    menu = next(
        each for each in guide_menus(app.device.folder, app.device.kit_store) if each.entry.game.name == game
    )

    def choose(offers: list[Offer]) -> None:
        if offers == [NEW]:
            _open_guide(menu, NEW)
        else:
            app.open(OffersSheet(menu, offers))

    wait_for(menu.offers, choose)


def _open_guide(menu: GuideMenu, offer: Offer) -> None:
    def show(guide: Guide[Any]) -> None:
        from kivy_ui.screens.guide.page import GuidePage

        running_app().open(GuidePage(menu.entry.game.name, guide))

    wait_for(partial(menu.take_up, offer, spell(menu.default_name())), show)


load_kv(__file__)
