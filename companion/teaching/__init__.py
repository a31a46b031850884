"""The guides: steps that turn an owner's pictures and taps into a lesson, and the lesson into a kit."""

from collections.abc import Sequence

from companion.kits import Kit

__all__ = ["remember_card"]


def remember_card(kit: Kit, instruction: Sequence[str]) -> Kit:
    """Add a ? card that came up in play to the kit's deck."""
    board = Kit.open(kit.folder).setup["board"]
    return kit.with_setup(board={**board, "cards": [*board["cards"], list(instruction)]})
