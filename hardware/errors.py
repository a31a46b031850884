"""Faults in the parts that the owner wired or plugged in."""

from vision.errors import TemplateError


class HardwareError(TemplateError):
    """A part is missing or does not work."""


class CameraError(HardwareError):
    """No picture can be had."""


class PinError(HardwareError):
    """The pins are wrongly chosen, or cannot be used."""


def reason_of(error: BaseException) -> str:
    """What a library gave as the first cause, which it may have wrapped in a message that says nothing."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error).rstrip(".") or type(error).__name__
