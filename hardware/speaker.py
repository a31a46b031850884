"""List the sound cards that ALSA knows, and play samples on one by piping them to `aplay`."""

import io
import shutil
import subprocess
import wave
from dataclasses import dataclass
from typing import NamedTuple

from hardware import sysfs
from hardware.errors import HardwareError

AUTO, DEFAULT = "auto", "default"
LONGEST_SOUND = 45.0  # seconds, in case the sound device hangs


class Samples(NamedTuple):
    """Mono, 16 bits, little-endian."""

    data: bytes
    rate: int

    @classmethod
    def from_wav(cls, content: bytes) -> "Samples":
        with wave.open(io.BytesIO(content)) as file:
            return cls(file.readframes(file.getnframes()), file.getframerate())

    def at_volume(self, percent: int) -> bytes:
        """The gain is the square of the setting, which roughly matches perceived loudness."""
        import numpy as np

        return bytes((np.frombuffer(self.data, "<i2") * (percent / 100) ** 2).astype("<i2").data)


@dataclass(frozen=True, slots=True)
class SoundCard:
    name: str
    on_usb: bool


def sound_cards() -> list[SoundCard]:
    """Those that can play, which a webcam's microphone cannot. USB ones come first."""
    cards = [
        SoundCard(sysfs.read(folder / "id"), "/usb" in str(folder.resolve()))
        for folder in sysfs.find("class/sound/card[0-9]*")
        if any(folder.glob("pcmC*p"))
    ]
    return sorted(cards, key=lambda card: not card.on_usb)


def alsa_device(choice: str) -> str | None:
    """For a card's name, or `AUTO`. None if nothing can play.

    ALSA's own default is the Pi's jack or HDMI, so a USB speaker is preferred to it.
    """
    cards = sound_cards()
    if not (cards and shutil.which("aplay")):
        return None
    chosen = [card for card in cards if card.name.casefold() == choice] or [c for c in cards if c.on_usb]
    return f"sysdefault:CARD={chosen[0].name}" if chosen else DEFAULT


def start_playing(device: str, rate: int) -> subprocess.Popen[bytes]:
    """A player that waits for its samples. Kill it to break off."""
    command = ["aplay", "-q", "-D", device, "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(rate)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def finish_playing(player: subprocess.Popen[bytes], data: bytes) -> None:
    """Raises `HardwareError` with ALSA's reason. Being killed is no error."""
    with player:
        try:
            complaint = player.communicate(data, timeout=LONGEST_SOUND)[1]
        except subprocess.TimeoutExpired:
            player.kill()
            raise HardwareError("The speaker does not answer.") from None
    if player.returncode > 0:
        reason = (complaint.decode(errors="replace").splitlines() or ["aplay"])[-1].rpartition(": ")[2]
        raise HardwareError("The speaker cannot be used: {reason}.", reason=reason)
