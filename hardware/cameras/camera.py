"""The `Camera` protocol that every source of pictures meets, and the errors that they all raise."""

from typing import Any, Protocol

from numpy.typing import NDArray

from hardware.errors import CameraError, reason_of

Frame = NDArray[Any]


class Camera(Protocol):
    def capture(self) -> Frame:
        """What the camera sees now, in BGR. Raises `CameraError`."""

    def close(self) -> None: ...


def no_camera() -> CameraError:
    return CameraError("No camera was found.")


def no_pictures() -> CameraError:
    return CameraError("The camera has stopped sending pictures. Check its cable.")


def camera_failed(error: BaseException) -> CameraError:
    return CameraError("The camera does not work: {reason}.", reason=reason_of(error))
