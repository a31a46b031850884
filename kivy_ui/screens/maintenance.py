"""What would otherwise need a terminal: a backup on a USB stick, restoring it, a report and a login."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.clock import Clock
from kivy.properties import BooleanProperty

from companion.core.phrases import Fault, Phrase, say, say_n, sentences
from companion.device import backup
from companion.doctor import parts
from companion.doctor.checkup import check_up
from companion.doctor.report import save_report
from companion.kits.sticks import files_in, sticks
from hardware.service import can_show_login, show_login
from kivy_ui.shell import AppPage, Result
from kivy_ui.widgets import Action, Look, MenuSheet, load_kv

_MOST_OFFERED = 6


class MaintenancePage(AppPage):
    busy = BooleanProperty(False)

    def tiles(self, busy: bool) -> list[Action]:
        return [
            Action(say("Back everything up"), self.back_up, "export", "back-up", enabled=not busy),
            Action(say("Restore a backup"), self.choose_backup, "import", "restore", enabled=not busy),
            Action(say("Save a report of a fault"), self.report, "doctor", "report", enabled=not busy),
            Action(
                say("Show a login"),
                self.ask_login,
                "keyboard",
                "login",
                enabled=can_show_login() and not busy,
            ),
        ]

    def back(self) -> None:
        if not self.busy:
            super().back()

    def back_up(self) -> None:
        self._run(partial(backup.back_up, self.device.folder, _stick()), self._written)

    def report(self) -> None:
        camera = parts.check_camera(self.frame.picture if self.frame else None, self.device.camera_fault)
        pins = parts.check_pins(self.device.outputs.panel, self.device.pin_fault)
        findings = check_up(self.device.folder, [camera, *pins])
        self._run(partial(save_report, self.device.folder, findings, _stick()), self._written)

    def choose_backup(self) -> None:
        _stick()
        # By length first, so that number 10 counts as later than number 9.
        files = sorted(files_in(sticks(), [backup.SUFFIX]), key=lambda file: (len(file.name), file.name))
        if not files:
            raise Fault(say("There is no backup on the USB stick."))
        offered = files[::-1][:_MOST_OFFERED]
        tiles = [Action(file.stem, partial(self._ask_restore, file), "usb", file.stem) for file in offered]
        self.app.open(MenuSheet(say("Which backup? The newest is first."), tiles))

    def ask_login(self) -> None:
        self.app.ask(
            say("Show a login"),
            say("Tableside closes, and you need a keyboard. It comes back when the Pi is restarted."),
            Action(say("Cancel"), lambda: None, "close", "cancel"),
            Action(say("Show a login"), show_login, "keyboard", "yes", Look.MAIN),
        )

    def _ask_restore(self, file: Path) -> None:
        restore = partial(self._run, partial(backup.restore, file, self.device.folder), self._restored)
        self.app.ask(
            say("Restore a backup"),
            say("Its games and kits are added. Its settings and players' pictures replace these."),
            Action(say("Cancel"), lambda: None, "close", "cancel"),
            Action(say("Restore"), restore, "import", "yes", Look.MAIN),
        )

    def _run(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        def job_then_idle() -> Result:
            try:
                return job()
            finally:
                Clock.schedule_once(lambda _: setattr(self, "busy", False))

        self.busy = True
        self.app.work(self, job_then_idle, done)

    def _written(self, file: Path) -> None:
        self._tell(say("It is saved as {file}. You can pull the stick out.", file=file.name))

    def _restored(self, restored: backup.Restored) -> None:
        self.device.reload()
        self.app.publish()
        games = say_n("{n} game was restored.", "{n} games were restored.", restored.games)
        self._tell(sentences(games, say_n("{n} kit was restored.", "{n} kits were restored.", restored.kits)))

    def _tell(self, words: Phrase) -> None:
        self.app.ask(say("Done"), words)


def _stick() -> Path:
    if found := sticks():
        return found[0]
    raise Fault(say("Plug in a USB stick, wait a moment, and try again."))


load_kv(__file__)
