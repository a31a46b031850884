"""The real gpiozero, over a simulated lgpio with a Pi 5's chips."""

import sys
from contextlib import closing
from unittest import mock

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory

from hardware import gpio_chip
from hardware.panel import Panel, Pins

PI_5_REVISION = 0xC04170


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_header_is_found_by_its_label_whatever_its_number(tmp_path, monkeypatch, header):
    labels = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", header: "pinctrl-rp1"}
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = mock.MagicMock(error=OSError)
    lgpio.gpiochip_open.side_effect = lambda number: number
    lgpio.gpio_get_chip_info.side_effect = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
    lgpio.gpio_get_mode.return_value = 2
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: PI_5_REVISION)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    lights_only = Pins(roll=None, flip=None, undo=None)
    with mock.patch.dict(sys.modules, lgpio=lgpio), closing(Panel(lights_only, print)) as panel:
        panel.show_status("fine")
        lgpio.gpio_write.assert_any_call(header, lights_only.fine, True)
    gpiozero.Device.pin_factory.close()
