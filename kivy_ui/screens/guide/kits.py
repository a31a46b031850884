"""The owner's kits: choosing, renaming, deleting, exporting and importing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as, verbatim
from companion.hazzard import HAZZARD
from companion.kits import Kit
from companion.kits.archive import SUFFIX
from companion.kits.fields import MAX_NAME
from companion.kits.sticks import exchange_folder, files_in, sticks
from kivy_ui.screens.guide.waiting import wait_for
from kivy_ui.toolkit import (
    CANCEL,
    Answer,
    Button,
    Car,
    Column,
    Drawn,
    Entry,
    Figure,
    Grid,
    Icon,
    IconButton,
    KeyboardPage,
    Look,
    Page,
    PagedList,
    Row,
    Sheet,
    Text,
)
from kivy_ui.toolkit.theme import GREEN, LARGE, TOUCH, WHITE

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

GAMES = {
    "herceg": verbatim("A Herceg Nyer!"),
    "pawns": HAZZARD.title,
    "cards": say("Loose cards"),
}


class KitsPage(Page):
    title = say("Kits")

    def tools(self) -> Sequence[Drawn]:
        def open_import() -> None:
            self.shell.open(ImportPage(self.shell))

        return [
            Button(
                say_as("kit", "Import"), open_import, icon="import", name="import", width=190, height=TOUCH
            )
        ]

    def build(self) -> Drawn:
        shelf = self.shell.device.shelf
        items: list[Kit | Path] = [*shelf.kits(), *shelf.damaged()]
        if not items:
            return _nothing_here(say("No kits yet. Teach me a game, or import another owner's kit."))
        return PagedList(items, self._entry, row_height=84)

    def _entry(self, item: Kit | Path) -> Entry:
        if isinstance(item, Path):
            damaged = say("This kit cannot be opened.")
            return Entry(
                item.name, damaged, partial(self._explain, item), lead="warning", name=f"kit-{item.name}"
            )
        in_use = self.shell.device.shelf.chosen(item.kind) == item
        return Entry(
            item.name,
            say("{game}: in use", game=GAMES[item.kind]) if in_use else GAMES[item.kind],
            lambda: self.shell.open(KitSheet(self.shell, item, in_use)),
            lead=Figure("prince", width=64) if item.kind == "herceg" else Car("orange", width=64),
            end=Icon("ok", 34, GREEN) if in_use else None,
            name=f"kit-{item.folder.name}",
        )

    def _explain(self, folder: Path) -> None:
        if fault := self.shell.device.shelf.damaged().get(folder):
            self.shell.ask(say("This kit cannot be opened."), fault.phrase, CANCEL, _deletion(self, folder))


class KitSheet(Sheet):
    extent = (640, 320)

    def __init__(self, shell: "Shell", kit: Kit, in_use: bool) -> None:
        super().__init__(shell)
        self.title, self._kit, self._in_use = kit.name, kit, in_use
        self._device = shell.device

    def build(self) -> Drawn:
        use = say("In use") if self._in_use else say("Use this kit")
        return Grid(
            [
                Button(use, self._use, icon="ok", look=Look.MAIN, enabled=not self._in_use, name="use"),
                Button(say_as("kit", "Rename"), self._ask_name, icon="pencil", name="rename"),
                Button(say_as("kit", "Export"), self._ask_where, icon="export", name="export"),
                Button(say_as("kit", "Delete"), self._confirm, icon="trash", name="delete"),
            ],
            2,
        )

    def _use(self) -> None:
        self._device.shelf.choose(self._kit)
        self._device.refresh_kit()
        self.close()

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self._device.shelf.rename(self._kit, name)
            self._device.refresh_kit()

        self.shell.replace(
            self, KeyboardPage(self.shell, say("The kit's name"), rename, self._kit.name, MAX_NAME)
        )

    def _ask_where(self) -> None:
        drives = sticks()
        answers = [Answer(say("Data folder"), self._export_to_data, "to-data", "folder", Look.PLAIN)]
        answers += [
            Answer(
                say("USB stick {name}", name=drive.name),
                partial(self._export, drive),
                f"to-{drive.name}",
                "usb",
                Look.PLAIN,
            )
            for drive in drives[:2]
        ]
        words = (
            say("Where shall I put the file?")
            if drives
            else say("There is no USB stick. Plug one in and try again, or use the data folder.")
        )
        self.close()
        self.shell.ask(say_as("kit", "Export"), words, *answers)

    def _export_to_data(self) -> None:
        self._export(exchange_folder(self._device.folder))

    def _export(self, folder: Path) -> None:
        def tell(file: Path) -> None:
            self.shell.ask(say("Exported"), say("The kit is in the file {file}.", file=str(file)))

        wait_for(self.shell, partial(self._device.shelf.export, self._kit, folder), tell)

    def _confirm(self) -> None:
        self.close()
        warning = say("“{name}” will be gone for good. Your saved games stay.", name=self._kit.name)
        self.shell.ask(say("Delete this kit?"), warning, CANCEL, _deletion(self.shell.page, self._kit.folder))


class ImportPage(Page):
    title = say("Import a kit")

    def tools(self) -> Sequence[Drawn]:
        return [IconButton("again", self.refresh)]

    def build(self) -> Drawn:
        folder = exchange_folder(self.shell.device.folder)
        if files := files_in([*sticks(), folder], [SUFFIX]):
            return PagedList(files, self._entry, row_height=84)
        where = say(
            "Plug in a USB stick with a {suffix} file on it, or copy one into {folder}. Then look again.",
            suffix=SUFFIX,
            folder=str(folder),
        )
        again = Button(
            say("Look again"), self.refresh, icon="again", look=Look.MAIN, name="look", width=260, height=64
        )
        return Column(_nothing_here(where), again)

    def _entry(self, file: Path) -> Entry:
        icon = "folder" if file.is_relative_to(self.shell.device.folder) else "usb"
        bring = partial(wait_for, self.shell, partial(self.shell.device.shelf.import_, file), self._imported)
        return Entry(file.stem, str(file.parent), bring, lead=icon, name=f"file-{file.stem}")

    def _imported(self, kit: Kit) -> None:
        self.shell.device.refresh_kit()
        self.shell.replace(self, KitSheet(self.shell, kit, self.shell.device.shelf.chosen(kit.kind) == kit))


def emblem(kind: str) -> Drawn:
    if kind == "herceg":
        return Row(*(Figure(piece) for piece in ("cook", "knight", "prince")), gap=0)
    return Row(Car("police"), Car("orange"), gap=12)


def _nothing_here(words: Phrase) -> Drawn:
    return Row(Figure("mascot", width=150), Text(words, LARGE), gap=24, padding=40, fill=WHITE)


def _deletion(page: Page, folder: Path) -> Answer:
    def delete() -> None:
        page.shell.device.shelf.delete(folder)
        page.shell.device.refresh_kit()
        page.refresh()

    return Answer(say_as("kit", "Delete"), delete, icon="trash", look=Look.DANGER)
