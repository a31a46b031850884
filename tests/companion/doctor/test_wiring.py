from contextlib import closing

import pytest

from companion.doctor.findings import Grade
from companion.doctor.wiring import WiringCheck
from hardware.pins import HEADER, Pins
from tests.support.hardware.rig import Breadboard

EVERY_PIN = [pin for _, pin in Pins()]


def check_with(board, broken=None):
    """An owner who says no wherever the broken pin should have done something."""
    with closing(board.panel()) as panel:
        wiring = WiringCheck(panel)
        while step := wiring.step:
            driven = {pin for _, pin in board.pins if board.factory.pin(pin).function == "output"}
            high = {pin for pin in driven if board.factory.pin(pin).state} | {step.pin}
            if step.button and step.pin != broken:
                wiring.press(step.button)
            else:
                assert step.button or step.beeps or board.factory.pin(step.pin).state
                wiring.answer(works=broken not in high)
        assert board.lit() <= {"buzzer"}
    return wiring


def test_every_pin_has_its_turn():
    wiring = check_with(Breadboard())
    assert [step.pin for step in wiring.steps] == EVERY_PIN
    assert [finding.grade for finding in wiring.findings] == [Grade.FINE]


@pytest.mark.parametrize("broken", EVERY_PIN)
def test_the_first_fault_names_the_broken_pin(broken):
    first = check_with(Breadboard(), broken).findings[0]
    assert first.grade is Grade.FAULT
    assert f"GPIO{broken}, header pin {HEADER[broken]}." in str(first.remedy)


def test_a_part_that_is_left_out_is_not_asked_about():
    pins = Pins(flip=None, cannot_see=None, first_die=None, buzzer=None)
    assert [step.pin for step in check_with(Breadboard(pins)).steps] == [pin for _, pin in pins]


def test_swapped_buttons_are_told_apart_from_dead_ones():
    with closing(Breadboard().panel()) as panel:
        wiring = WiringCheck(panel)
        wiring.press("shut-down")
        wiring.press("flip")
    assert [str(finding.in_full) for finding in wiring.findings] == [
        "The roll button does not work. It is wired to GPIO6. Move its wire to header pin 29."
    ]
