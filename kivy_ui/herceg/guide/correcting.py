"""“This is really…”: give a card in play another name, and mend the kit if it was taught wrongly.

The kit changes only when somebody picks out the wrong picture in it. The reader may just have misread.
"""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.phrases import say
from companion.herceg.cards import PROGRAMME_CARDS, TRICKS
from companion.herceg.kit import KIT
from companion.herceg.names import card_name
from companion.kits import Kit
from companion.teaching.herceg.renaming import TaughtDesign, designs_named, rename_design
from kivy_ui.herceg.guide.labels import LabelPage, paint_label
from kivy_ui.screens.guide import step  # noqa: F401 (its widgets are used in the kv file)
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.shell import AppSheet, running_app
from kivy_ui.widgets import Action, PanelButton, Sketch, load_kv

_MOST_DESIGNS = 4  # that fit on the sheet


class PictureButton(PanelButton):
    """Shows one of the kit's pictures."""


class RenamingSheet(AppSheet):
    """The pictures that the kit knows by the old name. The one that is tapped gets the new."""

    def __init__(self, kit: Kit, designs: Sequence[TaughtDesign], label: str) -> None:
        self.label, self.drawing = label, partial(paint_label, label)
        self.actions = [Action(say("None of them"), self.close, "close", "none")]
        super().__init__(title=say("Did I learn it wrongly?"))
        for place, design in enumerate(designs[:_MOST_DESIGNS]):
            button = PictureButton(name=f"design-{place}")
            button.ids.picture.image = design.picture
            button.fbind("on_release", self._rename, kit, design)
            self.ids.designs.add_widget(button)

    def _rename(self, kit: Kit, design: TaughtDesign, _button: PanelButton) -> None:
        self.close()
        wait_for(partial(rename_design, kit, design, self.label), lambda _: tell_learnt(self.label))


def correct_card(old: str, on_done: Callable[[str], object]) -> None:
    """Ask what a card really is. `on_done` gets its label, to mend the programme with."""

    def picked(new: str) -> None:
        if new != old:
            confirm_renaming(old, new)
            on_done(new)

    drawing = Sketch(painter=partial(paint_label, old))
    running_app().open(LabelPage(drawing, (*PROGRAMME_CARDS, *TRICKS), old, picked, say("This is really…")))


def confirm_renaming(old: str, new: str) -> None:
    """If the kit has pictures named `old`, ask whether one of them is really `new`."""
    app, kit = running_app(), own_kit()
    if kit is None:
        return

    def ask(designs: list[TaughtDesign]) -> None:
        if designs:
            app.open(RenamingSheet(kit, designs, new))

    app.work(app.pages[0], partial(designs_named, kit, old), ask)


def own_kit() -> Kit | None:
    """The kit that is watching, unless it is a sample's, which must not be changed."""
    device = running_app().device
    return device.kit if device.kit and device.kit.kind == KIT.name and not device.demo else None


def tell_learnt(label: str) -> None:
    app = running_app()
    app.device.refresh_kit()
    app.toast(say("Now I know this card: {card}.", card=card_name(label)))


load_kv(__file__)
