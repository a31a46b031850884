import pytest
from gpiozero.pins.mock import MockFactory

from hardware.errors import PinError
from hardware.pins import HEADER, HIGHEST_PIN, Pins


def test_an_empty_table_gives_the_default_pins():
    assert Pins.from_table({}) == Pins()


def test_a_table_survives_the_round_trip():
    pins = Pins(roll=4, undo=None, second_die=None)
    assert Pins.from_table(pins.as_table()) == pins


@pytest.mark.parametrize("spelling", [26, "26", " GPIO26 ", "gpio 26", "BCM26"])
def test_a_pin_is_spelt_as_people_spell_it(spelling):
    assert Pins.from_table({" Cannot-See ": spelling}).cannot_see == 26


@pytest.mark.parametrize("nothing", ["none", " None ", "", False, []])
def test_any_part_may_be_left_out(nothing):
    pins = Pins.from_table(dict.fromkeys(Pins().as_table(), nothing))
    assert list(pins) == []


def test_two_parts_may_swap_their_pins():
    assert Pins.from_table({"roll": 6, "flip": 5}) == Pins(roll=6, flip=5)


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ({"roll": 17}, "GPIO17 is given twice: to 'roll' and to 'first_die'"),
        ({"second_die": [4, 4, 12, 16]}, "GPIO4 is given twice"),
        ({"flip": 2}, "'flip' is on GPIO2, which is reserved for I2C"),
        ({"flip": 0}, "'flip' is on GPIO0, which is reserved for HAT ID"),
        ({"buzzer": 14}, "reserved for UART"),
        ({"first_die": [17, 27, 22, 10]}, "'first_die' is on GPIO10, which is reserved for SPI"),
        ({"undo": 33}, "'undo' is on GPIO33.*not the place on the header"),
        ({"undo": -1}, "'undo' is on GPIO-1"),
        ({"undo": True}, "'undo' must be a GPIO number"),
        ({"undo": 4.5}, "'undo' must be a GPIO number"),
        ({"undo": [4]}, "'undo' must be a GPIO number"),
        ({"first_die": [4, 26]}, "'first_die' must be four"),
        ({"first_die": "4 26"}, "'first_die' must be four"),
        ({"{horn}": 4}, "no part called '{horn}'. The parts are: roll, flip"),
        ({"roll": 4, "Roll": 26}, "'roll' is set twice"),
    ],
)
def test_a_fault_is_named(table, named):
    with pytest.raises(PinError, match=named):
        Pins.from_table(table)


def test_the_places_on_the_header_are_gpiozeros():
    header = MockFactory(revision="c03111").board_info.headers["J8"].pins
    assert [header[HEADER[pin]].name for pin in HEADER] == [f"GPIO{pin}" for pin in range(HIGHEST_PIN + 1)]
