"""The sheet that shows the device's notices, such as a full disk, one at a time until dismissed."""

from kivy.properties import ObjectProperty

from kivy_ui.shell import AppSheet
from kivy_ui.widgets import load_kv


class NoticeSheet(AppSheet):
    """Shows the oldest notice. Each is shown once, until it has been put right and comes again."""

    notice = ObjectProperty(None)

    def take_state(self) -> None:
        super().take_state()
        if showing := self.device.notices.showing:
            self.notice = showing[0]
        else:
            self.close()

    def back(self) -> None:
        self.device.notices.dismiss(self.notice)
        self.close()


load_kv(__file__)
