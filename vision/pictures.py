"""Loads picture files as upright BGR arrays. OpenCV decodes JPEG, and Pillow the other formats."""

import io
import os
import re
import stat
import struct
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.errors import PictureError

Picture = NDArray[np.uint8]
"""Upright, with three channels in OpenCV's order."""

MAX_MEGAPIXELS = 50
# A phone's "50 megapixels" is a round figure: 8192 by 6144 is a little more.
_MAX_PIXELS = MAX_MEGAPIXELS * 1_010_000
_MAX_MEGABYTES = 400
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP")
_JPEG, _PNG = b"\xff\xd8\xff", b"\x89PNG"
_DECODING_FAULTS = (OSError, ValueError, SyntaxError, EOFError, struct.error, cv2.error)
_JPEG_COMPLAINT = re.compile(
    rb"(Corrupt JPEG|Premature end|Invalid SOS|Inconsistent prog|Warning: unk|Unknown Adobe).*\n"
)
_JPEG_LOSS = re.compile(rb"premature end|bad \w+ code|instead of RST", re.IGNORECASE)
_STDERR = 2
# Warnings and standard error belong to the whole process, so one thread at a time may silence them.
_QUIET = threading.Lock()


def load_picture(path: Path) -> Picture:
    """Anything that a phone saves, turned as its EXIF tag says."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise PictureError("This is a folder or a device, not a picture.")
        if status.st_size > _MAX_MEGABYTES * 1_000_000:
            raise PictureError("It is larger than {limit} MB.", limit=_MAX_MEGABYTES)
        content = path.read_bytes()
    except (FileNotFoundError, ValueError) as error:
        raise PictureError("There is no such file or folder.") from error
    except OSError as error:
        raise PictureError("It cannot be used: {reason}.", reason=error.strerror or str(error)) from error
    return decode_picture(content)


def decode_picture(content: bytes) -> Picture:
    if not content:
        raise PictureError("It is empty.")
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with _QUIET, warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=_FORMATS)
            if image.width * image.height > _MAX_PIXELS:
                raise _too_large()
            return _jpeg_pixels(content) if content.startswith(_JPEG) else _pixels(image)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except UnidentifiedImageError as error:
        raise _damaged() if content.startswith((_JPEG, _PNG)) else _unknown(content) from error
    except _DECODING_FAULTS as error:
        raise _damaged() from error


def encode_jpeg(picture: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _jpeg_pixels(content: bytes) -> Picture:
    """OpenCV is three times as quick here as Pillow, but tells of damage only by printing."""
    with _captured_libjpeg_warnings() as complaints:
        picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    if picture is None or _JPEG_LOSS.search(complaints):
        raise _damaged()
    return np.asarray(picture, np.uint8)


@contextmanager
def _captured_libjpeg_warnings() -> Iterator[bytearray]:
    """Collect what is printed to standard error meanwhile, and pass on all that is not libjpeg's."""
    heard = bytearray()
    listening, speaking = os.pipe()
    stderr = os.dup(_STDERR)
    os.set_blocking(listening, False)
    os.set_blocking(speaking, False)
    os.dup2(speaking, _STDERR)
    try:
        yield heard
    finally:
        os.dup2(stderr, _STDERR)
        with io.FileIO(listening) as pipe:
            heard += pipe.read() or b""
        os.close(speaking)
        os.close(stderr)
        if others := _JPEG_COMPLAINT.sub(b"", heard):
            os.write(_STDERR, others)


def _pixels(image: Image.Image) -> Picture:
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif "A" in image.mode or "transparency" in image.info:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    colours = image if image.mode == "RGB" else image.convert("RGB")
    return np.asarray(cv2.cvtColor(np.asarray(colours), cv2.COLOR_RGB2BGR), np.uint8)


def _too_large() -> PictureError:
    return PictureError(
        "The picture has more than {limit} megapixels. Save it smaller.", limit=MAX_MEGAPIXELS
    )


def _damaged() -> PictureError:
    return PictureError("The picture is cut short or damaged. Copy it again.")


def _unknown(content: bytes) -> PictureError:
    if content[4:8] == b"ftyp":
        return PictureError("This is a HEIC or AVIF picture, or a video. Save it as JPEG or PNG.")
    return PictureError("This is not a picture. Use a JPEG or PNG file.")
