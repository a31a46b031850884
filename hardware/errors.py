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
