"""A Herceg Nyer!, by touch."""

from companion.herceg import HERCEG
from companion.herceg.cards import FACE_DOWN
from companion.herceg.tasks import TableTask
from tests.support.screen.playing import (
    NAMES,
    QUIET_ROUND,
    act,
    begin,
    herceg,
    tap_card,
    tap_programme,
    tap_row,
)

EXTRAS = ("tricks", "easers", "aggravators", "merlin", "pit", "trampoline", "clown")
SAFE = ("red-turn-1-crown", "black-1", "green-2", "blue-1", "blue-turn", "green-turn", "red-turn", "red-turn")


def each_step(screen, name):
    number = 1
    yield f"{name}-{number}", screen
    while screen.device.view.steps.waiting:
        screen.tap("next-step")
        number += 1
        yield f"{name}-{number}", screen


def tour_herceg(start):
    with start() as screen:
        begin(screen, herceg(*EXTRAS, "short", players=NAMES))
        screen.read_steps()
        yield "whim", screen
        screen.tap("whims")
        yield "whims", screen
        screen.tap("extra-route")
        yield from each_step(screen, "put")
        act(screen, "put back", "whim invisible")
        screen.read_steps()
        yield "first-card", screen
        screen.tap("suit-blue")
        yield "cards", screen
        screen.tap("suit-trick")
        yield "tricks", screen
        screen.tap("trick-routes")
        tap_row(screen, 1)
        yield "arrange", screen
        screen.tap("hint")
        screen.finish_work()
        yield "arrange-hint", screen
        screen.tap("back", "done")
        act(screen, *(f"play {card}" for card in SAFE[:5]))
        screen.read_steps()
        assert FACE_DOWN in screen.find("table").task.cards
        yield "invisible", screen
        tap_programme(screen, 4)
        yield "really", screen
        screen.tap("back", "hint")
        yield "empty-hand", screen
        for card in "red-3", "blue-turn-2-crown", "black-1", "green-2-crown", "trick-prince":
            screen.tap("add")
            tap_card(screen, card)
        screen.finish_work()
        yield "hand", screen
        screen.tap("peek")
        screen.finish_work()
        yield "peek", screen
        screen.tap("back", "back")
        act(screen, *(f"play {card}" for card in SAFE[5:]))
        yield from each_step(screen, "playback")
        screen.tap("done")
        yield "black", screen
        screen.tap("hint")
        screen.finish_work()
        yield "black-hint", screen
        screen.tap("back", "menu")
        yield "menu", screen
        screen.tap("steps")
        yield "last-steps", screen
        screen.tap("back", "menu", "pencil")
        tap_row(screen, 3)
        yield "correct", screen
        screen.tap("back", "menu", "camera")
        yield "no-camera", screen
        screen.tap("back")
        screen.key("f")
        yield "refusal", screen


def tour_herceg_endings(start):
    with start() as screen:
        begin(screen, herceg("short", "gentle"))
        screen.read_steps()
        act(screen, "play red-2", "play red-3-crown")
        yield "gentle", screen
        act(screen, *["play green-turn"] * 5, "play black-3", "resolve", "resolve")
        screen.wait(5)
        yield "lost", screen
        screen.tap("why")
        screen.finish_work()
        yield "post-mortem", screen
        screen.tap("try-again")
        yield from each_step(screen, "try-again")
        begin(screen, herceg("short", "easers"))
        for whim in "advice", "five-cards", "short-programme":
            act(screen, f"whim {whim}", *QUIET_ROUND, "flip")
        act(screen, *QUIET_ROUND)
        screen.read_steps()
        screen.wait(5)
        yield "won", screen
        begin(screen, herceg("short"), *(*QUIET_ROUND, "flip") * 2)
        act(screen, "correct route cook> pit! courtier> dragon route knight> clown prince>", *QUIET_ROUND)
        screen.read_steps()
        yield "flip", screen
        screen.tap("flip")
        yield from each_step(screen, "rebuild")
        screen.tap("home", "new-game", "herceg", "extras")
        screen.finish_work()
        yield "ladder", screen


def tour_herceg_rule_cards(start):
    """Every rule card and every line of the checklist, in the panel in which a family meets a rule."""
    with start() as screen:
        begin(screen, herceg("tricks", "easers", "pit"))
        screen.read_steps()
        tutorial = HERCEG.tutorial(screen.state)
        steps = {card.key: card.as_step() for card in tutorial.cards}
        for key, step in (steps | dict(enumerate(tutorial.checklist))).items():
            screen.device.session.steps.put_first([step])
            screen.frame()
            assert screen.find("table").task != TableTask()
            yield key, screen
            screen.tap("next-step")


def tour_herceg_look_up(start):
    with start() as screen:
        begin(screen, herceg())
        screen.tap("menu", "book")
        for topic in screen.page.topics:
            screen.tap(screen.leaf_to(f"topic-{topic.key}", "topics"))
            yield topic.key, screen
            for leaf in range(2, 9):
                if screen.has("rules-down"):
                    screen.tap("rules-down")
                    yield f"{topic.key}-{leaf}", screen
