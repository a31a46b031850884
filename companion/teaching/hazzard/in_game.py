"""Changes to the kit that are made in the middle of a race."""

from collections.abc import Sequence

from companion.kits import Kit


def remember_card(kit: Kit, instruction: Sequence[str]) -> Kit:
    """Add a ? card that came up in play to the kit's deck."""
    board = Kit.open(kit.folder).setup["board"]
    return kit.with_setup(board={**board, "cards": [*board["cards"], list(instruction)]})
