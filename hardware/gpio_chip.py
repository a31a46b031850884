"""gpiozero's lgpio pins, on the chip that drives the 40-pin header, whatever its number.

gpiozero opens chip 0 or 4, and 2.0.1 ignores `chip=`. On a Pi 5 the number depends on the kernel, but the
label does not: `pinctrl-rp1` there, and `pinctrl-bcm2711` on a Pi 4.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

DEVICES = Path("/dev")
_HEADER_LABEL = "pinctrl-"


def header_factory() -> Any | None:
    """None where there is no lgpio, or no such chip."""
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*"))
    with suppress(ImportError):
        if (chip := next(filter(_is_header, numbers), None)) is not None:
            return _factory_on(chip)
    return None


def _is_header(chip: int) -> bool:
    import lgpio

    with suppress(lgpio.error):
        handle = lgpio.gpiochip_open(chip)
        try:
            _, _, _, label = lgpio.gpio_get_chip_info(handle)
            return str(label).startswith(_HEADER_LABEL)
        finally:
            lgpio.gpiochip_close(handle)
    return False


def _factory_on(chip: int) -> Any:
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            LocalPiFactory.__init__(self)  # LGPIOFactory's own would open the wrong chip.
            self._handle, self._chip, self.pin_class = lgpio.gpiochip_open(chip), chip, LGPIOPin

    return HeaderFactory()
