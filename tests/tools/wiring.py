"""Draw the wiring diagrams and write the pin table from the default pins.

python -m tests.tools.wiring
"""

import re
from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.mock import MockFactory

from hardware.pins import HEADER, Pins

DOCS = Path(__file__).parents[2] / "docs"
PAGE, DIAGRAM, BREADBOARD = DOCS / "building.md", DOCS / "wiring.svg", DOCS / "breadboard.svg"
TABLE = re.compile(r"^\| Part \| Setting \|.*\n(?:\|.*\n)*", re.MULTILINE)

INK, FAINT, RED = "#3a2a45", "#8d8494", "#d9383f"
WIDTH, TOP, PITCH = 1000, 70, 46
DISPLAY_POWER = {2: "5 V, for the display", 4: "5 V, for the display", 6: "ground, for the display"}
DIE_GROUPS = ("centre", "top left, bottom right", "top right, bottom left", "middle left and right")


class Wire(NamedTuple):
    part: str
    setting: str
    pin: int
    leds: int = 0
    colour: str = RED

    @property
    def circuit(self):
        if self.leds:
            return "680 Ω and an LED" if self.leds == 1 else "two branches, each 680 Ω and an LED"
        return "1 kΩ to the transistor's base" if self.setting == "buzzer" else "the button"


def wires():
    pins = Pins()
    for name in "roll", "flip", "undo":
        yield Wire(f"{name.capitalize()} button", name, getattr(pins, name))
    yield Wire("Green light", "fine", pins.fine, 1, "#2f9a4f")
    yield Wire("Yellow light", "cannot_see", pins.cannot_see, 1, "#ffc233")
    yield Wire("Red light", "mistake", pins.mistake, 1)
    for number, die in enumerate(("first_die", "second_die"), 1):
        for group, pin in zip(DIE_GROUPS, getattr(pins, die), strict=True):
            yield Wire(f"Die {number}: {group}", die, pin, 1 if group == "centre" else 2)
    yield Wire("Buzzer", "buzzer", pins.buzzer)


def table():
    rows = [f"| {w.part} | `{w.setting}` | {w.pin} | {HEADER[w.pin]} | {w.circuit} |\n" for w in wires()]
    return "| Part | Setting | GPIO | Header pin | Through |\n|---|---|---|---|---|\n" + "".join(rows)


def page():
    return TABLE.sub(table(), PAGE.read_text("utf-8"))


