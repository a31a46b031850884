"""The page after a loss: it shows the coach's post-mortem, and offers a second chance from before it."""

from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import sentences
from companion.herceg.coach.postmortem import PostMortem, post_mortem
from companion.herceg.coach.second_chance import steps_back
from companion.herceg.repairs import repair
from companion.herceg.tasks import TableTask
from kivy_ui.herceg import pictures  # noqa: F401 (the kv file uses it)
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.screens.play.moment import MomentPage
from kivy_ui.widgets import load_kv


class PostMortemPage(MomentPage):
    """The picture acts out what would have saved the game."""

    faces = ObjectProperty(None)
    finding = ObjectProperty(None, allownone=True, rebind=True)
    task = ObjectProperty(TableTask())

    def __init__(self, faces: CardPainter) -> None:
        super().__init__(faces=faces)
        past = [move.state for move in self.session.journal.moves]
        self.app.work(self, partial(post_mortem, past), self._found)

    def try_again(self) -> None:
        session, lost = self.session, self.state
        self.close()
        session.mark_hinted()
        session.rewind(self.finding.played)
        session.steps.put_first(steps_back(lost, session.journal.state))

    def _found(self, finding: PostMortem | None) -> None:
        assert finding
        fixes = repair(finding.row, finding.saved_row or finding.row)
        edits = tuple(edit for fix in fixes for edit in fix.edits)
        self.task = TableTask(finding.row, finding.programme, self.state.length, finding.index, edits)
        self.finding = finding
        self.app.speak(sentences(finding.text, finding.remedy))


load_kv(__file__)
