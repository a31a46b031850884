import pytest

from companion.i18n.language import LANGUAGES
from tests.support.screen.gallery import tours, visit
from tests.support.screen.harness import SMALL
from tests.support.screen.inspection import flaws

pytestmark = pytest.mark.slow

# The two guides take long to walk, and their own tests inspect each step.
TOURS = {name: tour for name, tour in tours().items() if not name.startswith("teach_")}


@pytest.mark.parametrize("tour", TOURS)
def test_no_screen_has_a_flaw_in_any_language(tour):
    """The larger window has more room for everything, so it is left to the gallery's own command."""
    found = {name: flaws(screen) for name, screen in visit(TOURS[tour], [SMALL], LANGUAGES)}
    assert found
    assert not {name: each for name, each in found.items() if each}
