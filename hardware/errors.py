"""Faults in the parts that the owner wired or plugged in."""


class HardwareError(Exception):
    """Keeps its sentence apart from the values, so that the companion can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class CameraError(HardwareError):
    """No picture can be had."""


class PinError(HardwareError):
    """The pins are wrongly chosen, or cannot be used."""


def reason_of(error: BaseException) -> str:
    """What a library gave as the first cause, which it may have wrapped in a message that says nothing."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return str(error).rstrip(".") or type(error).__name__
