"""An owner who goes through the guides by touch alone. Each walk yields a name at every new screen."""

import math
import random
import shutil
from dataclasses import replace

import numpy as np

from companion.herceg.cards import COMPETITORS, DEFAULT_DECK, OTHER_SIDE, PROGRAMME_CARDS
from companion.kits import Kit
from companion.teaching.guide import GuideStep
from companion.teaching.herceg.guide import EXTRA_PIECES, TRICK_CARDS
from kivy_ui.herceg.guide.correcting import correct_card
from kivy_ui.herceg.guide.new_card import TeachCardPage
from tests.support import strokes
from tests.support.card_box import card_box, plain_cases, read_set, taught
from tests.support.screen.playing import enter_instruction
from vision.cards import Faces
from vision.pictures import load_picture

ROW = [
    "route",
    "knight>",
    "route",
    "route",
    "cook>",
    "courtier>",
    "route",
    "route",
    "route",
    "prince>",
    "route",
]
COLOURS = {"red": "knight", "blue": "cook", "green": "courtier"}
DECK = [card for card, count in DEFAULT_DECK.items() for _ in range(count)]
DECK[DECK.index("blue-1")] = "black-turn-1-crown"  # The sets have this card, which the default deck lacks.
random.Random(1).shuffle(DECK)
LOOP_NAMES = ("garage", "bar", "prison")
KINDS = ("plain", "question", "yellow", "blue")
BARE_TABLE = np.full((360, 640, 3), (70, 110, 150), np.uint8)


class Owner:
    def __init__(self, screen, camera, folder):
        """`folder` is the set whose pictures stand for the owner's box."""
        self.screen, self.camera, self.folder = screen, camera, folder

    @property
    def guide(self):
        return next(page.guide for page in self.screen.app.pages if hasattr(page, "guide"))

    def tap(self, *names):
        for name in names:
            self.screen.tap(name)
            self.screen.finish_work()

    def touch(self, name, *points):
        self.screen.touch_picture(name, *points)
        self.screen.finish_work()

    def show(self, picture):
        self.camera.show(picture)
        self.screen.until(lambda: (frame := self.screen.device.frame) and frame.picture is picture)

    def show_file(self, name):
        self.show(load_picture(self.folder / name))

    def wait_for_picture(self):
        self.screen.until(lambda: self.guide.has_picture and self.screen.has("again"))

    def open_guide(self, kind, offer=None):
        self.tap("set-up", f"teach-{kind}", *filter(None, [offer]))

    def try_out(self, keep="right"):
        self.show_file(plain_cases(self.folder)[0]["photo"])
        self.screen.until(lambda: self.screen.device.frame.still)
        self.screen.finish_work()
        self.screen.until(lambda: self.screen.has(keep))
        yield "trial"
        self.tap(keep)
        yield "ready"
        self.tap("ok", "back")


