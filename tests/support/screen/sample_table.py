"""A demo's kit and recording, as an owner's kit and a camera whose playhead a test moves."""

import shutil
from contextlib import contextmanager
from functools import partial

from companion.device.demo import Demo
from hardware.cameras import ScriptedCamera
from tests.support.screen.harness import running
from vision.pictures import load_picture


class Table:
    def __init__(self, screen, recording):
        self.screen, self.recording, self.at = screen, recording, 0.0

    def open_camera(self):
        shots = [(shot.at, partial(load_picture, shot.photo)) for shot in self.recording.shots]
        return ScriptedCamera(shots, lambda: self.at)

    def show(self, at, until):
        self.at = at
        self.screen.until(until)

    def judged(self, status):
        return lambda: (verdict := self.screen.device.view.verdict) and verdict.status is status


def install_kit(folder, game):
    demo = Demo.load(game)
    shutil.copytree(demo.kit.folder, folder / "kits" / game)
    return demo.recording


@contextmanager
def watched_table(folder, game, lockstep=True, **options):
    table = Table(None, install_kit(folder, game))
    with running(folder, camera=table.open_camera, lockstep=lockstep, **options) as table.screen:
        yield table, table.screen
