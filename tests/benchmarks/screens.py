"""The screen's speed and memory.

python -m tests.benchmarks.screens [start] [idle] [taps] [pages] [memory] [monkey]
"""

import gc
import json
import os
import random
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import cv2

from companion.cli.output import progress
from companion.registry import DEMOS
from companion.session.journal import Journal
from companion.storage.saved_games import GameStore
from hardware.cameras import MockCamera
from tests.support.screen.harness import running
from tests.support.screen.monkey import romp
from tests.support.screen.playing import begin, seeded_die
from tests.support.screen.process import launched
from tests.support.screen.sample_table import install_kit
from vision.pictures import load_picture

STARTS = 5
SETTLING_SECONDS, IDLE_SECONDS = 15, 20
TAPS, OPENINGS = 60, 20
ROMPS, STEPS = 6, 1000
FULL_HD = 1920, 1080
_DETOURS = ("home", "menu", "hint", "undo", "redo", "camera-view", "board", "row", "programme")


def start():
    """From launching the command to READY, which it sends when its first frame has been drawn."""
    for game in None, *DEMOS:
        walls, cpus = [], []
        with tempfile.TemporaryDirectory() as name:
            options = _saved_game(Path(name), game) if game else ()
            for _ in range(STARTS):
                began = time.monotonic()
                with launched("--data", name, *options) as (process, manager):
                    manager.recv(99)
                    walls.append(time.monotonic() - began)
                    cpus.append(_cpu_seconds(process.pid))
        what = f"resuming {game} with its camera" if game else "home page"
        print(f"start, {what}: {median(walls):.2f} s, {median(cpus):.2f} s of CPU (median of {STARTS})")


def idle():
    """The whole process with no camera, while nobody touches it."""
    for game in None, *DEMOS:
        with tempfile.TemporaryDirectory() as name:
            if game:
                _saved_game(Path(name), game)
            with launched("--data", name, "--camera", "none") as (process, manager):
                manager.recv(99)
                time.sleep(SETTLING_SECONDS)
                before = _cpu_seconds(process.pid)
                time.sleep(IDLE_SECONDS)
                share = (_cpu_seconds(process.pid) - before) / IDLE_SECONDS
        print(f"idle, {game or 'first page'}: {share:.1%} of a core")


def memory():
    """The whole process, watching 1080p pictures to the end of a recording."""
    for game in DEMOS:
        with tempfile.TemporaryDirectory() as name:
            options = _saved_game(Path(name), game)
            with launched("--data", name, "--window", "1280x720", *options) as (process, manager):
                for _ in range(20):  # Two seconds apart.
                    manager.recv(99)
                status = Path(f"/proc/{process.pid}/status").read_text()
        peak = next(int(line.split()[1]) for line in status.splitlines() if line.startswith("VmHWM"))
        print(f"memory, {game}: {peak / 1024:.0f} MB at the peak")


def taps():
    """From a finger lifting, or a pin falling, to the next frame. The reader never rests meanwhile."""
    for game in DEMOS:
        with tempfile.TemporaryDirectory() as name:
            recording = install_kit(Path(name), game)
            camera = _Restless(load_picture(shot.photo) for shot in recording.shots)
            with running(Path(name), camera=camera.open, die=seeded_die(0)) as screen:
                begin(screen, recording.record.setup, *recording.record.actions)
                screen.until(lambda screen=screen: screen.page.kit)
                gc.freeze()  # as the command does
                camera.reader = screen.device.kit.reader()
                _report(game, [_tap(screen, random.Random(tap), recording) for tap in range(TAPS)])


def pages():
    """From a finger lifting to the first frame of the page that it opens, with no camera."""
    routes = {"settings": ("settings",), "keyboard": ("new-game", "herceg", "new-name")}
    with tempfile.TemporaryDirectory() as name, running(Path(name)) as screen:
        for page, (*way, key) in routes.items():
            screen.tap(*way)
            timings = []
            for _ in range(OPENINGS):
                _rest(screen)
                timings.append(_timed_tap(screen, screen.find(key)))
                screen.tap("back")
            _report(page, timings)


