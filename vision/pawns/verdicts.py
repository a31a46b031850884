"""Decides which of the placed pawns the reader is sure of, and says why not of the others."""

import cv2
import numpy as np

from vision.pawns.board import Scene
from vision.pawns.evidence import Evidence, disc_mean
from vision.pawns.images import Floats, floats, shrunk
from vision.pawns.learning import Looks
from vision.pawns.placing import Placing, place
from vision.pawns.plan import PITCH, Plan
from vision.pawns.pose import Pose
from vision.readings import Cause, Doubt, Outline, Pawn

_SURE_MARGIN = 0.1
_CIRCLE = floats([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


def judge(plan: Plan, looks: Looks, scene: Scene) -> tuple[dict[str, Pawn], tuple[Doubt, ...]]:
    evidence = Evidence.of(scene.changes, looks.tables)
    placings = place(plan, evidence.scores(looks.radius), looks.radius)
    pawns = {}
    for name, placing in zip(looks.names, placings):
        spot = placing.spot
        pawns[name] = Pawn(
            None if spot.space is None else plan.ids[spot.space],
            min(placing.rivals.values(), default=1) > _SURE_MARGIN,
        )
    return pawns, ()


def outline_of(pose: Pose, points: Floats) -> Outline:
    return tuple((round(x, 1), round(y, 1)) for x, y in pose.in_picture(points).tolist())
