"""Which part is wired to which pin. Numbers are Broadcom's (GPIO17), not places on the header."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from hardware.errors import PinError

Die = tuple[int, int, int, int]  # the centre, one diagonal pair, the other, the middle pair

HIGHEST_PIN = 27
RESERVED = {
    **dict.fromkeys((0, 1), "HAT ID"),
    **dict.fromkeys((2, 3), "I2C"),
    **dict.fromkeys(range(7, 12), "SPI"),
    **dict.fromkeys((14, 15), "UART"),
}
# Each GPIO's place on the header, which is what the owner can count.
HEADER = dict(
    enumerate(
        (
            27,
            28,
            3,
            5,
            7,
            29,
            31,
            26,
            24,
            21,
            19,
            23,
            32,
            33,
            8,
            10,
            36,
            11,
            12,
            35,
            38,
            40,
            15,
            16,
            18,
            22,
            37,
            13,
        )
    )
)
_DICE = ("first_die", "second_die")
_PINS_IN_A_DIE = 4
_NUMBER = re.compile(r"(?:gpio|bcm)? *(\d{1,9})")


@dataclass(frozen=True, slots=True)
class Pins:
    """A part that is None has been left out."""

    roll: int | None = 5
    flip: int | None = 6
    undo: int | None = 13
    fine: int | None = 19
    cannot_see: int | None = 20
    mistake: int | None = 21
    first_die: Die | None = (17, 27, 22, 23)
    second_die: Die | None = (24, 25, 12, 16)
    buzzer: int | None = 18

    def __post_init__(self) -> None:
        users: dict[int, str] = {}
        for part, pin in self:
            if not 0 <= pin <= HIGHEST_PIN:
                raise PinError(
                    "'{part}' is on GPIO{pin}, but the Pi has only GPIO0 to GPIO{highest}. "
                    "Give the GPIO number, not the place on the header.",
                    part=part,
                    pin=pin,
                    highest=HIGHEST_PIN,
                )
            if pin in RESERVED:
                raise PinError(
                    "'{part}' is on GPIO{pin}, which is reserved for {use}.",
                    part=part,
                    pin=pin,
                    use=RESERVED[pin],
                )
            if pin in users:
                raise PinError(
                    "GPIO{pin} is given twice: to '{first}' and to '{second}'.",
                    pin=pin,
                    first=users[pin],
                    second=part,
                )
            users[pin] = part

    def __iter__(self) -> Iterator[tuple[str, int]]:
        """Each pin that is used, after the name of its part."""
        for part, pins in asdict(self).items():
            if pins is not None:
                yield from ((part, pin) for pin in (pins if part in _DICE else (pins,)))

    @classmethod
    def from_table(cls, table: Mapping[str, object]) -> Self:
        """A part that is not named keeps its default, and one set to "none" or false is left out."""
        parts = [field.name for field in fields(cls)]
        chosen: dict[str, Any] = {}
        for key, value in table.items():
            part = re.sub("[ -]", "_", key.strip().casefold())
            if part not in parts:
                raise PinError(
                    "There is no part called '{part}'. The parts are: {parts}.",
                    part=key,
                    parts=", ".join(parts),
                )
            if part in chosen:
                raise PinError("'{part}' is set twice.", part=part)
            chosen[part] = None if _is_left_out(value) else (_die if part in _DICE else _pin)(part, value)
        return cls(**chosen)

    def as_table(self) -> dict[str, int | list[int] | str]:
        return {
            part: "none" if pins is None else list(pins) if part in _DICE else pins
            for part, pins in asdict(self).items()
        }


def _is_left_out(value: object) -> bool:
    return (
        value is False or value == [] or (isinstance(value, str) and value.strip().casefold() in ("", "none"))
    )


def _pin(part: str, value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, str) and (number := _NUMBER.fullmatch(value.strip().casefold())):
        return int(number[1])
    raise PinError("'{part}' must be a GPIO number, such as 17, or \"none\".", part=part)


def _die(part: str, value: object) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or len(value) != _PINS_IN_A_DIE:
        raise PinError(
            "'{part}' must be four GPIO numbers, such as [17, 27, 22, 23], or \"none\".", part=part
        )
    return tuple(_pin(part, pin) for pin in value)
