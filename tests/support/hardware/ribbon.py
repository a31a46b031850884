"""The real picamera2, with a simulated sensor in place of libcamera.

Its constructor, configurations, controls, job queue, timeouts and closing are the package's own code.
"""

import importlib
import os
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np

RELEASES = sorted(Path(sys.prefix, "picamera2").glob("*"))
# What picamera2 imports for the hardware, and for formats and previews that Tableside does not use.
ABSENT = (
    *("libcamera", "libcamera._libcamera", "kms", "pykms", "prctl", "videodev2", "jsonschema", "libarchive"),
    *("av", "Imath", "OpenEXR", "pidng", "pidng.camdefs", "pidng.core", "piexif", "simplejpeg"),
)

COMMON_CONTROLS = ("FrameDurationLimits", "NoiseReductionMode", "AeFlickerMode", "AeFlickerPeriod")
# Each mode's size, and the part of the sensor that it sees.
MODULE_2 = SimpleNamespace(
    controls=COMMON_CONTROLS,
    modes={
        (640, 480): (1000, 752, 1280, 960),
        (1640, 1232): (0, 0, 3280, 2464),
        (1920, 1080): (680, 692, 1920, 1080),
        (3280, 2464): (0, 0, 3280, 2464),
    },
)
MODULE_3 = SimpleNamespace(
    controls=(*COMMON_CONTROLS, "AfMode", "AfTrigger", "LensPosition"),
    modes={
        (1536, 864): (768, 432, 3072, 1728),
        (2304, 1296): (0, 0, 4608, 2592),
        (4608, 2592): (0, 0, 4608, 2592),
    },
)


class Ribbon:
    """The Pi's camera socket."""

    def __init__(self, picamera2):
        self.cable_in = True
        self.metadata = {}
        self.opened = []
        self.held_requests = 0
        self.libcamera = sys.modules["libcamera"]
        self._manager = self.libcamera.CameraManager.singleton()
        self._manager.cameras = []
        self._manager.event_fd = os.eventfd(0)
        self._listener = picamera2.Picamera2._cm
        picamera2.picamera2.DmaAllocator = MagicMock
        picamera2.Picamera2 = _simulated(picamera2.Picamera2, self)

    def attach(self, module, address="/base/soc/i2c0mux/i2c@1/imx708@1a"):
        self._manager.cameras.append(MagicMock(id=address, module=module, properties={}))

    def close(self):
        for device in self.opened:
            device.close()
        for index in list(self._listener.cameras):  # 0.3.31 goes on listening to one that failed to open.
            self._listener.cleanup(index)
        os.close(self._manager.event_fd)


@contextmanager
def ribbon_for(release):
    libcamera = MagicMock()
    libcamera._libcamera.ColorSpace = libcamera._libcamera.Transform = MagicMock  # for isinstance
    absent = {name: libcamera if name == "libcamera" else MagicMock() for name in ABSENT}
    sys.modules.update(absent)
    sys.path.insert(0, str(release))
    try:
        ribbon = Ribbon(importlib.import_module("picamera2"))
        try:
            yield ribbon
        finally:
            ribbon.close()
    finally:
        sys.path.remove(str(release))
        for name in [name for name in sys.modules if name in absent or name.split(".")[0] == "picamera2"]:
            del sys.modules[name]


class _Request:
    configure_count = None  # so that the preview leaves it alone

    def __init__(self, ribbon, size):
        self._ribbon, self._size = ribbon, size
        whole = SimpleNamespace(status=ribbon.libcamera.FrameMetadata.Status.Success)
        self.request = SimpleNamespace(buffers={"main": SimpleNamespace(metadata=whole)})
        self.acquire()

    def acquire(self):
        self._ribbon.held_requests += 1

    def release(self):
        self._ribbon.held_requests -= 1

    def make_array(self, name):
        assert name == "main"
        return np.zeros((*reversed(self._size), 3), np.uint8)

    def get_metadata(self):
        return dict(self._ribbon.metadata)


def _simulated(real, ribbon):
    class Picamera2(real):
        def _initialize_camera(self):
            self.camera = self.camera_manager.cameras[self.camera_idx]
            self.module = self.camera.module
            self.camera_ctrl_info = {name: (MagicMock(), MagicMock()) for name in self.module.controls}
            self.camera_properties_ = {"ColorFilterArrangement": 0}
            self.sensor_resolution, self.sensor_format = max(self.module.modes), "SRGGB10_CSI2P"
            self.controls_set = []
            self._unpowered = threading.Event()
            ribbon.opened.append(self)

        @property
        def camera_controls(self):
            return dict.fromkeys(self.camera_ctrl_info)

        @property
        def sensor_modes(self):
            assert not self.started, "reading the modes reconfigures the camera"
            modes = self.module.modes.items()
            return [
                {"size": size, "crop_limits": crop, "bit_depth": bits}
                for size, crop in modes
                for bits in (8, 10)
            ]

        def configure_(self, camera_config):
            self.check_camera_config(camera_config)
            self.camera_config, self._max_queue_len = camera_config, 0
            self.set_controls(camera_config["controls"])

        def set_controls(self, controls):
            super().set_controls(controls)
            self.controls_set.append(controls)

        def start_(self):
            self.started = True
            self._sensor = threading.Thread(target=self._expose)
            self._sensor.start()

        def stop_preview(self):
            self._unpowered.set()
            self._sensor.join()
            super().stop_preview()

        def _expose(self):
            while not self._unpowered.wait(0.002):
                if ribbon.cable_in:
                    with self.lock, self._requestslock:
                        self._requests.append(_Request(ribbon, self.camera_config["main"]["size"]))
                    os.write(self.notifyme_w, b"\0")

    return Picamera2