def monkey():
    met = set()
    for seed in progress(range(ROMPS)):
        with tempfile.TemporaryDirectory() as name:
            picture = load_picture(install_kit(Path(name), list(DEMOS)[seed % 2]).shots[seed].photo)
            camera = MockCamera(picture).open if seed % 3 == 2 else "none"
            with running(Path(name), camera=camera, die=seeded_die(seed)) as screen:
                met |= romp(screen, seed, STEPS)
    print(f"monkey: {ROMPS * STEPS} steps on {len(met)} kinds of page, with no crash and no dead end")


class _Restless(MockCamera):
    """Keeps the camera's thread reading one picture after another, but shows the referee nothing new."""

    reader = None

    def __init__(self, pictures):
        pictures = [cv2.resize(picture, FULL_HD) for picture in pictures]
        super().__init__(pictures[0])
        self._pictures = cycle(pictures)

    def capture(self):
        until = time.monotonic() + 0.2
        while self.reader and time.monotonic() < until:
            self.reader.read(next(self._pictures))
        return super().capture()


def _tap(screen, chance, recording):
    if screen.device.view.is_over:
        begin(screen, recording.record.setup, *recording.record.actions)
    with screen.held_still():
        screen.device.session.look_away()  # or the referee would hold a tap until it had seen the table
        while screen.device.view.steps.waiting:
            screen.device.session.steps.skip()
        _rest(screen)
        if screen.has("roll") and chance.random() < 0.5:
            return _timed(screen, lambda: screen.press("roll"))
        targets = [target for target in screen.targets() if target.name not in _DETOURS]
        return _timed_tap(screen, chance.choice(targets))


def _rest(screen):
    screen.wait(5)
    gc.collect()  # as the command does when the screen comes to rest
    screen.draw()
    screen.window.flip()


def _timed_tap(screen, target):
    point = screen.centre(target)
    screen.finger("down", point)
    return _timed(screen, lambda: screen.finger("up", point))


def _timed(screen, act):
    """Milliseconds of wall and CPU time until the page is built, and then until it is drawn."""
    marks = [(time.monotonic(), time.thread_time())]
    act()
    marks.append((time.monotonic(), time.thread_time()))
    screen.draw()
    screen.window.flip()
    marks.append((time.monotonic(), time.thread_time()))
    return [1000 * (end[clock] - marks[0][clock]) for end in marks[1:] for clock in (0, 1)]


def _report(what, timings):
    names = "built, wall", "built, CPU", "drawn, wall", "drawn, CPU"
    for name, times in zip(names, zip(*timings, strict=True), strict=True):
        most = quantiles(times, n=20)[-1]
        print(f"taps, {what}, {name}: median {median(times):.0f} ms, 95% within {most:.0f} ms")


def _saved_game(folder, game):
    """A kit, a game in play and a 1080p recording of it. Returns the options that play the recording."""
    recording = install_kit(folder, game)
    store = GameStore(folder)
    store.save(Journal(recording.record))
    store.close()
    timeline = [{"at": shot.at, "photo": shot.photo.name} for shot in recording.shots]
    for shot in recording.shots:
        cv2.imwrite(str(folder / shot.photo.name), cv2.resize(load_picture(shot.photo), FULL_HD))
    written = {"format": 1, "record": recording.record.as_json(), "timeline": timeline, "end": recording.end}
    (folder / "recording.json").write_text(json.dumps(written))
    return "--camera", folder / "recording.json"


def _cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    # An installed package has its bytecode, even where a checkout is not allowed to write any.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(tempfile.gettempdir()) / "tableside-bytecode")
    parts = {"start": start, "idle": idle, "taps": taps, "pages": pages, "memory": memory, "monkey": monkey}
    for part in sys.argv[1:] or parts:
        parts[part]()
