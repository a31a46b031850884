import pytest

from companion.language import LANGUAGES
from tests.kivy_ui.gallery import tours, visit
from tests.kivy_ui.harness import SMALL
from tests.kivy_ui.inspection import flaws

# The two guides take long to walk, and their own tests inspect each step.
TOURS = {name: tour for name, tour in tours().items() if not name.startswith("teach_")}


@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_has_a_flaw_in_any_language(tour):
    """The larger window has more room for everything, so it is left to the gallery's own command."""
    found = {name: flaws(screen) for name, screen in visit(TOURS[tour], [SMALL], LANGUAGES)}
    assert found
    assert not {name: each for name, each in found.items() if each}
