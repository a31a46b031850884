"""Each game's picture, and the way into its page."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from companion.core.game import Json
from companion.hazzard import HAZZARD, TALLY
from companion.herceg import HERCEG
from kivy_ui.hazzard.dice import POLICE_DIE, paint_die
from kivy_ui.hazzard.race import RacePage
from kivy_ui.hazzard.tally import TallyPage
from kivy_ui.herceg.page import HercegPage
from kivy_ui.toolkit import Box, Page, paint
from kivy_ui.toolkit.theme import GRASS, SKY, SUN, WHITE, mix

if TYPE_CHECKING:
    from kivy_ui.app import Shell

_PAGES: Mapping[str, type[Page]] = {HERCEG.name: HercegPage, HAZZARD.name: RacePage, TALLY.name: TallyPage}
# Each figure, with its middle across and up, and its size, as shares of the picture.
_CASTS = {
    HERCEG.name: (("castle", 0.77, 0.58, 0.72), ("cook", 0.17, 0.36, 0.5), ("prince", 0.46, 0.42, 0.72)),
    HAZZARD.name: (("tree", 0.15, 0.6, 0.5), ("flag", 0.82, 0.62, 0.5), ("police", 0.26, 0.26, 0.48)),
    TALLY.name: (("coin", 0.8, 0.3, 0.34), ("coin", 0.68, 0.24, 0.34), ("trophy", 0.76, 0.7, 0.44)),
}


def show_game(shell: "Shell") -> None:
    """Open the game in play, straight above the home page."""
    assert shell.device.view
    shell.go_home()
    shell.open(_PAGES[shell.device.view.game.name](shell))


def start_game(shell: "Shell", setup: Json) -> None:
    shell.device.new_game(setup)
    show_game(shell)


def paint_cover(game: str, box: Box) -> None:
    size = min(box.height, box.width * 0.7)
    paint.rounded(box, mix(SUN, WHITE, 0.7) if game == TALLY.name else SKY, 12)
    if game != TALLY.name:
        paint.rounded(box.part(0, 0, 1, 0.36), GRASS, 12)
    for figure, across, up, share in _CASTS[game]:
        paint.figure(figure, Box.around(box.at(across, up), size * share))
    if game == HAZZARD.name:
        paint.car("orange", Box.around(box.at(0.64, 0.3), size * 0.62))
    elif game == TALLY.name:
        for pips, ground, across, up, tilt in (5, WHITE, 0.24, 0.64, 12), (3, POLICE_DIE, 0.38, 0.32, -10):
            with paint.turned(box.at(across, up), tilt):
                paint_die(pips, ground, Box.around(box.at(across, up), size * 0.34))