class CardsOwner(Owner):
    def lay(self, labels, columns=12):
        picture, places = card_box(self.folder).lay(labels, columns)
        self.show(picture)
        return places

    def teach_basic_game(self):
        self.lay([*ROW[1:], "back"])
        self.open_guide("herceg")
        yield "aim"
        self.tap("next")
        yield from self.show_row()
        yield from self.show_deck()
        yield from self.name_cards()
        self.tap("next")
        for colour, runner in COLOURS.items():
            if self.screen.find(f"{runner}-{colour}").look.name != "CHOSEN":
                self.tap(f"{runner}-{colour}")
        yield "runners"
        self.tap("next")
        yield from self.try_out("keep-anyway")  # The picture has an extra card, which is not taught yet.

    def show_row(self):
        yield "lay-row"
        places = self.lay([*ROW, "back"])
        self.wait_for_picture()
        for competitor in COMPETITORS:
            self.touch("spread", places[ROW.index(competitor + ">")])
            if competitor == "prince":
                yield "point-out"
        yield "row"
        self.tap("next")
        self.lay([*(OTHER_SIDE[card] for card in ROW), "back"])
        self.wait_for_picture()
        self.tap("next")

    def show_deck(self):
        for lot in range(3):
            if lot == 1:
                yield "lay-deck"
            self.lay(DECK[20 * lot :][:20], 10)
            self.wait_for_picture()
            if lot == 1:
                yield "deck"
            self.tap("next")

    def name_cards(self):
        """Names what is asked for, and then mends whatever the list of all cards shows to be wrong."""
        yield "name"
        for _ in range(3 * len(DECK)):
            faces = self.guide.faces
            face = next((face for face in faces if face.label is None), None)
            if namesakes := self.guide.namesakes:
                face = next((each for each in namesakes if self._truths(each)[0] != each.label), None)
                self.tap(f"face-{face.number}" if face else "same")
                if face is None:
                    continue
            elif face is None:
                face = next((each for each in faces if set(self._truths(each)) != {each.label}), None)
                if face is None:
                    break
                self.tap(self.screen.leaf_to(f"face-{face.number}"))
            first, *others = self._truths(face)
            if odd := [place for place, truth in enumerate(others, 1) if truth != first]:
                self.tap(f"equal-{odd[0]}")
            else:
                self.pick_label(first)
        yield "names"

    def pick_label(self, label):
        if not self.screen.has(f"label-{label}"):
            self.tap(f"colour-{PROGRAMME_CARDS[label].colour if label in PROGRAMME_CARDS else 'others'}")
        self.tap(f"label-{label}")

    def add_extras(self):
        self.open_guide("herceg", "extras")
        self.tap("next", *(f"extra-{piece}" for piece in EXTRA_PIECES if piece != TRICK_CARDS))
        yield "extras"
        self.tap("next")
        yield "lay-extras"
        for _ in "front", "back":
            self.lay(self.guide.layout.labels)
            self.wait_for_picture()
            self.tap("next")
        yield from self.try_out()

    def teach_in_play(self, label):
        """A game is on, and a picture of it has a card that the kit was never shown."""
        device, whole = self.screen.device, taught(self.folder.name)
        folder = device.kit_store.free_folder("herceg")
        Kit.write(folder, "herceg", "Ours", {"deck": {"blue-1": 2}}, whole.learnt.without(label))
        device.new_game({"game": "herceg", "players": ["Anna"]})
        self.show_file(plain_cases(self.folder)[0]["photo"])
        self.screen.open(TeachCardPage())
        self.screen.until(lambda: self.screen.has(f"label-{label}"))
        yield "which"
        self.tap("back")
        yield "table"
        unknown = next(mark for mark in self.screen.find("table").overlays if mark.label == "?")
        self.touch("table", np.mean(unknown.points, axis=0))
        self.pick_label(label)

    def slip_in_naming(self):
        """“Turn 2” is named “2”, and the guide catches it."""
        self.open_guide("herceg")
        self.guide.go_to(GuideStep("spread", "deck-1"))
        self.screen.app.page.refresh()
        self.lay(["red-2", "red-turn-2"])
        self.tap("take")
        self.wait_for_picture()
        self.tap("next", "skip", "label-red-2", "label-red-2")
        yield "namesakes"
        self.tap(f"face-{self.guide.faces[1].number}")
        yield "rename"
        self.tap("label-red-turn-2")

    def mend_in_play(self, on_done):
        """The kit knows “turn 2” as “2”, and a player says what the card really is."""
        device, faces = self.screen.device, taught(self.folder.name).learnt.each
        slipped = (replace(face, label="red-2") for face in faces if face.label in ("red-2", "red-turn-2"))
        Kit.write(device.kit_store.free_folder("herceg"), "herceg", "Ours", {}, Faces(tuple(slipped)))
        device.new_game({"game": "herceg", "players": ["Anna"]})
        correct_card("red-2", on_done)
        self.screen.frame()
        yield "really"
        self.tap("label-red-turn-2")
        yield "which-picture"
        self.tap("design-1")

    @staticmethod
    def _truths(face):
        return [DECK[20 * (int(part.removeprefix("deck-")) - 1) + index] for part, index in face.cards]