def diagram():
    header = MockFactory(revision="c03111").board_info.headers["J8"].pins
    wired = {HEADER[wire.pin]: wire for wire in wires()}
    bottom = TOP + PITCH * len(header) // 2
    shapes = [
        f'<rect width="{WIDTH}" height="{bottom + 20}" fill="white"/>',
        _text(WIDTH / 2, 28, "The header from above, with the USB sockets at the bottom", "middle"),
        f'<rect x="{WIDTH // 2 - 42}" y="{TOP - 24}" width="84" height="{bottom - TOP + 2}" rx="8" '
        f'fill="{INK}"/>',
    ]
    for place, pin in header.items():
        shapes += _pin(place, pin.name, wired.get(place))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 20}" '
        'font-family="sans-serif" font-size="14">\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def _pin(place, name, wire):
    side, y = -1 if place % 2 else 1, TOP + PITCH * ((place - 1) // 2)
    outwards = "end" if side < 0 else "start"

    def x(distance):
        return WIDTH // 2 + side * distance

    fill = "#ffc233" if wire else "#a5d8ff" if name == "GND" else "#e9e6ec"
    yield f'<circle cx="{x(20)}" cy="{y}" r="15" fill="{fill}"/>'
    yield _text(x(20), y + 5, place, "middle")
    if wire is None:
        label = DISPLAY_POWER.get(place) or {"GND": "ground", "3V3": "3.3 V"}.get(name, name)
        yield _text(x(52), y + 5, label, outwards, INK if name in ("GND", "5V", "3V3") else FAINT)
        return
    yield _text(x(52), y - 6, name, outwards)
    yield _text(x(292), y + 5, wire.part, outwards)
    # Each circuit is drawn rightwards from its pin, and mirrored for the left column.
    yield (
        f'<g transform="translate({WIDTH // 2} {y}) scale({side} 1)" fill="none" stroke="{INK}" '
        f'stroke-width="2">{_circuit(wire)}</g>'
    )
    if wire.setting == "buzzer":
        yield _text(x(235), y + 5, "base", outwards)
    if wire.leds or wire.setting == "buzzer":
        for offset in _branches(wire):
            yield _text(x(162), y + offset + 4, "680 Ω" if wire.leds else "1 kΩ", "middle", size=11)


def _branches(wire):
    return (-10, 10) if wire.leds == 2 else (0,)


def _circuit(wire):
    ground = '<path d="M246 0h18m0-10v20m6-16v12m6-8v4"/>'
    if wire.setting == "buzzer":
        return '<path d="M35 0h105m0-7h44v14h-44zm44 7h46"/>'
    if not wire.leds:
        return f'<path d="M35 0h135m40 0h36M170-7h40m-20 0v-9m-8 0h16"/>{ground}'
    branches = (
        f'<path d="M124 0v{y}h16m0-7h44v14h-44zm44 7h20m16-8v16m0-8h26v{-y}"/>'
        f'<path d="M204 {y - 8}v16l16-8z" fill="{wire.colour}"/>'
        for y in _branches(wire)
    )
    return f'<path d="M35 0h89"/>{"".join(branches)}{ground}'


def _text(x, y, words, anchor, colour=INK, size=14):
    return f'<text x="{x:g}" y="{y}" text-anchor="{anchor}" fill="{colour}" font-size="{size}">{words}</text>'


def breadboard():
    """The roll button and the green light, on a breadboard whose holes are 24 apart."""
    pins, holes = (
        Pins(),
        [(x, y) for x in range(250, 720, 24) for y in (*range(60, 160, 24), *range(204, 304, 24), 340)],
    )
    jumpers = (
        (f"pin {HEADER[pins.roll]} (GPIO{pins.roll})", "M170 84H298", "#2a6fdb", 84),
        (f"pin {HEADER[pins.fine]} (GPIO{pins.fine})", "M170 24H466V60", "#2f9a4f", 24),
        ("pin 39 (ground)", "M170 340H250", INK, 340),
    )
    shapes = [
        '<rect width="760" height="400" fill="white"/>',
        '<rect x="226" y="40" width="504" height="324" rx="10" fill="#f1efe9"/>',
        '<path d="M226 180h504" stroke="#ddd9cf" stroke-width="14"/>',
        '<path d="M240 354h476" stroke="#2a6fdb"/>',
        *(f'<circle cx="{x}" cy="{y}" r="3" fill="{FAINT}"/>' for x, y in holes),
        '<g fill="none" stroke-width="5" stroke-linecap="round" stroke-linejoin="round">',
        *(f'<path d="{path}" stroke="{colour}"/>' for _, path, colour, _ in jumpers),
        f'<path d="M346 300v40M610 156v184" stroke="{INK}"/></g>',
        '<path d="M298 156v48M346 156v48M466 132h96M562 108l14-22M610 108l-14-22" '
        'stroke="#777" stroke-width="3"/>',
        f'<rect x="294" y="162" width="56" height="36" rx="4" fill="{INK}"/>',
        f'<circle cx="322" cy="180" r="13" fill="{RED}"/>',
        '<rect x="486" y="123" width="56" height="18" rx="8" fill="#e3c592"/>',
        '<circle cx="586" cy="78" r="15" fill="#2f9a4f"/>',
        *(_text(160, y + 5, words, "end") for words, _, _, y in jumpers),
        _text(360, 185, "roll button", "start"),
        _text(514, 137, "680 Ω", "middle", size=12),
        _text(596, 30, "green LED, long leg on the left", "middle"),
        _text(478, 386, "ground rail", "middle"),
    ]
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 400" font-family="sans-serif">\n'
    return opening + "\n".join(shapes) + "\n</svg>\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
    DIAGRAM.write_text(diagram(), "utf-8")
    BREADBOARD.write_text(breadboard(), "utf-8")
