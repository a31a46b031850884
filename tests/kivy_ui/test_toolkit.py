"""The widgets, and the check that the gallery makes of them."""

import re
import unicodedata

import numpy as np
import pytest

from companion.core.phrases import say
from kivy_ui.toolkit import Button, Column, Layers, Look, Page, PagedList, Picture, Row, Text, lettering
from kivy_ui.toolkit.keyboard import LAYOUTS
from kivy_ui.toolkit.textures import ASSETS, figure, icon
from tests.support.screen.harness import LARGE
from tests.support.screen.inspection import flaws


def show(screen, make):
    page = type("Trial", (Page,), {"build": lambda _: make()})
    return screen.open(page(screen.shell))


def test_text_wraps_then_shrinks_then_admits_defeat():
    text = "The prince is nearest the finish"
    assert lettering.fit(text, 400, 30, 20, False).lines == (text,)
    wrapped = lettering.fit(text, 200, 60, 20, False)
    assert (len(wrapped.lines), wrapped.size) == (2, 20)
    assert lettering.fit(text, 250, 26, 20, False).size < 20
    cut = lettering.fit(text, 60, 20, 20, False)
    assert not cut.whole
    assert cut.lines[-1].endswith("…")


@pytest.mark.parametrize("size", range(12, 21))
def test_lettering_stays_inside_the_width_that_it_was_fitted_to(screen, size):
    setting = lettering.fit(
        "Πήγαινε την κάρτα της σειράς πιο κοντά στην τράπουλα. " * 4, 420, 400, size, True
    )
    assert 350 < lettering.rendered(setting, "left", 1).texture.width <= 420


def test_markup_in_a_name_is_drawn_as_it_was_typed(screen):
    def inked_width(name):
        show(screen, lambda: Text(name, 30))
        dark = np.asarray(screen.shot().convert("L"))[100:] < 128
        return np.ptp(np.flatnonzero(dark.any(axis=0)))

    assert inked_width("[b]Al[/b]") > 3 * inked_width("Al")


@pytest.mark.parametrize("name", ["\x00\x07", "\ud800", " ", "a\n\nb", "李" * 500, "e\u0301" * 30])
def test_any_name_from_a_record_can_be_drawn(screen, name):
    show(screen, lambda: Text(name, name="name", width=200, height=40))
    screen.draw()
    assert screen.find("name").text == name


def test_the_keyboard_has_every_letter_of_the_three_languages():
    keys = "".join(row for rows in LAYOUTS.values() for row in rows)
    greek = {chr(code) for code in range(0x390, 0x3CF) if unicodedata.category(chr(code)) == "Ll"}
    assert set("abcdefghijklmnopqrstuvwxyzáéíóöőúüű") | greek <= set(keys)
    assert not lettering.missing_glyphs(keys + keys.upper())


@pytest.mark.parametrize(("sheet", "texture_of"), [("icons", icon), ("pieces", figure)])
def test_each_sheet_has_a_drawing_for_every_name(screen, sheet, texture_of):
    for name in re.findall(r'^<\w+ id="([^"]+)"', (ASSETS / f"{sheet}.svg").read_text(), re.MULTILINE):
        assert any(texture_of(name).pixels[3::4]), name


def test_a_list_stays_on_its_leaf_when_the_page_is_built_afresh(screen):
    page = show(screen, lambda: PagedList(range(12), lambda number: Text(f"item {number}")))
    screen.tap("list-down", "list-down")
    page.refresh()
    screen.frame()
    assert screen.says("item 11")
    assert not screen.has("list-down")


def test_a_picture_gives_touches_in_its_own_pixels_at_any_zoom_and_size(screen):
    taps = []
    picture = Picture(np.zeros((900, 1600, 3), np.uint8), on_tap=taps.append, name="picture")
    show(screen, lambda: picture)
    screen.resize(LARGE)
    picture.zoom(4, about=(400, 300))
    screen.touch(picture.center)
    screen.touch_picture("picture", (400, 300), (380, 300), (300, 300))
    assert taps == [pytest.approx((400, 300), abs=1)]
    assert picture.region.centre[0] > 450


FLAWED = {
    "cut off": lambda: Text("A sentence that is far too long for its place", width=60, height=20),
    "no glyph": lambda: Text("李"),
    "untranslated": lambda: Text(say("Nobody has put this into Greek")),
    "small target": lambda: Button("Go", print, width=40),
    "overlap": lambda: Layers(Text("one"), Text("two")),
    "outside its place": lambda: Column(Text("one", height=300), Text("two", height=300)),
    "several main buttons": lambda: Row(*(Button(label, print, look=Look.MAIN) for label in "ab")),
}


@pytest.mark.parametrize("flaw", FLAWED)
def test_the_inspection_finds(screen, flaw):
    screen.device.change_settings(language="el")
    show(screen, FLAWED[flaw])
    assert {found.partition(":")[0] for found in flaws(screen)} == {flaw}
