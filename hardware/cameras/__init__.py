"""Every source of pictures, behind one seam."""

from hardware.cameras.camera import Camera, Frame
from hardware.cameras.choice import open_camera
from hardware.cameras.feed import Feed
from hardware.cameras.scripted import MockCamera, ScriptedCamera

__all__ = ["Camera", "Feed", "Frame", "MockCamera", "ScriptedCamera", "open_camera"]