class BoardOwner(Owner):
    def __init__(self, screen, camera, folder, seed=0):
        super().__init__(screen, camera, folder)
        self.board, self.seed = strokes.read_board(folder), seed
        self.road, self.loops = strokes.ways(self.board)
        self.spaces = {space["id"]: space for space in self.board["space"]}
        self.near = strokes.NEAR * strokes.pitch(strokes.middles(self.road))

    def teach(self):
        yield from self.photograph_board()
        yield from self.map_road()
        yield from self.mark_spaces()
        yield from self.enter_instructions()
        yield from self.show_cars()
        yield from self.try_out()

    def photograph_board(self):
        self.show_file(self.board["picture"])
        self.open_guide("pawns")
        self.screen.until(lambda: self.screen.find("viewfinder").aiming.faults is not None)
        yield "aim"
        self.tap("next")
        yield "lay-board"
        self.tap("take")
        self.wait_for_picture()
        self.tap("next")

    def map_from_photo(self, stick):
        """With no camera. The first attempt at the road is a scribble."""
        shutil.copy(self.folder / self.board["picture"], stick / "IMG_0001.jpg")
        self.open_guide("pawns")
        self.tap("next", "photo")
        yield "photos"
        self.tap("file-IMG_0001")
        yield "photo"
        self.tap("next")
        middles = strokes.middles(self.road)
        self.touch("board", *(middles[place] for place in (0, 12, 30, 4, 40, 18, 50)))
        yield "tangle"
        assert not self.screen.has("next")
        self.tap("clear")
        self.draw(self.road[:20])
        self.draw(self.road[26:])
        yield "gap"
        self.draw(self.road[18:28])

    def map_road(self):
        yield "draw"
        self.draw(self.road)
        yield "road"
        self.mend(self.road)
        self.tap("next")
        yield "loops"
        for loop in self.loops:
            self.draw(loop)
        self.mend(self.board["space"])
        self.tap("next")
        yield "loop-names"
        self.tap(*(f"place-{key}" for key in LOOP_NAMES[: len(self.loops)]), "next")

    def draw(self, way):
        self.touch("board", *strokes.wobbly(strokes.middles(way), self.seed)[::2])

    def mend(self, spaces):
        """Remove each ring that is on no space, add those that are missing, and put their kinds right."""
        for dot in self.guide.map.spaces:
            if all(math.dist(dot.at, space["at"]) > self.near for space in spaces):
                self.touch("board", dot.at)
                self.tap("remove")
        if missing := [space for space in spaces if not self.guide.map.nearest(space["at"], self.near)]:
            self.tap("tool-plus")
            for space in missing:
                self.touch("board", space["at"])
            self.tap("tool-hand")
        for space in spaces:
            if space["kind"] in KINDS and self.guide.map.nearest(space["at"]).kind != space["kind"]:
                self.touch("board", space["at"])
                self.tap(f"kind-{space['kind']}")

    def mark_spaces(self):
        yield "grid"
        for name in self.board["grid"]:
            self.touch("board", self.spaces[name]["at"])
        yield "police"
        for landmark in "police", "bank":
            self.touch("board", self.spaces[self.board[landmark]]["at"])
        yield "landmarks"
        self.tap("next")

    def enter_instructions(self):
        self.tap("enter")
        for place, dot in enumerate(self.guide.map.yellows):
            space = min(self.spaces.values(), key=lambda space: math.dist(space["at"], dot.at))
            if place == 1:
                yield "instruction"
            self.enter(space["do"])
        yield "yellows"
        self.tap("next")
        yield "no-cards"
        self.tap("next")

    def enter(self, instruction):
        def pick_space(_screen, name):
            self.touch("board", self.spaces[name]["at"])

        enter_instruction(self.screen, ", ".join(instruction), pick_space)

    def show_cars(self):
        """The set's pictures have the cars where they are, so each drawing is dragged there."""
        yield "cars"
        self.tap("next")
        for number, entry in enumerate(read_set(self.folder)["teach"]):
            self.show_file(entry["photo"])
            if not number:
                yield "stand"
            for pawn, space in entry["pawns"].items():
                drawn = self.guide.map.find(dict(self.guide.car_picture.places)[pawn])
                if math.dist(drawn.at, self.spaces[space]["at"]) > self.near:
                    self.touch("board", drawn.at, self.spaces[space]["at"])
            self.tap("take")
            self.wait_for_picture()
            self.tap("next")
