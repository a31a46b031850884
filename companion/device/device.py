"""`Device` joins the camera worker, the buttons, the session, the stores and the outputs.

It is the whole product but the screen. Other threads only queue frames and presses. The screen calls `pump`
several times a second to pass them to the session, and then draws the device's attributes.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.core.game import Button, Die, Json
from companion.core.kit_kind import Pieces
from companion.core.phrases import Fault, Phrase, say, sentences
from companion.device.camera_worker import CameraWorker, PacedCameraWorker, camera_opener
from companion.device.demo import Demo
from companion.device.family import Family
from companion.device.notices import Notices, damaged_kit
from companion.device.outputs import Outputs
from companion.device.results import ResultCache
from companion.device.settings import FILE_NAME as SETTINGS_FILE
from companion.device.settings import load_settings, save_settings
from companion.device.subject import Subject
from companion.kits import Kit, KitStore
from companion.registry import KIT_KINDS
from companion.session.journal import Journal, system_die
from companion.session.session import Session
from companion.session.view import SessionEvent, View
from companion.storage.files import phrase_of
from companion.storage.recordings import LOOKS_A_SECOND, Playback
from companion.storage.records import Record
from companion.storage.saved_games import GameStore
from hardware.cameras import Camera
from hardware.errors import PinError
from hardware.panel import Panel
from hardware.speech import VOICES_FOLDER
from hardware.voice import Voice

if TYPE_CHECKING:
    from companion.device.recorder import Recorder
    from vision.tracking.tracker import Frame

SHUT_DOWN = "shut-down"
_WAITING_PRESSES = 20


class Device:
    """Use it from one thread: the camera and the buttons only queue what they bring."""

    def __init__(
        self,
        folder: Path,
        *,
        camera: str | Callable[[], Camera] | None = None,
        demo: str | None = None,
        pin_factory: object = None,
        die: Die = system_die,
        button_clock: Callable[[], float] = time.monotonic,
        clock: Callable[[], float] = time.monotonic,
        looks_a_second: float = LOOKS_A_SECOND,
        start_camera: bool = True,
    ) -> None:
        """`camera` is as `--camera` takes it, or opens one. A demo leaves the saved games alone.

        Without `start_camera`, the camera waits for a call to the method of that name.
        """
        self.folder = folder
        self._die, self._clock = die, clock
        self.notices = Notices()
        self.settings, faults = load_settings(folder)
        for fault in faults:
            self.notices.set(fault, fault)
        self.family = Family(folder)
        self.notices.set("family", self.family.trouble)
        self.demo = Demo.load(demo) if demo else None
        self._playback = Playback(self.demo.recording) if self.demo else None
        self._camera, self._rate = "none" if demo else camera or self.settings.camera, looks_a_second
        self._camera_worker = self._make_camera_worker()
        self.kit_store = KitStore(folder / "kits")
        self.store = GameStore(None if demo else folder)
        self.results = ResultCache()
        self.session: Session | None = None
        self.kit: Kit | None = None
        """The kit that watches the game in play."""
        self.frame: Frame | None = None
        """The camera's latest frame."""
        self.at_play = True
        """False while the table is in other use: the referee rests, and the LEDs are dark."""
        self.steps_covered = False
        """A message or a menu hides the step on show, so its time does not run."""
        self.testing_panel = False
        """True while the wiring check drives the LEDs."""
        self.on_press: Callable[[str], None] = self.press
        """Takes each GPIO press: a button's name, or `SHUT_DOWN`."""
        self.wake: Callable[[], object] = lambda: None
        """Called from any thread when there is something new for `pump`."""
        self._kit_damage: Phrase | None = None
        self._recorder: Recorder | None = None
        self._presses: deque[str] = deque(maxlen=_WAITING_PRESSES)
        self.pin_fault: PinError | None = None
        self.outputs = Outputs(self._open_panel(pin_factory, button_clock), Voice(folder / VOICES_FOLDER))
        self.outputs.configure(self.settings)
        self._resume()
        if start_camera:
            self.start_camera()

    @property
    def is_new(self) -> bool:
        """Nothing has been chosen or played on it yet."""
        return not (self.demo or (self.folder / SETTINGS_FILE).exists() or self.store.ids())

    @property
    def view(self) -> View | None:
        return self.session.view if self.session else None

    @property
    def camera_fault(self) -> Phrase | None:
        """Why there is no picture."""
        return self._camera_worker.camera_fault if self._camera_worker else say("The camera is turned off.")

    def start_camera(self) -> None:
        if self._camera_worker:
            self._camera_worker.on_frame = lambda: self.wake()  # The screen sets `wake` later.
            self._camera_worker.start()

    def new_game(self, setup: Json, *, learning: bool = False) -> None:
        """`setup` is a record's `game`, `players`, `setup`, `house` and `board`. Raises `Fault`.

        A family that is `learning` is shown each rule before it is first needed.
        """
        self._play_on(Journal(Record.from_json(setup)), learning=learning)

    def open_game(self, game_id: int) -> None:
        """Go on with a saved game. Raises `Fault`."""
        self.end_demo()
        self._play_on(self.store.load(game_id))

    def delete_game(self, game_id: int) -> None:
        self.store.delete(game_id)
        if self.session and self.session.journal.id == game_id:
            self.session = None
            self.refresh_kit()

    def start_demo(self, name: str) -> None:
        """Show a game's sample recording in place of the camera, until `end_demo` or the next game."""
        self._switch_to(Demo.load(name))

    def end_demo(self) -> None:
        """Back to the camera, and to the game that was in play."""
        if self.demo:
            self.store.close()
            self.store = GameStore(self.folder)
            self._switch_to(None)

    def press(self, name: str) -> None:
        if self.session and name in tuple(Button):
            self.session.press(Button(name))

    def change_settings(self, **changes: Any) -> None:
        """They hold at once, saved or not. The camera, pins, mains and rotation wait for a restart."""
        self.settings = replace(self.settings, **changes)
        self.notices.set("settings", None)
        try:
            save_settings(self.folder, changes)
        except Fault as fault:
            self.notices.set("settings", sentences(say("The settings were not saved."), fault.phrase))
        self.outputs.configure(self.settings)
        if not self.settings.record:
            self._stop_recording()
        if "real_dice" in changes:
            self._update_subject()

    def reload(self) -> None:
        """Take up what a restored backup has put in the data folder."""
        self.end_demo()
        self.settings, self.family = load_settings(self.folder)[0], Family(self.folder)
        self.outputs.configure(self.settings)
        self.session = None
        self._resume()
        self.refresh_kit()

    def refresh_kit(self) -> None:
        """Call it after the kit store has changed."""
        kind = self.session.journal.game.kit_kind if self.session else None
        self.kit = self.demo.kit if self.demo else self.kit_store.chosen(kind) if kind else None
        # A damaged kit cannot say which game it is for, so it is named wherever a game is left without one.
        damaged = self.kit_store.damaged() if kind and not self.kit else {}
        notices = (damaged_kit(folder.name, fault.phrase) for folder, fault in damaged.items())
        self._kit_damage = next(notices, None)
        self._stop_recording()
        self._update_subject()

    def pump(self) -> list[SessionEvent]:
        """Take in what the buttons and the camera have brought, and return what has happened."""
        while self._presses:
            self.on_press(self._presses.popleft())
        frames = self._take_frames()
        events: list[SessionEvent] = []
        if self.session:
            if self.steps_covered or not self.at_play:
                self.session.steps.hold()
            self.session.tick()
            if self.at_play and not self.demo:
                self.session.play_own_seat()
            events = self.session.take_events()
        self._record(events, frames)
        if self.testing_panel:
            self.outputs.forget()
        else:
            self.outputs.show(self.view if self.at_play else None, events, self.settings)
        self.notices.set("recovery", self.store.recovery)
        self.notices.set("referee", self.session.referee_fault if self.session else None)
        self.notices.set("saving", self.store.trouble)
        return events

    def close(self) -> None:
        self.outputs.close()
        if self._camera_worker:
            self._camera_worker.close()
        self._stop_recording()
        self.store.close()

    def _switch_to(self, demo: Demo | None) -> None:
        if self._camera_worker:
            self._camera_worker.close()
        self.demo, self._playback = demo, Playback(demo.recording) if demo else None
        self.session = self.frame = self.kit = None
        for topic in "demo", "camera", "kit":
            self.notices.set(topic, None)
        self._camera_worker = self._make_camera_worker()
        self._resume()
        self.start_camera()

    def _update_subject(self) -> None:
        """Tell the camera worker what to read. A game without cards can have its dice read with no kit."""
        game = self.session.journal.game if self.session else None
        has_cards = game and game.kit_kind and KIT_KINDS[game.kit_kind].pieces is not Pieces.PAWNS
        is_watchable = self.kit is not None or bool(game and game.referee and not has_cards)
        if self._camera_worker:
            dice = is_watchable and self.settings.real_dice and not self.demo
            self._camera_worker.subject = Subject(self.kit, dice)

    def _make_camera_worker(self) -> CameraWorker | None:
        camera, rate = self._camera, self._rate
        if self.demo:
            return PacedCameraWorker(self.demo.recording, rate)
        if camera == "none":
            return None
        opener = camera_opener(camera, self.settings.mains_hz) if isinstance(camera, str) else camera
        return CameraWorker(opener, rate, self._clock)

    def _open_panel(self, pin_factory: object, clock: Callable[[], float]) -> Panel | None:
        if self.settings.pins is None:
            return None
        try:
            return Panel(self.settings.pins, self._queue_press, pin_factory, clock=clock)
        except PinError as error:
            self.pin_fault = error
            if not self.demo:
                self.notices.set("pins", sentences(phrase_of(error), say("Use the buttons on the screen.")))
            return None

    def _queue_press(self, name: str) -> None:
        self._presses.append(name)
        self.wake()

    def _resume(self) -> None:
        try:
            journal = Journal(self.demo.recording.record) if self.demo else self.store.in_play()
        except Fault as fault:
            self.notices.set("resume", sentences(say("The last game could not be opened."), fault.phrase))
            return
        if journal:
            self._begin(journal)

    def _play_on(self, journal: Journal, *, learning: bool = False) -> None:
        self.end_demo()
        self.store.save(journal)
        if learning and journal.id:
            self.family.start_learning(journal.game.name, journal.id)
        self._begin(journal)

    def _begin(self, journal: Journal) -> None:
        clock = self._playback.clock if self._playback else self._clock
        if self.demo:
            self.session = Session(journal, clock=clock, die=self._die)
        else:
            self.session = Session(
                journal,
                clock=clock,
                die=self._die,
                save=self.store.save,
                learner=self.family,
                is_first_game=self.family.is_first_game(journal.id),
                notes=self.family.notes,
                save_notes=self.family.keep_notes,
            )
        self.refresh_kit()

    def _take_frames(self) -> list["Frame"]:
        """Take the camera's new frames, and show the session their readings."""
        worker = self._camera_worker
        if worker is None:
            return []
        worker.turn = 0 if self.demo else self.settings.camera_turn
        frames, fault = worker.take_frames(), worker.camera_fault
        self.notices.set("camera", fault and sentences(fault, say("You can play by touch.")))
        self.notices.set("kit", worker.reader_notice or self._kit_damage)
        if fault or frames:
            self.frame = None if fault else frames[-1]
        watched = self.session if self.at_play and worker.is_watching else None
        if self.session and not watched:
            self.session.look_away()
        for frame in frames:
            if self.demo and self._playback:
                self._playback.run_to(frame.at, self.session)
                if frame.at > self.demo.recording.end:
                    self.notices.set("demo", say("That was the whole sample. You can go on by touch."))
                    watched = None
            if watched:
                watched.see(frame.reading, frame.at)
        return frames

    def _record(self, events: list[SessionEvent], frames: list["Frame"]) -> None:
        if not (self.settings.record and self.session and self.kit) or self.demo:
            return
        if self._recorder is None:
            if not frames:
                return
            from companion.device.recorder import Recorder  # It needs OpenCV, which the camera has loaded.

            self._recorder = Recorder(self.folder / "recordings", self.kit.folder)
        for event in events:
            self._recorder.add_event(event)
        for frame in frames if self.at_play else ():
            self._recorder.add_frame(frame, self.session.journal.record)
        full = say("The recording has stopped: there is no more room for it.")
        self.notices.set("recording", full if self._recorder.stopped else None)

    def _stop_recording(self) -> None:
        if self._recorder:
            self._recorder.close()
            self._recorder = None
