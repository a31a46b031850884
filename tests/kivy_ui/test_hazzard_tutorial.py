"""From an empty data folder, through the lesson, to the end of a first race."""

import random
from itertools import chain, cycle

import pytest

from companion.hazzard import HAZZARD
from companion.i18n.language import words
from tests.support.hazzard.lessons import rules_needed
from tests.support.screen.harness import running
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import enter_instruction, seeded_die, touch_hazzard
from tests.support.screen.race_table import rendered_deck, rendered_table

pytestmark = pytest.mark.slow


def begin_lesson(screen, language):
    screen.tap(f"language-{language}", "back", "how-to-play", "hazzard")
    screen.finish_work()
    for letter in "ab":
        screen.tap("new-name")
        screen.type(letter)
        screen.tap("done")
    screen.tap("start")


@pytest.mark.parametrize(("language", "seed"), [("hu", 11), ("el", 117)])  # Short races that meet many rules.
def test_a_first_race_by_touch_shows_each_rule_before_it_is_needed(tmp_path, language, seed):
    with running(tmp_path, language=None, die=seeded_die(seed)) as screen:
        begin_lesson(screen, language)
        while screen.has("checklist"):
            assert screen.page.picture or screen.page.item < 0
            assert not flaws(screen)
            screen.tap("next")
        cards = {words(card.text, language): card.key for card in HAZZARD.tutorial(screen.state).cards}
        taught, chance = [], random.Random(seed)
        while True:
            steps = screen.device.view.steps
            if steps.is_rule:
                assert screen.has("task") or screen.page.example
                assert not flaws(screen)
                taught.append(cards[screen.find("headline").text])
            else:
                assert rules_needed(steps.current.task, screen.state) <= set(taught)
            if steps.waiting:
                screen.wait(20)
                assert screen.device.view.steps == steps
                assert not screen.has("roll")
                screen.tap("next")
            elif screen.state.expects:
                touch_hazzard(screen, chance.choice(HAZZARD.choices(screen.state)))
            else:
                break
        assert len(taught) == len(set(taught)) >= 11
        assert screen.has("podium")


def test_a_first_race_under_the_camera_needs_only_the_button_and_a_new_cards_meaning(tmp_path):
    dice = chain((6, 1), (2, 1), (3, 1), cycle((4, 1)))
    with rendered_table(tmp_path, language=None, die=dice.__next__) as (table, screen):

        def read_on(until):
            """Tap the rules away, as impatient children do, and do on the table what each step says."""

            def tick():
                steps = screen.device.view.steps
                if (leg := getattr(steps.current.task, "leg", None)) and not steps.is_rule:
                    if table.pieces[leg.colour] != leg.target:
                        table.put(**{leg.colour: leg.target})
                elif steps.waiting and (steps.is_rule or not steps.current.is_done):
                    screen.device.session.steps.skip()
                return not steps.waiting and until()

            screen.until(tick)

        def roll(then):
            screen.press("roll")
            read_on(lambda: screen.state.expects == then)

        def police(space):
            table.put(police=space)
            read_on(lambda: screen.state.expects == "roll")

        begin_lesson(screen, "hu")
        first, second = screen.state.setup.colours
        screen.tap("next")
        table.put(**{first: "s1", second: "s3"})
        screen.until(lambda: screen.page.item == 1 or screen.wait(0.2))
        table.put(police="s9")
        screen.until(lambda: screen.page.item == 2 or screen.wait(0.2))
        screen.tap("next", "next")
        roll(then="throw")
        table.put(**{first: "s4", second: "s3"})
        roll(then="roll")
        roll(then="card")
        table.lay_card(rendered_deck().faces[0])
        screen.until(lambda: screen.has("verb-forward"))
        enter_instruction(screen, "forward 1")
        read_on(lambda: screen.state.expects == "police")
        table.lay_card(None)
        police("s10")
        roll(then="card")
        taps = screen.taps
        table.lay_card(rendered_deck().faces[0], shift=20)
        read_on(lambda: screen.state.expects == "police")
        police("s9")
        roll(then=None)
        assert screen.taps == taps
        assert screen.device.session.journal.record.actions[2:] == (
            *("roll 2 1", "card forward 1", "police s10"),
            *("roll 3 1", "card forward 1", "police s9", "roll 4 1"),
        )
        assert [screen.state.driver(colour).money for colour in (first, second)] == [35, 25]
        assert screen.has("podium")
