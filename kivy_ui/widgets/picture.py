"""A photograph or the camera's view, with marks on it, that can be tapped, drawn on, zoomed and moved.

Kivy's `Scatter` would scale the marks with the picture. Here they keep their size at any zoom.
"""

import math
from operator import is_

from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from kivy_ui.widgets import paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.buttons import is_in_front
from kivy_ui.widgets.drawing import Sketch, in_dp
from kivy_ui.widgets.textures import Pixels, texture_of
from kivy_ui.widgets.theme import INK, SAND, SOFT_INK
from vision.readings import Point

_DRAG = 10  # dp from which a finger is dragging, not tapping
_LARGEST_TEXTURE = 2048
_MOST_ZOOM = 8


class PictureView(Sketch):
    """All points are in the picture's own pixels, with y downwards.

    `on_tap` gives a point. While it `takes_strokes`, `on_stroke` gives the stroke so far and whether the
    finger has been lifted. Otherwise a drag moves a picture that has been zoomed.
    """

    image = ObjectProperty(None, allownone=True, comparator=is_)
    """BGR or grey."""
    overlays = ObjectProperty((), comparator=is_)
    region = ObjectProperty(None, allownone=True)
    """The `Box` of the picture that is shown, as left, top, width and height. None is all of it."""
    placeholder = StringProperty("no-camera")
    """The icon that stands in for a missing image."""
    takes_strokes = BooleanProperty(False)
    __events__ = ("on_tap", "on_stroke")

    _texture: Texture | None = None

    @property
    def whole(self) -> Box:
        height, width = (9, 16) if self.image is None else self.image.shape[:2]
        return Box(0, 0, width, height)

    @property
    def seen(self) -> Box:
        """The part of the picture that is shown."""
        region: Box = self.region or self.whole
        return region

    @property
    def magnification(self) -> float:
        """Dp to a pixel of the picture."""
        return min(self.box.width / self.seen.width, self.box.height / self.seen.height)

    def to_screen(self, point: Point) -> Point:
        (x, y), (middle_x, middle_y), scale = self.seen.centre, self.box.centre, self.magnification
        return middle_x + (point[0] - x) * scale, middle_y - (point[1] - y) * scale

    def to_picture(self, at: Point) -> Point:
        (x, y), (middle_x, middle_y), scale = self.seen.centre, self.box.centre, self.magnification
        return x + (at[0] - middle_x) / scale, y - (at[1] - middle_y) / scale

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Look closer, or with a factor below 1 from further away, with `about` in the middle."""
        whole = self.whole
        share = min(1, max(1 / _MOST_ZOOM, self.seen.width / whole.width / factor))
        region = Box.around(about or self.seen.centre, whole.width * share, whole.height * share)
        self.region = region.moved_into(whole)

    def draw(self, box: Box) -> None:
        if self.image is None:
            paint.rounded(box, SAND)
            paint.icon(self.placeholder, Box.around(box.centre, min(64, box.height / 2)), SOFT_INK)
            return
        scale, whole = self.magnification, self.whole
        where = Box(*self.to_screen((0, whole.height)), whole.width * scale, whole.height * scale)
        with paint.clipped(box):
            paint.picture(self._sharp_enough(self.image, where.width), where)
            for overlay in self.overlays:
                overlay.paint(self.to_screen)
        left, bottom = max(where.x, box.x), max(where.y, box.y)
        visible = Box(left, bottom, min(where.right, box.right) - left, min(where.top, box.top) - bottom)
        paint.frame(visible.inset(-3), INK, 10, 5)

    def on_image(self, *_: object) -> None:
        self._texture = None

    def on_tap(self, point: Point) -> None:
        """Does nothing by itself."""

    def on_stroke(self, points: list[Point], finished: bool) -> None:
        """Does nothing by itself."""

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.disabled or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        touch.ud.update(stroke=[self.to_picture(in_dp(touch.pos))], dragging=False)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        point, stroke = self.to_picture(in_dp(touch.pos)), touch.ud["stroke"]
        stroke.append(point)
        touch.ud["dragging"] |= math.dist(touch.pos, touch.opos) > dp(_DRAG)
        if touch.ud["dragging"] and self.takes_strokes:
            self.dispatch("on_stroke", list(stroke), False)
        elif touch.ud["dragging"] and self.region:
            back = stroke[0][0] - point[0], stroke[0][1] - point[1]
            self.region = self.region.moved(*back).moved_into(self.whole)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        if is_in_front(self) and not touch.ud["dragging"]:
            self.dispatch("on_tap", touch.ud["stroke"][0])
        elif is_in_front(self) and self.takes_strokes:
            self.dispatch("on_stroke", touch.ud["stroke"], True)
        return True

    def _sharp_enough(self, image: Pixels, width: float) -> Texture:
        wanted = min(image.shape[1], _LARGEST_TEXTURE, max(1, round(dp(width))))
        if self._texture is None or self._texture.width < wanted:
            self._texture = texture_of(image, wanted)
        return self._texture
