"""Play on through the real device, with camera faults thrown in, and count what is in use. Linux only."""

import gc
import itertools
import os
import random
import shutil
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from companion.device.demo import Demo
from companion.device.device import Device
from companion.registry import DEMOS
from hardware.cameras import MockCamera
from hardware.memory import release_free_memory
from tests.support.hardware.rig import PATIENCE, Breadboard, plug_in_speakers, write_program
from vision.pictures import load_picture

RATE = 150  # frames a second
FRAMES_A_PICTURE = 100
FRAMES_BETWEEN_FAULTS = 400
PRESSES_A_GAME = 100


class Usage(NamedTuple):
    """Resident megabytes: at rest, and the most since the last look."""

    resting: float
    peak: float
    threads: int
    files: int


def usage():
    gc.collect()
    release_free_memory()
    process = Path("/proc/self")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    (process / "clear_refs").write_text("5")  # This resets the peak.
    resting, peak = (int(status[name].split()[0]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
    return Usage(resting, peak, threading.active_count(), len(list((process / "fd").iterdir())))


class FlakyCamera(MockCamera):
    frames = 0
    broken = False

    def capture(self):
        if self.broken:
            raise OSError("the driver failed")
        picture = super().capture().copy()  # A new array each time, so that one that is kept would show.
        self.frames += 1
        return picture

    def break_down(self):
        self.broken = True

    def plug_in(self):
        self.broken = False
        super().plug_in()


class Family:
    """Plays both sample games by turns, with no regard for what the camera sees."""

    def __init__(self, folder):
        self.counts, self._chance = Counter(), random.Random(0)
        self._board, self._camera = Breadboard(), FlakyCamera()
        demos = [Demo.load(name) for name in DEMOS]
        for number, demo in enumerate(demos):
            shutil.copytree(demo.kit.folder, folder / "kits" / str(number))
        self._demos = itertools.cycle(demos)
        self._mishaps = itertools.cycle((FlakyCamera.unplug, FlakyCamera.hang, FlakyCamera.break_down))
        self._camera.show(load_picture(demos[0].recording.shots[0].photo))
        self._device = Device(
            folder,
            camera=self._camera.open,
            pin_factory=self._board.factory,
            die=lambda: self._chance.randint(1, 6),
            button_clock=self._board.clock,
            looks_a_second=RATE,
        )
        self._device.change_settings(voice=True)
        self._device.on_press = self._pressed
        self._new_game()

    def play_until(self, frames, presses):
        counts = self.counts
        while counts["frames"] < frames or counts["presses"] < presses:
            counts["frames"] = self._camera.frames
            if counts["presses"] < presses * min(1, counts["frames"] / frames):
                self._press()
            if counts["frames"] >= FRAMES_A_PICTURE * counts["pictures"]:
                counts["pictures"] += 1
                self._camera.show(load_picture(next(self._shots).photo))
            if counts["frames"] >= FRAMES_BETWEEN_FAULTS * (counts["camera faults"] + 0.25):
                self._mishap()
            self._pump()
        self._pump_until(lambda: self._device.frame and self._device.frame.still)  # No reading is under way.

    def close(self):
        self._device.close()
        assert self._board.lit() == set()

    def _new_game(self):
        recording = next(self._demos).recording
        self._shots = itertools.cycle(recording.shots)
        self._device.new_game(recording.record.as_json())
        self.counts["games"] += 1

    def _press(self):
        if self._device.view.is_over or self.counts["presses"] >= PRESSES_A_GAME * self.counts["games"]:
            self._new_game()
        view = self._device.view
        self._device.session.act(self._chance.choice(view.game.choices(view.state)))  # a tap on the screen
        self._board.tap(self._chance.choice(("roll", "roll", "flip", "undo")))
        for pin in self._board.factory.pins.values():
            pin.clear_states()  # A mock pin remembers every change.

    def _pressed(self, name):
        self.counts["presses"] += 1
        self._device.press(name)

    def _mishap(self):
        next(self._mishaps)(self._camera)
        self._pump_until(lambda: self._device.camera_fault)
        self._camera.plug_in()
        self._pump_until(lambda: not self._device.camera_fault)
        self.counts["camera faults"] += 1

    def _pump_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "the camera's state was not noticed"
            self._pump()

    def _pump(self):
        before = self._device.frame
        self._device.pump()
        frame = self._device.frame
        if frame and frame.reading and not (before and before.reading is frame.reading):
            self.counts["readings"] += 1
        time.sleep(0.005)


def soak(folder, frames, presses, stages):
    """What was done, and what was in use before, after each stage, and after closing."""
    for program in "espeak-ng", "aplay":  # a process for each sound, in silence
        write_program(folder / "bin", program, "cat >/dev/null")
    plug_in_speakers(folder / "sys", Speaker="usb1")
    usages = [usage()]
    with (
        mock.patch.dict(os.environ, PATH=f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"),
        mock.patch("hardware.sysfs.ROOT", folder / "sys"),
        closing(Family(folder)) as family,
    ):
        for stage in range(1, stages + 1):
            family.play_until(frames * stage // stages, presses * stage // stages)
            usages.append(usage())
    for thread in threading.enumerate():
        if thread.name in ("feed", "camera"):  # Closing does not wait long for a reading to end.
            thread.join(PATIENCE)
    return family.counts, [*usages, usage()]
