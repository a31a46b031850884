"""Where each card is at any moment of a task's animation. No Kivy here: `pictures` draws the poses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.verdicts import Mark
from companion.herceg.cards import FACE_DOWN
from companion.herceg.tasks import CardEdit, Gesture, TableTask

IN_PROGRAMME = Gesture.LAY, Gesture.SHOW, Gesture.CLEAR
ENDINGS = Gesture.FALL, Gesture.ARRIVE
_FALLEN_TILT = 70  # degrees


@dataclass(frozen=True, slots=True)
class CardPose:
    """`place` counts along the line, and may lie between two. `lift` is in hops, and `tilt` in degrees."""

    card: str
    place: float
    lift: float = 0
    width: float = 1
    """A share of the card's width, which shrinks to nothing as it turns."""
    scale: float = 1
    tilt: float = 0
    lit: bool = False
    count: int = 0
    """The number of the step that it is taking."""


@dataclass(frozen=True, slots=True)
class LinePose:
    """A line of cards. `places` is its length, which is not whole while a card comes or goes."""

    cards: tuple[CardPose, ...] = ()
    places: float = 0
    winner: CardPose | None = None
    """The prince's figure on its way to the castle. His card stays in the row."""

    @classmethod
    def of(cls, cards: Sequence[str], lit: Sequence[int] = ()) -> "LinePose":
        return cls(
            tuple(CardPose(card, place, lit=place in lit) for place, card in enumerate(cards)), len(cards)
        )


def poses_at(task: TableTask, progress: float) -> tuple[LinePose, LinePose]:
    """The row and the programme, after `progress` edits. A fraction is part of the way through the next."""
    table, count, runner = task, 0, None
    for index, edit in enumerate(task.edits if progress > 0 else ()):
        if edit.gesture is Gesture.STEP:
            count, runner = count + 1 if table.row[edit.place] == runner else 1, table.row[edit.place]
        if progress < index + 1 or edit.gesture in ENDINGS:
            after, share = table.after(edit), min(1, progress - index)
            if edit.gesture in IN_PROGRAMME:
                return LinePose.of(table.row), _programme_pose(table.cards, after.cards, edit, share)
            return _row_pose(table.row, after.row, edit, share, count), LinePose.of(table.cards)
        table = table.after(edit)
    return LinePose.of(table.row, task.spotlight), LinePose.of(table.cards)


def marks_for(task: TableTask) -> list[Mark]:
    """The task's edits to the row as a still picture: arrows and badges on the row as it lies before them."""
    lying: list[int | None] = list(range(len(task.row)))  # for each place, where its card began
    moved, turned, marks = set(), set[int | None](), []
    for edit in (edit for edit in task.edits if edit.gesture not in IN_PROGRAMME + ENDINGS):
        if edit.gesture is Gesture.PUT_IN:
            lying.insert(edit.place, None)
            marks.append(Mark(edit.card, None, edit.place))
        elif edit.gesture in (Gesture.TAKE_OUT, Gesture.REPLACE):
            origin = lying.pop(edit.place) if edit.gesture is Gesture.TAKE_OUT else lying[edit.place]
            marks += [Mark(task.row[origin], origin)] if origin is not None else []
        elif edit.gesture is Gesture.TURN:
            turned ^= {lying[edit.place]}
        else:
            moved.add(lying[edit.place])
            lying.insert(edit.target, lying.pop(edit.place))
    for place, origin in enumerate(lying):
        target = place if origin in moved and origin != place else None
        if origin is not None and (target is not None or origin in turned):
            marks.append(Mark(task.row[origin], origin, target, origin in turned))
    return marks


def badges_for(task: TableTask) -> tuple[tuple[int, str], ...]:
    """The task's edits to the programme as a still picture: an icon for each place that they change."""
    badges: dict[int, str] = {}
    for edit in task.edits:
        if edit.gesture is Gesture.CLEAR:
            badges.update(dict.fromkeys(range(edit.place, len(task.cards)), "close"))
        elif edit.gesture is Gesture.SHOW and edit.place < len(task.cards):
            badges[edit.place] = "no-eye" if edit.card == FACE_DOWN else "eye"
    return tuple(badges.items())


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * share)) / 2


def _turning(pose: CardPose, other_side: str, share: float) -> CardPose:
    card = pose.card if share < 0.5 else other_side
    return replace(pose, card=card, width=abs(1 - 2 * _eased(share)), lift=math.sin(math.pi * share) / 2)


def _row_pose(
    before: Sequence[str], after: Sequence[str], edit: CardEdit, share: float, count: int
) -> LinePose:
    if edit.gesture is Gesture.PUT_IN:  # It is a card being taken out, run backwards.
        return _row_pose(after, before, CardEdit(Gesture.TAKE_OUT, edit.place), 1 - share, 0)
    poses, place, eased = list(LinePose.of(before, (edit.place,)).cards), edit.place, _eased(share)
    card, places = poses[place], float(len(before))
    travelling = replace(card, place=place + (edit.target - place) * eased, lift=math.sin(math.pi * share))
    match edit.gesture:
        case Gesture.TURN | Gesture.REPLACE:
            poses[place] = _turning(card, after[place], share)
        case Gesture.STEP | Gesture.LIFT:
            way = 1 if edit.target > place else -1
            for other in range(place + way, edit.target + way, way):
                poses[other] = replace(poses[other], place=other - way * eased)
            poses[place] = replace(travelling, count=count * (edit.gesture is Gesture.STEP))
        case Gesture.TAKE_OUT:
            poses[place] = replace(card, lift=2 * eased, scale=1 - eased)
            poses[place + 1 :] = (replace(pose, place=pose.place - eased) for pose in poses[place + 1 :])
            places -= eased
        case Gesture.FALL:
            tilt = (place - edit.target) * _FALLEN_TILT * eased
            poses[place] = replace(travelling, tilt=tilt, lift=travelling.lift - eased, scale=1 - eased / 4)
        case Gesture.ARRIVE:
            return LinePose(tuple(poses), places, replace(travelling, lift=3 * travelling.lift))
    return LinePose(tuple(poses), places)


def _programme_pose(before: Sequence[str], after: Sequence[str], edit: CardEdit, share: float) -> LinePose:
    poses, place, eased = list(LinePose.of(before).cards), edit.place, _eased(share)
    if edit.gesture is Gesture.SHOW:
        poses[place] = _turning(poses[place], edit.card, share)
    elif edit.gesture is Gesture.LAY:
        poses.append(CardPose(edit.card, place, lift=2 * (1 - eased), scale=1.4 - 0.4 * eased))
    else:
        poses[place:] = (replace(pose, lift=eased, scale=1 - eased) for pose in poses[place:])
    return LinePose(tuple(poses), max(len(before), len(after)))
