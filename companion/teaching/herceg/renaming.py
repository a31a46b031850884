"""Correct a finished kit in which a card was taught under the wrong name, by relabelling its pictures."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.herceg.cards import PROGRAMME_CARDS
from companion.kits import Kit
from companion.teaching.herceg.spreads import as_outline, equal_cards
from vision.cards import Faces
from vision.pictures import Picture


@dataclass(frozen=True, slots=True, eq=False)
class TaughtDesign:
    """A kit's cards that share a label and look the same. `indices` are into `Faces.each`."""

    label: str
    picture: Picture
    indices: tuple[int, ...]


def designs_named(kit: Kit, label: str) -> list[TaughtDesign]:
    """The different pictures that a kit knows by one label. A programme card should have only one."""
    named = [(index, face) for index, face in enumerate(_faces(kit).each) if face.label == label]
    shown = []
    for _, face in named:
        (height, width), edge = face.crop.shape[:2], face.margin
        corners = (edge, edge), (width - edge, edge), (width - edge, height - edge), (edge, height - edge)
        shown.append((face.crop, [as_outline(corners)]))
    return [
        TaughtDesign(label, named[group[0]][1].picture, tuple(named[each][0] for each in group))
        for group in equal_cards(shown)
    ]


def rename_design(kit: Kit, design: TaughtDesign, label: str) -> Kit:
    """Store the kit with these cards under another label, and counted as that in its deck."""
    kit = Kit.open(kit.folder)
    each = enumerate(_faces(kit).each)
    faces = Faces(tuple(replace(face, label=label) if i in design.indices else face for i, face in each))
    setup = dict(kit.setup)
    if deck := Counter(setup.get("deck", {})):
        moved = len(design.indices) if design.label in faces.labels else deck[design.label]
        deck[design.label] -= moved
        deck[label] += max(moved, 1)
        setup["deck"] = {card: deck[card] for card in PROGRAMME_CARDS if deck[card] > 0}
    return Kit.write(kit.folder, kit.kind, kit.name, setup, faces)


def _faces(kit: Kit) -> Faces:
    assert isinstance(kit.learnt, Faces)
    return kit.learnt
