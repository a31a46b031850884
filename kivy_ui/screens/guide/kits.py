"""The owner's kits: choose, rename, delete, export and import them."""

from functools import partial
from pathlib import Path

from kivy.properties import ObjectProperty

from companion.core.phrases import say, say_as
from companion.kits import Kit
from companion.kits.archive import SUFFIX
from companion.kits.fields import MAX_NAME
from companion.kits.sticks import exchange_folder, sticks
from companion.registry import GAMES, KIT_KINDS
from kivy_ui.games import SCREENS
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.files import FilePage
from kivy_ui.shell import AppPage
from kivy_ui.widgets import CANCEL, Action, KeyboardPage, ListButton, Look, MenuSheet, load_kv

_DAMAGED = say("This kit cannot be opened.")
_DELETE, _EXPORT = say_as("kit", "Delete"), say_as("kit", "Export")
_MOST_STICKS = 2  # that fit in a dialog beside the data folder


class KitsPage(AppPage):
    kits = ObjectProperty((), force_dispatch=True)
    """Each kit, then the folder of each damaged one."""

    def __init__(self) -> None:
        super().__init__(title=say("Kits"))
        self._store = self.device.kit_store

    def on_show(self) -> None:
        self.kits = [*self._store.kits(), *self._store.damaged()]

    def make_line(self, kit: Kit | Path) -> ListButton:
        if isinstance(kit, Path):
            line = ListButton(words=kit.name, detail=_DAMAGED, icon="warning", name=f"kit-{kit.name}")
            line.bind(on_release=lambda _: self._explain_damage(kit))
            return line
        title = KIT_KINDS[kit.kind].title
        covers = (SCREENS[name].cover for name, game in GAMES.items() if game.kit_kind == kit.kind)
        line = ListButton(
            words=kit.name,
            detail=say("{game}: in use", game=title) if self._store.chosen(kit.kind) == kit else title,
            painter=next(covers, None),
            picture_dp=96,
            name=f"kit-{kit.folder.name}",
        )
        line.bind(on_release=lambda _: self._offer_actions(kit))
        return line

    def pick_file(self) -> None:
        self.app.open(FilePage(say("Import a kit"), [SUFFIX], self._import))

    def _offer_actions(self, kit: Kit) -> None:
        in_use = self._store.chosen(kit.kind) == kit
        use = say("In use") if in_use else say("Use this kit")
        actions = (
            Action(use, partial(self._use, kit), "ok", "use", Look.MAIN, enabled=not in_use),
            Action(say_as("kit", "Rename"), partial(self._ask_name, kit), "pencil", "rename"),
            Action(_EXPORT, partial(self._ask_where, kit), "export"),
            Action(_DELETE, partial(self._ask_to_delete, kit), "trash", "delete"),
        )
        self.app.open(MenuSheet(kit.name, actions))

    def _changed(self) -> None:
        self.device.refresh_kit()
        self.on_show()

    def _use(self, kit: Kit) -> None:
        self._store.choose(kit)
        self._changed()

    def _ask_name(self, kit: Kit) -> None:
        def rename(name: str) -> None:
            self._store.rename(kit, name)
            self._changed()

        self.app.open(KeyboardPage(say("The kit's name"), rename, kit.name, MAX_NAME))

    def _ask_where(self, kit: Kit) -> None:
        export = partial(self._export, kit)
        drives = [
            Action(
                say("USB stick {name}", name=drive.name), partial(export, drive), "usb", f"to-{drive.name}"
            )
            for drive in sticks()[:_MOST_STICKS]
        ]
        data = Action(
            say("Data folder"), lambda: export(exchange_folder(self.device.folder)), "folder", "to-data"
        )
        no_stick = say("There is no USB stick. Plug one in and try again, or use the data folder.")
        self.app.ask(_EXPORT, say("Where shall I put the file?") if drives else no_stick, data, *drives)

    def _export(self, kit: Kit, folder: Path) -> None:
        def tell(file: Path) -> None:
            self.app.ask(say("Exported"), say("The kit is in the file {file}.", file=str(file)))

        wait_for(partial(self._store.export, kit, folder), tell)

    def _import(self, file: Path) -> None:
        def imported(kit: Kit) -> None:
            self._changed()
            self._offer_actions(kit)

        wait_for(partial(self._store.import_, file), imported)

    def _ask_to_delete(self, kit: Kit) -> None:
        warning = say("“{name}” will be gone for good. Your saved games stay.", name=kit.name)
        self.app.ask(say("Delete this kit?"), warning, CANCEL, self._deletion(kit.folder))

    def _explain_damage(self, folder: Path) -> None:
        if fault := self._store.damaged().get(folder):
            self.app.ask(_DAMAGED, fault.phrase, CANCEL, self._deletion(folder))

    def _deletion(self, folder: Path) -> Action:
        def delete() -> None:
            self._store.delete(folder)
            self._changed()

        return Action(_DELETE, delete, "trash", "yes", Look.DANGER)


load_kv(__file__)
