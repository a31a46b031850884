"""The doctor's checks of the camera, the pins, the display, the power supply and the speaker."""

from pathlib import Path

from companion.core.phrases import Phrase, say
from companion.device.settings import Settings
from companion.doctor.findings import Finding, Part, fault, fine, note
from companion.storage.files import phrase_of
from hardware import display, health, speaker
from hardware.cameras import Frame
from hardware.effects import RATE
from hardware.errors import HardwareError, PinError
from hardware.panel import Panel
from hardware.pins import HEADER
from hardware.speech import VOICES_FOLDER, Synthesiser

CAMERA_OFF = say("The camera is turned off.")
SMALLEST_PICTURE = 1280  # pixels along the longer side
DARK = 12  # of 255, on average
HOT = 80  # °C, at which a Pi slows itself down


def check_camera(picture: Frame | None, trouble: Phrase | None) -> Finding:
    if trouble == CAMERA_OFF:
        return note(Part.CAMERA, CAMERA_OFF, say("Turn it on under Settings."))
    if picture is None:
        return fault(
            Part.CAMERA,
            trouble or say("The camera has sent no picture yet."),
            say(
                "Shut down, then push the camera's cable well in at both ends. "
                "Close any other program that uses the camera."
            ),
        )
    height, width = picture.shape[:2]
    if picture[::8, ::8].mean() < DARK:
        return fault(
            Part.CAMERA,
            say("The camera's picture is black."),
            say("Take off anything that covers the lens, and switch on a lamp."),
        )
    size = say("It sends pictures of {width} × {height}.", width=width, height=height)
    if max(width, height) < SMALLEST_PICTURE:
        return fault(Part.CAMERA, size, say("That is too small to read cards. Use a Full HD camera."))
    return fine(Part.CAMERA, size)


def check_pins(panel: Panel | None, trouble: PinError | None) -> list[Finding]:
    """`panel` and `trouble` are both None if the pin settings are faulty."""
    if panel:
        wired = dict(panel.pins)
        stuck = [
            fault(
                Part.PINS,
                say("The button on GPIO{pin} is held down.", pin=wired[name]),
                say(
                    "Let it go, or look for a short to ground at header pin {place}. "
                    "On a button with four legs, use two that are diagonally opposite.",
                    place=HEADER[wired[name]],
                ),
            )
            for name in sorted(panel.buttons_down)
        ]
        return stuck or [fine(Part.PINS, say("The pins are ready, and no button is stuck."))]
    if trouble is None:
        off = say("The pins stay off while their settings are faulty.")
        return [fault(Part.PINS, off, say("Correct settings.toml, then start Tableside again."))]
    if not health.is_pi():
        return [note(Part.PINS, phrase_of(trouble), say("Use the buttons on the screen."))]
    remedy = say(
        "Close any other program that uses the pins, or choose others in settings.toml. "
        "If that does not help, run the installer again."
    )
    return [fault(Part.PINS, phrase_of(trouble), remedy)]


def check_display() -> Finding:
    if display.has_desktop():
        return fine(Part.DISPLAY, say("Tableside opens as a window on the desktop."))
    screen = display.find_screen()
    if screen is None:
        remedy = say("Shut down, then check the display's ribbon cable and its two power wires.")
        return fault(Part.DISPLAY, say("No display was found."), remedy)
    width, height = screen.size
    if not display.has_touch():
        return fault(
            Part.DISPLAY,
            say("The display on {connector} does not sense touch.", connector=screen.connector),
            say("Shut down, then push the display's cables well in. A plain monitor needs a mouse."),
        )
    text = say(
        "A touch display of {width} × {height} is on {connector}.",
        width=width,
        height=height,
        connector=screen.connector,
    )
    if screen.on_ribbon and not display.Backlight().available:
        return note(Part.DISPLAY, text, say("It cannot be dimmed. Run the installer again, then restart."))
    return fine(Part.DISPLAY, text)


def check_power() -> list[Finding]:
    state = health.read_health()
    if state is None:
        return [note(Part.POWER, say("Only a Raspberry Pi can measure its power supply."))]
    supply = say("Use the official power supply (15 W for a Pi 4, 27 W for a Pi 5), with no adapter between.")
    faults = []
    if state.low_voltage:
        faults.append(fault(Part.POWER, say("The voltage is too low."), supply))
    elif state.low_voltage_earlier:
        faults.append(fault(Part.POWER, say("The voltage has dipped since the Pi was switched on."), supply))
    if state.celsius and state.celsius >= HOT:
        hot = say("The Pi is at {celsius} °C, and slows down to cool.", celsius=round(state.celsius))
        faults.append(fault(Part.POWER, hot, say("Give it some air, a heat sink or a fan.")))
    return faults or [fine(Part.POWER, say("The power supply is steady."))]


def check_voice(settings: Settings, folder: Path) -> Finding:
    """Plays a moment of silence, since only `aplay` can tell whether a speaker works."""
    plug_in = say("Plug in a USB speaker, or choose another under Settings.")
    device = speaker.alsa_device(settings.speaker)
    if device is None:
        return note(Part.VOICE, say("There is no speaker, or alsa-utils is not installed."), plug_in)
    try:
        speaker.finish_playing(speaker.start_playing(device, RATE), bytes(RATE // 10 * 2))
    except HardwareError as error:
        return (fault if settings.voice else note)(Part.VOICE, phrase_of(error), plug_in)
    synthesiser = Synthesiser(folder / VOICES_FOLDER)
    if not synthesiser.can_speak(settings.language):
        return note(Part.VOICE, say("Tableside cannot speak."), say("Install espeak-ng to give it a voice."))
    if device == speaker.DEFAULT and not display.has_desktop():
        return note(Part.VOICE, say("There is no USB speaker, so sound goes to the jack or HDMI."), plug_in)
    model = synthesiser.piper_model(settings.language)
    voice = model.stem if model else "espeak-ng"
    return fine(
        Part.VOICE,
        say("The voice {voice} speaks through {speaker}.", voice=voice, speaker=device.rpartition("=")[2]),
    )
