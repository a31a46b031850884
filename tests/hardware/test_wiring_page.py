import re
import tomllib

from hardware.pins import Pins
from tests.tools import wiring

REMEDY = "run: python -m tests.tools.wiring"


def test_the_pin_table_and_the_diagram_show_the_default_pins():
    assert wiring.table() in wiring.PAGE.read_text("utf-8"), REMEDY
    assert wiring.diagram() == wiring.DIAGRAM.read_text("utf-8"), REMEDY
    assert wiring.breadboard() == wiring.BREADBOARD.read_text("utf-8"), REMEDY


def test_no_part_is_missing_from_them():
    assert [(wire.setting, wire.pin) for wire in wiring.wires()] == list(Pins())


def test_the_pages_example_is_accepted():
    [example] = re.findall(r"```toml\n(.*?)```", wiring.PAGE.read_text("utf-8"), re.DOTALL)
    pins = Pins.from_table(tomllib.loads(example)["pins"])
    assert (pins.roll, pins.second_die) == (26, None)
