"""A sheet of large tiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from kivy_ui.toolkit import Button, Column, Drawn, Grid, Sheet, Text, Words

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


@dataclass(frozen=True, slots=True)
class Tile:
    """Its button is named after its icon, even if a `picture` is shown instead."""

    label: Words
    icon: str
    action: Callable[[], object]
    enabled: bool = True
    picture: Callable[[], Drawn] | None = None


class MenuSheet(Sheet):
    """It closes before the chosen tile acts."""

    def __init__(self, shell: "Shell", title: Words, tiles: Sequence[Tile]) -> None:
        super().__init__(shell)
        self.title, self._tiles = title, tiles
        self._columns = 2 if len(tiles) in (2, 4) else 4 if len(tiles) in (7, 8) else 3
        self.extent = 660, 90 + 112 * -(-len(tiles) // self._columns)

    def build(self) -> Drawn:
        return Grid(map(self._button, self._tiles), self._columns)

    def _button(self, tile: Tile) -> Drawn:
        pick = partial(self._pick, tile)
        if tile.picture:
            content = Column(tile.picture(), Text(tile.label, bold=True, align="center"), gap=0)
            return Button(None, pick, content=content, name=tile.icon)
        return Button(tile.label, pick, icon=tile.icon, enabled=tile.enabled, stacked=True, name=tile.icon)

    def _pick(self, tile: Tile) -> None:
        self.close()
        tile.action()
