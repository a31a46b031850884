"""The sources of pictures (Pi camera, webcam, video file, script), behind one `Camera` protocol."""

from hardware.cameras.camera import Camera, Frame
from hardware.cameras.choice import open_camera
from hardware.cameras.feed import Feed
from hardware.cameras.scripted import MockCamera, ScriptedCamera

__all__ = ["Camera", "Feed", "Frame", "MockCamera", "ScriptedCamera", "open_camera"]
