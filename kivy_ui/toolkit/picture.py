"""A photograph or the camera's view, with marks on it. Marks are placed in the picture's own pixels."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

import numpy as np
from kivy.graphics.texture import Texture
from kivy.input import MotionEvent
from kivy.metrics import Metrics

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.buttons import Touchable
from kivy_ui.toolkit.layout import Placing
from kivy_ui.toolkit.stage import Stage
from kivy_ui.toolkit.textures import Pixels
from kivy_ui.toolkit.theme import INK, SAND, SOFT_INK, WHITE
from kivy_ui.widgets import paint
from kivy_ui.widgets.overlays import Outline, Overlay, Spot, Trail
from kivy_ui.widgets.textures import texture_of
from vision.readings import Point

_DRAG = 10  # a finger that has gone further than this is not tapping
_LARGEST_TEXTURE = 2048
_MOST_ZOOM = 8


__all__ = ["Outline", "Overlay", "Picture", "Spot", "Trail", "texture_of"]


class Picture(Touchable):
    """Shows a BGR image, or its `region`: left, top, width and height.

    `on_tap` gets a point. `on_drag` gets the stroke so far, and whether the finger has been lifted.
    Without `on_drag`, a drag moves a picture that has been zoomed.
    """

    def __init__(
        self,
        image: Pixels | None = None,
        overlays: Sequence[Overlay] = (),
        *,
        region: Box | None = None,
        on_tap: Callable[[Point], object] | None = None,
        on_drag: Callable[[list[Point], bool], object] | None = None,
        **placing: Unpack[Placing],
    ) -> None:
        super().__init__(**placing)
        self.image, self.overlays, self.region = image, overlays, region
        self.on_tap, self.on_drag = on_tap, on_drag
        self.enabled = bool(on_tap or on_drag)
        self.placeholder = "no-camera"
        self._texture: Texture | None = None
        self._stroke: list[Point] = []
        self._dragging = False

    def show(self, image: Pixels | None, overlays: Sequence[Overlay] = ()) -> None:
        """Cheap to call every frame: it draws only what has changed."""
        if image is not self.image:
            self.image, self._texture = image, None
            self.redraw()
        if overlays is not self.overlays and (overlays or self.overlays):
            self.overlays = overlays
            self.redraw()

    @property
    def whole(self) -> Box:
        height, width = (9, 16) if self.image is None else self.image.shape[:2]
        return Box(0, 0, width, height)

    @property
    def magnification(self) -> float:
        """Design units to a pixel of the picture."""
        region = self.region or self.whole
        return float(min(self.width / region.width, self.height / region.height))

    def to_screen(self, point: Point) -> Point:
        (x, y), scale = (self.region or self.whole).centre, self.magnification
        return self.center_x + (point[0] - x) * scale, self.center_y - (point[1] - y) * scale

    def to_picture(self, at: Point) -> Point:
        (x, y), scale = (self.region or self.whole).centre, self.magnification
        return x + (at[0] - self.center_x) / scale, y - (at[1] - self.center_y) / scale

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Look closer, or with a factor below 1 from further away, with `about` in the middle."""
        whole, region = self.whole, self.region or self.whole
        share = min(1, max(1 / _MOST_ZOOM, region.width / whole.width / factor))
        self._look_at(Box.around(about or region.centre, whole.width * share, whole.height * share))

    def tapped(self, at: Point) -> None:
        if self.on_tap:
            self.on_tap(self.to_picture(at))

    def paint(self, box: Box) -> None:
        if self.image is None:
            paint.rounded(box, SAND)
            paint.icon(self.placeholder, Box.around(box.centre, min(64, box.height / 2)), SOFT_INK)
            return
        scale, whole = self.magnification, self.whole
        where = Box(*self.to_screen((0, whole.height)), whole.width * scale, whole.height * scale)
        with paint.clipped(box):
            paint.picture(self._sharp_enough(self.image, where.width), where, WHITE)
            for overlay in self.overlays:
                overlay.paint(self.to_screen)
        left, bottom = max(where.x, box.x), max(where.y, box.y)
        seen = Box(left, bottom, min(where.right, box.right) - left, min(where.top, box.top) - bottom)
        paint.frame(seen.inset(-3), INK, 10, 5)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        taken = super().on_touch_down(touch)
        if taken:
            self._stroke, self._dragging = [self.to_picture(touch.pos)], False
        return taken

    def on_touch_move(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        point, first = self.to_picture(touch.pos), self._stroke[0]
        gone = point[0] - first[0], point[1] - first[1]
        self._dragging |= bool(np.hypot(*gone) * self.magnification > _DRAG)
        self._stroke.append(point)
        if self._dragging and self.on_drag:
            self._report(finished=False)
        elif self._dragging and self.region:
            self._look_at(self.region.moved(-gone[0], -gone[1]))
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self or not self._dragging:
            return super().on_touch_up(touch)
        touch.ungrab(self)
        self.show_pressed(False)
        self._report(finished=True)
        return True

    def _report(self, *, finished: bool) -> None:
        stage = self.within(Stage)
        if stage and self.on_drag:
            stage.act(self, partial(self.on_drag, list(self._stroke), finished))

    def kept_inside(self, region: Box) -> Box:
        whole = self.whole
        x = max(0, min(region.x, whole.width - region.width))
        return region._replace(x=x, y=max(0, min(region.y, whole.height - region.height)))

    def _look_at(self, region: Box) -> None:
        self.region = self.kept_inside(region)
        self.redraw()

    def _sharp_enough(self, image: Pixels, width: float) -> Texture:
        wanted = min(image.shape[1], _LARGEST_TEXTURE, max(1, round(width * Metrics.density)))
        if self._texture is None or self._texture.width < wanted:
            self._texture = texture_of(image, wanted)
        return self._texture
