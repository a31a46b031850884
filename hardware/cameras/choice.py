"""Open the camera that the `--camera` option names: a Pi camera, a webcam or a video file."""

from pathlib import Path

from hardware.cameras.camera import Camera
from hardware.cameras.pi import open_pi_camera
from hardware.errors import CameraError

_LONGEST_INDEX = 3  # digits


def open_camera(choice: str, *, mains_hz: int = 50) -> Camera:
    """`choice` is "auto" (a Pi camera, or else a USB webcam), a webcam's index, or a video file."""
    # Imported on the feed's thread, so that the first screen need not wait for OpenCV.
    from hardware.cameras.video import Video
    from hardware.cameras.webcam import Webcam, webcam_numbers

    word = choice.strip().casefold()
    if word == "auto":
        try:
            return open_pi_camera(mains_hz)
        except CameraError:
            index = next(iter(webcam_numbers()), None)
            if index is None:
                raise
        return Webcam(index, mains_hz)
    if word.isdecimal() and len(word) <= _LONGEST_INDEX:
        return Webcam(int(word), mains_hz)
    return Video(Path(choice))
