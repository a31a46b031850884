"""The strip that says why the camera cannot see the table, and what to do about it."""

from kivy.properties import ObjectProperty

from companion.core.phrases import split_sentences
from kivy_ui.widgets import RoundedPanel, load_kv


class AdviceBar(RoundedPanel):
    """It stands apart from the step panel, which goes on telling the game for those who play by touch."""

    advice = ObjectProperty(None, allownone=True)
    """A `Message`'s. With none, the strip is left out."""
    trouble = ObjectProperty(None, allownone=True)
    remedy = ObjectProperty(None, allownone=True)

    def on_advice(self, *_: object) -> None:
        self.trouble, self.remedy = split_sentences(self.advice) if self.advice else (None, None)


load_kv(__file__)
