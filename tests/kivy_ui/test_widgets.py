"""The widgets, and the check that the gallery makes of them."""

import re
import unicodedata
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import kivy_ui
from companion.core.phrases import say
from kivy_ui.widgets import (
    Action,
    ActionGrid,
    Column,
    Headline,
    Look,
    PagedList,
    PictureView,
    PushButton,
    Row,
    Text,
    lettering,
)
from kivy_ui.widgets.fonts import drawable, needs_respelling
from kivy_ui.widgets.keyboard import LAYOUTS
from kivy_ui.widgets.pages import Page
from kivy_ui.widgets.textures import ASSETS, figure, icon
from tests.support.screen.harness import running
from tests.support.screen.inspection import flaws


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data"), language="el") as screen:
        yield screen


def show(screen, *widgets):
    page = Page()
    for widget in widgets:
        page.add_widget(widget)
    screen.app.go_home()
    screen.open(page)
    return widgets[0]


def sized(kind, words, width, height):
    return kind(words=words, size_hint=(None, None), size=(width, height))


def test_text_wraps_then_shrinks_then_admits_defeat(screen):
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
    fitted = lettering.fit("Πήγαινε την κάρτα της σειράς πιο κοντά στην τράπουλα. " * 4, 420, 400, size, True)
    assert 350 < lettering.rendered(fitted, "left", 1).texture.width <= 420


def test_markup_in_a_name_is_drawn_as_it_was_typed(screen):
    marked, plain = (show(screen, Text(words=name))._letters.size[0] for name in ("[b]Al[/b]", "Al"))
    assert marked > 3 * plain


@pytest.mark.parametrize("name", ["\x00\x07", "\ud800", " ", "a\n\nb", "李" * 500, "e\u0301" * 30, "\u200b"])
def test_any_name_from_a_record_can_be_drawn(screen, name):
    text = show(screen, sized(Text, name, 200, 40))
    screen.draw()
    assert text.text == name


@pytest.mark.parametrize(
    ("name", "shown"), [("李明", "LiMing"), ("שרה", "srh"), ("Юля", "Юля"), ("Őz Ζωή", "Őz Ζωή")]
)
def test_letters_that_would_be_boxes_or_run_backwards_are_respelt(name, shown):
    assert (drawable(name), needs_respelling(name)) == (shown, shown != name)


def test_the_keyboard_has_every_letter_of_the_three_languages():
    keys = "".join(row for rows in LAYOUTS.values() for row in rows)
    greek = {chr(code) for code in range(0x390, 0x3CF) if unicodedata.category(chr(code)) == "Ll"}
    assert set("abcdefghijklmnopqrstuvwxyzáéíóöőúüű") | greek <= set(keys)
    assert not needs_respelling(keys + keys.upper())


@pytest.mark.parametrize(("sheet", "texture_of"), [("icons", icon), ("pieces", figure)])
def test_each_sheet_has_a_drawing_for_every_name(screen, sheet, texture_of):
    for name in re.findall(r'^<\w+ id="([^"]+)"', (ASSETS / f"{sheet}.svg").read_text(), re.MULTILINE):
        assert any(texture_of(name).pixels[3::4]), name


def test_every_kv_file_is_loaded_by_its_module():
    rules = list(Path(kivy_ui.__file__).parent.rglob("*.kv"))
    assert rules
    assert [each for each in rules if "load_kv(__file__)" not in each.with_suffix(".py").read_text()] == []


def test_a_row_closes_up_over_a_hidden_child_and_gives_it_its_place_back(screen):
    first, second, third = (Text(words=letter) for letter in "abc")
    show(screen, Row(first, second, third))
    first.shown = second.shown = False
    screen.frame()
    assert third.width == 800
    second.shown = first.shown = True
    assert screen.texts() == ["a", "b", "c"]


def test_a_list_is_turned_by_key_or_swipe_and_stays_on_its_page(screen):
    items = show(screen, PagedList(items=range(14), make=lambda number: Text(words=f"item {number}")))
    screen.tap("list-down")
    screen.touch((300, 100), (300, 200), (300, 400))
    items.refresh()
    screen.frame()
    assert screen.texts() == ["item 12", "item 13", "3/3"]
    assert not screen.has("list-down")


def test_a_picture_gives_touches_in_its_own_pixels_at_any_zoom(screen):
    taps = []
    picture = show(screen, PictureView(image=np.zeros((900, 1600, 3), np.uint8), name="picture"))
    picture.bind(on_tap=lambda _, point: taps.append(point))
    picture.zoom(4, about=(400, 300))
    screen.tap("picture")
    screen.touch_picture("picture", (400, 300), (380, 300), (300, 300))
    assert taps == [pytest.approx((400, 300), abs=1)]
    assert picture.region.centre[0] > 450


FLAWED = {
    "cut off": lambda: [sized(Text, "A sentence that is far too long for its place", 60, 20)],
    "no glyph": lambda: [Text(words="李")],
    "untranslated": lambda: [Text(words=say("Nobody has put this into Greek"))],
    "too small to act on": lambda: [sized(Headline, "Move your car three spaces", 200, 26)],
    "too long to act on": lambda: [Headline(words="Go on " * 9)],
    "small target": lambda: [sized(PushButton, "Go", 40, 60)],
    "overlap": lambda: [Text(words="one"), Text(words="two")],
    "outside its place": lambda: [Column(sized(Text, "one", 99, 300), sized(Text, "two", 99, 300))],
    "several main buttons": lambda: [Row(*(PushButton(words=label, look=Look.MAIN) for label in "ab"))],
}


@pytest.mark.parametrize("flaw", FLAWED)
def test_the_inspection_finds(screen, flaw):
    show(screen, *FLAWED[flaw]())
    assert {found.partition(":")[0] for found in flaws(screen)} == {flaw}


def test_no_two_classes_share_a_name_for_kv_would_give_each_the_rules_of_both():
    sources = (path.read_text() for path in Path(kivy_ui.__file__).parent.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert names.most_common(1)[0][1] == 1, names.most_common(3)


def test_a_finger_on_a_button_that_goes_away_does_not_press_its_successor(screen):
    pressed = []
    grid = show(screen, ActionGrid(actions=[Action("a", partial(pressed.append, "a"), name="a")]))
    screen.finger("down", (400, 240))
    grid.actions = [Action("b", partial(pressed.append, "b"), name="b")]
    screen.finger("up", (400, 240))
    screen.wait(1)
    grid.actions = [Action("c", partial(pressed.append, "c"), name="c")]
    screen.tap("c")
    assert pressed == ["c"]
