"""Rendered decks of ? cards that share a layout and differ in a few Greek words, and pictures of a draw."""

from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.support.dice.clutter import any_colour, clouds, ground
from vision.drawn.outline import photograph
from vision.drawn.reader import DrawnCardReader

_FONTS = Path(find_spec("kivy").origin).parent / "data" / "fonts"
_REASONS = ("ΛΑΣΤΙΧΟ!", "Ο ΣΕΡΙΦΗΣ!", "ΤΥΧΗ!", "ΛΑΣΠΗ!", "ΒΕΝΖΙΝΗ!", "Η ΓΕΦΥΡΑ!")
_ORDERS = (
    *((f"ΔΩΣΕ ${n}", f"pay {n}") for n in (5, 10, 15, 20)),
    *((f"ΠΑΡΕ ${n}", f"collect {n}") for n in (5, 10, 15)),
    *((f"ΕΜΠΡΟΣ {n}", f"forward {n}") for n in (2, 3, 4, 5, 6)),
    *((f"ΠΙΣΩ {n}", f"back {n}") for n in (1, 2, 3, 5)),
    ("ΧΑΝΕΙΣ ΣΕΙΡΑ", "miss 1"),
    ("ΠΑΙΞΕ ΞΑΝΑ", "again"),
)
VIEW = 440


class RenderedDeck:
    """`faces` are the cards' artwork, and `meanings` what each says, as an instruction."""

    def __init__(self, seed, count=24):
        self.rng = rng = np.random.default_rng(seed)
        self.size = 600, int(rng.uniform(360, 440))
        self.long_side = rng.uniform(170, 270)
        """In the camera's pixels."""
        paper, ink, frame = 255 - 50 * any_colour(rng), 70 * any_colour(rng), 200 * any_colour(rng)
        self._inks = [tuple(np.int32(colour).tolist()) for colour in (paper, ink, frame)]
        font = rng.choice(("DejaVuSans.ttf", "Roboto-Regular.ttf", "Roboto-Bold.ttf", "Roboto-Italic.ttf"))
        self._font = ImageFont.truetype(str(_FONTS / font), int(rng.uniform(40, 60)))
        self._emblem = ground(rng, 110, 1) if rng.random() < 0.6 else None
        self._framed = rng.random() < 0.7
        reasons = rng.choice(_REASONS, 2, replace=False)
        texts = [(reason, *order) for reason in reasons for order in _ORDERS]
        chosen = [texts[n] for n in rng.choice(len(texts), count, replace=False)]
        self.faces = [self._face(reason, order) for reason, order, _ in chosen]
        self.meanings = [meaning for _, _, meaning in chosen]
        self._table = ground(rng, VIEW // 2, rng.choice((0, 0.3)))

    def draw(self, number, on_top_of=None):
        """A picture of a card laid at any angle, in any light, and the box round it."""
        rng = self.rng
        picture = np.float32(cv2.resize(self._table, (VIEW, VIEW), interpolation=cv2.INTER_CUBIC))
        for each in (number,) if on_top_of is None else (on_top_of, number):
            corners = self.lay(picture, self.faces[each])
        light = (
            rng.uniform(0.5, 1.05) * rng.uniform(0.85, 1, 3) * (1 - 0.35 * clouds(rng, VIEW, 4))[..., None]
        )
        picture = cv2.GaussianBlur(picture * np.float32(light), (0, 0), rng.uniform(0.5, 1.1))
        picture += rng.standard_normal(picture.shape, np.float32) * np.float32(rng.uniform(1, 4))
        return np.uint8(picture.clip(0, 255)), (*np.int32(corners.min(0)), *np.int32(corners.max(0)))

    def lay(self, picture, face):
        rng, (width, height) = self.rng, self.size
        turn = np.exp(1j * rng.uniform(0, 7)) * self.long_side * rng.uniform(0.95, 1.05) / width
        upright = np.array([0, width, width + 1j * height, 1j * height])
        laid = (upright - upright.mean()) * turn
        corners = (
            np.column_stack([laid.real, laid.imag])
            + VIEW / 2
            + rng.uniform(-25, 25, 2)
            + rng.normal(0, 2, (4, 2))
        )
        warp = cv2.getPerspectiveTransform(
            np.float32([upright.real, upright.imag]).T.copy(), np.float32(corners)
        )
        card = np.float32(cv2.warpPerspective(cv2.GaussianBlur(face, (0, 0), 1), warp, (VIEW, VIEW))) / 255
        picture *= 1 - 0.4 * cv2.GaussianBlur(card[..., 3], (0, 0), 2)[..., None]
        picture[:] = picture * (1 - card[..., 3:]) + 255 * card[..., :3]
        return corners

    def _face(self, reason, order):
        (width, height), (paper, ink, frame) = self.size, self._inks
        image = Image.new("RGBA", self.size)
        draw = ImageDraw.Draw(image)
        draw.rounded_rectangle((2, 2, width - 3, height - 3), 24, paper)
        if self._framed:
            draw.rounded_rectangle((26, 26, width - 27, height - 27), 14, outline=frame, width=8)
        if self._emblem is not None:
            image.paste(Image.fromarray(self._emblem), (50, 45))
        draw.text((width - 90, 95), "?", frame, self._font.font_variant(size=110), anchor="mm")
        draw.multiline_text(
            (width / 2, height * 0.64), f"{reason}\n{order}", ink, self._font, anchor="mm", align="center"
        )
        return np.array(image)


def draws(seed, count=24, rounds=2):
    """Show each card once, then draw them all again, every other one onto a pile. Counts what came of it."""
    deck, known, counts = RenderedDeck(seed, count), [], Counter()
    for number in range(count):
        # A card that shows no outline where it first lies is laid again.
        for _ in range(3):
            picture, box = deck.draw(number)
            if card := DrawnCardReader(known).read(picture, box, 80):
                counts[
                    "first: " + ("taken for another" if card.label else "new" if card.sure else "doubt")
                ] += 1
                known.append((str(number), photograph(picture, card.outline)))
                break
            counts["first: not found"] += 1
    reader = DrawnCardReader(known)
    for n, number in enumerate(list(range(count)) * rounds):
        card = reader.read(*deck.draw(number, on_top_of=(number + 1) % count if n % 2 else None), 80)
        label = card and card.label
        counts[
            "recognised" if label == str(number) else "taken for another" if label else "not recognised"
        ] += 1
    return counts
