"""A Herceg Nyer!, by touch."""

from companion.herceg.cards import FACE_DOWN
from tests.support.screen.playing import NAMES, QUIET_ROUND, act, begin, hazzard, herceg, tap_card, tap_row

EXTRAS = ("tricks", "easers", "aggravators", "merlin", "pit", "trampoline", "clown")
SAFE = ("red-turn-1-crown", "black-1", "green-2", "blue-1", "blue-turn", "green-turn", "red-turn", "red-turn")


def tour_herceg(start):
    with start() as screen:
        begin(screen, herceg(*EXTRAS, "short", players=NAMES))
        yield "whim", screen
        screen.tap("whims")
        yield "whims", screen
        screen.tap("extra-route")
        yield "put", screen
        act(screen, "put back", "whim invisible")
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
        assert FACE_DOWN in screen.find("programme").cards
        yield "invisible", screen
        screen.tap("hint")
        yield "empty-hand", screen
        for card in "red-3", "blue-turn-2-crown", "black-1", "green-2-crown", "trick-prince":
            screen.tap("add")
            tap_card(screen, card)
        screen.finish_work()
        yield "hand", screen
        screen.tap("back")
        act(screen, *(f"play {card}" for card in SAFE[5:]))
        screen.wait(2)
        yield "playback", screen
        screen.tap("done")
        yield "black", screen
        screen.tap("hint")
        screen.finish_work()
        yield "black-hint", screen
        screen.tap("back", "menu")
        yield "menu", screen
        screen.tap("pencil")
        tap_row(screen, 3)
        yield "correct", screen
        screen.tap("back", "menu", "camera")
        yield "no-camera", screen
        screen.tap("back")
        screen.key("f")
        yield "refusal", screen


def tour_herceg_endings(start):
    with start() as screen:
        begin(screen, herceg("short", "gentle"), "play red-2", "play red-3-crown")
        screen.finish_work()
        yield "gentle", screen
        act(screen, *["play green-turn"] * 5, "play black-3", "resolve", "resolve")
        yield "lost", screen
        screen.tap("why")
        screen.finish_work()
        yield "post-mortem", screen
        begin(screen, herceg("short"), *QUIET_ROUND)
        yield "flip", screen
        act(screen, *("flip", *QUIET_ROUND) * 3)
        screen.wait(1.6)
        yield "won", screen


def tour_rules(start):
    with start() as screen:
        for game, setup in ("herceg", herceg()), ("hazzard", hazzard(tow="occupant")):
            begin(screen, setup)
            screen.tap("menu", "book")
            for chapter in screen.page.chapters:
                screen.tap(screen.leaf_to(f"topic-{chapter.key}", "topics"))
                yield f"{game}-{chapter.key}", screen
                for leaf in range(2, 9):
                    if screen.has("rules-down"):
                        screen.tap("rules-down")
                        yield f"{game}-{chapter.key}-{leaf}", screen
