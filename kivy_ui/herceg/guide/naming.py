"""The steps that name the programme cards, give the runners their colours, and choose the extras."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import ObjectProperty, OptionProperty

from companion.core.phrases import say, say_n
from companion.herceg.cards import FORWARD, RIVALS, RUNNER_COLOURS, TRICK_TURN, TURNED, WHIMSICAL, WITH_ARROWS
from companion.herceg.names import piece_name
from companion.teaching.herceg.cards import CardsGuide, FaceGroup
from companion.teaching.herceg.guide import EXTRA_PIECES, TRICK_CARDS, BasicGuide, ExtrasGuide
from kivy_ui.herceg.guide.labels import WHICH_CARD, LabelPage, paint_label, paint_swatch
from kivy_ui.screens.guide.step import StepView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import (
    Action,
    Box,
    Column,
    Look,
    PanelButton,
    PictureView,
    RoundedPanel,
    Toggle,
    load_kv,
    paint,
)
from kivy_ui.widgets.theme import piece_style
from vision.pictures import Picture

_MOST_SHOWN = 6  # equal cards, beside the picker


class EqualCards(Column):
    """The close-ups of one face. If there are several, a tap sets one apart."""

    def __init__(self, close_ups: Sequence[Picture], set_apart: Callable[[int], object]) -> None:
        self.several = len(close_ups) > 1
        super().__init__()
        for place, close_up in enumerate(close_ups):
            view = PictureView(image=close_up, name=f"equal-{place}", disabled=not self.several)
            view.bind(on_tap=lambda _view, _point, place=place: set_apart(place))
            self.ids.grid.add_widget(view)


class NamedCard(PanelButton):
    """The owner's card beside our drawing of its name, and how many there are."""

    painter = ObjectProperty(None)
    count = ObjectProperty("")


class NamesView(StepView):
    """Asks for each face that has no name, warns of two with the same, and then lists them all."""

    guide: CardsGuide
    mode = OptionProperty("ask", options=("ask", "namesakes", "list"))
    faces = ObjectProperty((), force_dispatch=True)

    def refresh(self) -> None:
        faces, self.tools = self.guide.faces, [self.undo_tool()]
        if namesakes := self.guide.namesakes:
            self.mode, self.title = "namesakes", say("Two cards, one name")
            self.ids.namesakes.clear_widgets()
            for face in namesakes:
                self.ids.namesakes.add_widget(self.make_tile(face))
            self.prompt = say("These look different. Tap the one whose name is wrong.")
            self.actions = [
                Action(
                    say("They are the same"),
                    partial(self.edit, self.guide.merge, *namesakes),
                    "check",
                    "same",
                )
            ]
        elif unnamed := next((face for face in faces if face.label is None), None):
            self.mode, self.title, self.prompt = "ask", WHICH_CARD, self.guide.obstacle
            self.ids.equal_cards.content = self._equal_cards(unnamed)
            self.ids.picker.offer(
                self._choices, unnamed.tint, partial(self.edit, self.guide.name_face, unnamed)
            )
        else:
            self.mode, self.title, self.actions = "list", say("Your cards"), [self.next_action()]
            self.faces = sorted(faces, key=lambda face: self._choices.index(str(face.label)))
            self.prompt = say_n(
                "{n} card. Tap it if its name is wrong.",
                "{n} cards. Tap any whose name is wrong.",
                sum(len(face.cards) for face in faces),
            )

    def make_tile(self, face: FaceGroup) -> NamedCard:
        painter = partial(paint_label, str(face.label))
        tile = NamedCard(painter=painter, count=f"×{len(face.cards)}", name=f"face-{face.number}")
        tile.ids.close_up.image = self.guide.close_up(*face.cards[0])
        rename = partial(self.edit, self.guide.name_face, face)
        tile.bind(
            on_release=lambda _: self.app.open(
                LabelPage(self._equal_cards(face), self._choices, face.label, rename)
            )
        )
        return tile

    @property
    def _choices(self) -> tuple[str, ...]:
        return self.guide.layouts[-1].choices

    def _equal_cards(self, face: FaceGroup) -> EqualCards:
        def set_apart(place: int) -> None:
            if self.app.page is not self.page:
                self.app.page.close()
            self.edit(self.guide.set_apart, face.cards[place])

        return EqualCards([self.guide.close_up(*card) for card in face.cards[:_MOST_SHOWN]], set_apart)


class RunnerColour(RoundedPanel):
    words = ObjectProperty("")
    colours = ObjectProperty(())


class RunnersView(StepView):
    guide: BasicGuide

    def __init__(self, page: AppPage, guide: BasicGuide) -> None:
        super().__init__(page, guide)
        self.title = say("Whose colour is which?")
        self._panels = {rival: RunnerColour(words=piece_name(rival)) for rival in RIVALS}
        for rival, panel in self._panels.items():
            panel.ids.close_up.image = guide.close_up(*guide.place_in_row(rival))
            self.ids.runners.add_widget(panel)

    def refresh(self) -> None:
        self.actions = [self.next_action()]
        for rival, panel in self._panels.items():
            panel.colours = [
                Action(
                    None,
                    partial(self.edit, self.guide.give_colour, rival, colour),
                    name=f"{rival}-{colour}",
                    look=Look.CHOSEN if runner == rival else Look.PLAIN,
                    painter=partial(paint_swatch, colour) if runner == rival else partial(_paint_dot, colour),
                )
                for colour, runner in zip(RUNNER_COLOURS, self.guide.work.runners, strict=True)
            ]


class ExtrasView(StepView):
    guide: ExtrasGuide

    def __init__(self, page: AppPage, guide: ExtrasGuide) -> None:
        super().__init__(page, guide)
        self.title = say("Add the extras")
        self._toggles = {piece: self._add_toggle(piece) for piece in EXTRA_PIECES}

    def refresh(self) -> None:
        self.actions = [self.next_action()]
        for piece, toggle in self._toggles.items():
            toggle.value = piece in self.guide.work.extras

    def _add_toggle(self, piece: str) -> Toggle:
        if piece == TRICK_CARDS:
            words, label = say("The trick cards"), TRICK_TURN
        else:
            words, label = (
                piece_name(piece),
                piece + TURNED * (piece in WHIMSICAL) + FORWARD * (piece in WITH_ARROWS),
            )
        toggle = Toggle(words=words, painter=partial(paint_label, label), name=f"extra-{piece}")
        toggle.bind(on_change=lambda _, wanted: self.edit(self.guide.choose, piece, wanted))
        self.ids.extras.add_widget(toggle)
        return toggle


def _paint_dot(colour: str, box: Box) -> None:
    paint.disc(box.centre, 14, piece_style(colour).paint)


load_kv(__file__)
