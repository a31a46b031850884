import io
import os
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from vision.errors import PictureError
from vision.pictures import decode_picture, encode_jpeg, load_picture

PHOTO = (Path(__file__).parents[1] / "data/herceg-a/photos/001.jpg").read_bytes()
ORIENTATION = 0x0112


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png_claiming(width, height):
    png = saved(Image.new("L", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


PNG = saved(Image.open(io.BytesIO(PHOTO)).reduce(16), "PNG")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_as_its_exif_says(kind):
    lying = Image.new("RGB", (64, 32), "blue")
    lying.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    upright = decode_picture(saved(lying, kind, exif=exif))
    assert upright.shape == (64, 32, 3)
    assert upright[8, 16].tolist() == pytest.approx([0, 0, 255], abs=6)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("L", 90, "JPEG", [90, 90, 90]),
        ("L", 90, "PNG", [90, 90, 90]),
        ("I;16", 90 * 256, "PNG", [90, 90, 90]),
        ("LA", (90, 255), "PNG", [90, 90, 90]),
        ("RGBA", (10, 20, 30, 255), "PNG", [30, 20, 10]),
        ("RGBA", (10, 20, 30, 0), "PNG", [255, 255, 255]),
        ("P", (10, 20, 30), "PNG", [30, 20, 10]),
        ("RGB", (10, 20, 30), "BMP", [30, 20, 10]),
        ("CMYK", (255, 0, 0, 0), "JPEG", [255, 255, 0]),
    ],
)
def test_every_kind_of_pixel_becomes_three_channels(mode, colour, kind, expected):
    picture = decode_picture(saved(Image.new(mode, (16, 16), colour), kind))
    assert picture.dtype == np.uint8
    assert picture[8, 8].tolist() == pytest.approx(expected, abs=3)


@pytest.mark.slow
def test_a_phone_of_fifty_megapixels():
    assert decode_picture(saved(Image.new("L", (8192, 6144)), "JPEG")).shape == (6144, 8192, 3)


@pytest.mark.parametrize(
    "content",
    [PHOTO + b"a motion photo's video", PHOTO[:-2] + b"stray bytes!" + PHOTO[-2:]],
    ids=["after", "within"],
)
def test_what_phones_add_to_a_jpeg_is_harmless(content, capfd):
    assert np.array_equal(decode_picture(content), decode_picture(PHOTO))
    assert capfd.readouterr().err == ""


BAD = {
    "empty": (b"", "empty"),
    "text": (b"Dear diary", "not a picture"),
    "heic": (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
    "half a jpeg": (PHOTO[:90_000], "cut short"),
    "half a jpeg, closed": (PHOTO[:90_000] + PHOTO[-2:], "cut short"),
    "a jpeg's first bytes": (PHOTO[:30], "cut short"),
    "half a png": (PNG[: len(PNG) // 2], "cut short"),
    "56 megapixels": (png_claiming(8000, 7000), "50 megapixels"),
    "a bomb": (png_claiming(60_000, 60_000), "50 megapixels"),
}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause_and_no_noise(content, cause, tmp_path, capfd):
    (tmp_path / "table.jpg").write_bytes(content)
    with pytest.raises(PictureError, match=cause):
        load_picture(tmp_path / "table.jpg")
    assert capfd.readouterr().err == ""


def test_what_is_not_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in {"missing.jpg": "no such file", ".": "folder", "pipe": "device"}.items():
        with pytest.raises(PictureError, match=cause):
            load_picture(tmp_path / name)


def test_random_damage_gives_a_picture_or_a_clear_error(capfd):
    rng, refused = random.Random(0), 0
    for whole in (PNG, encode_jpeg(decode_picture(PNG))):
        for _ in range(200):
            content = bytearray(whole)
            content[rng.randrange(rng.choice((200, len(whole))))] = rng.randrange(256)
            try:
                assert decode_picture(bytes(content)).shape[2] == 3
            except PictureError:
                refused += 1
    assert refused > 100
    assert capfd.readouterr().err == ""
