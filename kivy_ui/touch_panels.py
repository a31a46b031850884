"""Touch input with no desktop. Kivy's own `probesysfs` looks only once, and a panel can appear later."""

from kivy.base import EventLoop
from kivy.input.factory import MotionEventFactory

from hardware.display import touch_devices

LOOK_INTERVAL = 2.0  # seconds


class TouchPanels:
    def __init__(self) -> None:
        self._opened: set[str] = set()

    def open_new(self, *_: object) -> None:
        """Give each panel that has none an `mtdev` provider, which reconnects by itself after that."""
        for device in set(touch_devices()) - self._opened:
            self._opened.add(device)
            if provider := MotionEventFactory.get("mtdev"):
                panel = provider(device, device)
                EventLoop.add_input_provider(panel)
                panel.start()
