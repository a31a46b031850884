"""Pick a file from a USB stick, or from the data folder's `exchange/`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from kivy.properties import ObjectProperty

from companion.core.phrases import Phrase, say
from companion.kits.sticks import exchange_folder, files_in, sticks
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.shell import AppPage
from kivy_ui.widgets import ListButton, RoundedPanel, load_kv


class EmptyList(RoundedPanel):
    """Stands in for a list with nothing in it."""

    words = ObjectProperty("")


class FilePage(AppPage):
    files = ObjectProperty(())
    where = ObjectProperty("")
    """Says where to put a file, while there is none."""

    def __init__(self, title: Phrase, suffixes: Sequence[str], on_pick: Callable[[Path], object]) -> None:
        self._suffixes, self._on_pick = suffixes, on_pick
        super().__init__(title=title)
        self._exchange = exchange_folder(self.device.folder)
        self.where = say(
            "Plug in a USB stick with a {suffix} file on it, or copy one into {folder}. Then look again.",
            suffix=suffixes[0],
            folder=str(self._exchange),
        )
        self.app.work(self, self._search, partial(setattr, self, "files"))

    def look_again(self) -> None:
        wait_for(self._search, partial(setattr, self, "files"))

    def make_line(self, file: Path) -> ListButton:
        icon = "folder" if file.is_relative_to(self._exchange) else "usb"
        line = ListButton(words=file.stem, detail=str(file.parent), icon=icon, name=f"file-{file.stem}")
        line.bind(on_release=lambda _: self._pick(file))
        return line

    def _search(self) -> list[Path]:
        return files_in([*sticks(), self._exchange], self._suffixes)

    def _pick(self, file: Path) -> None:
        self.close()
        self._on_pick(file)


load_kv(__file__)
