"""Each player's picture and colour, and the sheet on which they are chosen."""

from functools import partial
from zlib import crc32

from kivy.properties import ObjectProperty

from companion.device.family import Avatar
from kivy_ui.plan import DEVICE_NAME
from kivy_ui.shell import AppSheet, running_app
from kivy_ui.widgets import Action, Box, Look, Painter, load_kv, paint
from kivy_ui.widgets.theme import WHITE, mix, piece_style

PICTURES = (
    *("prince", "knight", "cook", "courtier", "merlin", "clown"),
    *("dragon", "black-knight", "castle", "police", "crown", "star"),
)
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown")


def avatar_of(name: str) -> Avatar:
    """Until a player chooses, the name decides."""
    if name.startswith(DEVICE_NAME):
        return Avatar("mascot", "grey")
    chosen = running_app().device.family.avatar(name)
    if chosen and chosen.picture in PICTURES:
        return chosen
    colour, picture = divmod(crc32(name.encode(errors="ignore")), len(PICTURES))
    return Avatar(PICTURES[picture], COLOURS[colour % len(COLOURS)])


def avatar_painter(name: str) -> Painter:
    return partial(paint_avatar, avatar_of(name))


def paint_avatar(avatar: Avatar, box: Box) -> None:
    square, colour = box.fitting(), piece_style(avatar.colour).paint
    paint.disc(square.centre, square.width / 2, colour)
    paint.disc(square.centre, square.width * 0.43, mix(colour, WHITE, 0.6))
    paint.figure(avatar.picture, square.inset(square.width * 0.12))


class AvatarSheet(AppSheet):
    pictures = ObjectProperty(())
    colours = ObjectProperty(())

    def __init__(self, player: str) -> None:
        super().__init__(title=player)
        self._player = player
        self._show(avatar_of(player))

    def _show(self, chosen: Avatar) -> None:
        def offer(avatar: Avatar, name: str) -> Action:
            look = Look.CHOSEN if avatar == chosen else Look.PLAIN
            pick, painter = partial(self._pick, avatar), partial(paint_avatar, avatar)
            return Action(None, pick, name=name, look=look, painter=painter)

        self.pictures = [offer(Avatar(picture, chosen.colour), picture) for picture in PICTURES]
        self.colours = [offer(Avatar(chosen.picture, colour), colour) for colour in COLOURS]

    def _pick(self, avatar: Avatar) -> None:
        self.device.family.set_avatar(self._player, avatar)
        self._show(avatar)


load_kv(__file__)
