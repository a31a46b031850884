"""The guide for The Dukes of Hazzard: photograph the empty board, map its road, then show the cars on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import cv2
import numpy as np
import tomlkit

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say
from companion.hazzard.board import Board, Kind
from companion.hazzard.board_file import FORMAT as BOARD_FORMAT
from companion.hazzard.board_file import read_board
from companion.hazzard.instructions import parse
from companion.hazzard.kit import KIT
from companion.hazzard.names import instruction_words, piece_name
from companion.hazzard.setup import COLOURS, POLICE, SEATS
from companion.kits import Kit, KitStore
from companion.storage.files import blaming
from companion.teaching.drafts import Draft
from companion.teaching.errors import in_plain_words
from companion.teaching.guide import AIM, TRIAL, Guide, GuideStep, GuideWork, Offer
from companion.teaching.hazzard import checks
from companion.teaching.hazzard.cars import CarPicture, require_same_colours, suggested_places
from companion.teaching.hazzard.road_map import GRID_PLACES, MappedSpace, RoadMap
from vision.pawns import PawnSet
from vision.pictures import Picture, load_picture
from vision.readings import Point
from vision.road import pitch_of, spaces_along
from vision.tints import odd_tints

BOARD, ROAD, LOOPS, LANDMARKS = (
    GuideStep("board"),
    GuideStep("road"),
    GuideStep("loops"),
    GuideStep("landmarks"),
)
YELLOWS, CARDS, CARS = GuideStep("yellows"), GuideStep("cards"), GuideStep("cars")
LOOP_NAMES = GuideStep("loop-names")
CAR_PICTURES = (GuideStep("pawns", "1"), GuideStep("pawns", "2"))
CORRECT = Offer("correct", "pencil", say("Correct the map"), say("Spaces, instructions and ? cards"))
_KINDS = {"red": Kind.QUESTION, "yellow": Kind.YELLOW, "blue": Kind.BLUE}
_CHECKS = {
    ROAD: (checks.road_flaws,),
    LOOPS: (checks.loop_flaws, checks.road_flaws),
    LANDMARKS: (checks.landmark_flaws, checks.loop_flaws, checks.road_flaws),
    YELLOWS: (checks.instruction_flaws,),
}
_LONGEST_SIDE = 2000  # pixels; a phone's photo is reduced to about what a camera gives
_MIDDLE = 0.55  # of the pitch: the part of a space whose colour is judged


@dataclass(frozen=True, slots=True)
class BoardWork(GuideWork):
    board: str | None = None
    map: RoadMap = RoadMap()  # noqa: RUF009 (it cannot be changed)
    colours: tuple[str, ...] = tuple(COLOURS)[: max(SEATS)]
    showings: tuple[CarPicture, ...] = ()
    known: tuple[tuple[str, Point], ...] = ()
    """The spaces of the kit that is being corrected. While they stay, its cars need not be shown again."""


class BoardGuide(Guide[BoardWork]):
    """Builds a kit from a picture of the empty board, a `RoadMap` drawn on it, and pictures of the cars."""

    kind = KIT.name
    work_type = BoardWork
    default_name = say("Our Hazzard board")
    aim_advice = say("Open the board under the camera.")
    trial_advice = say("Stand the cars on the road.")

    @classmethod
    def offers(cls, kit: Kit | None) -> list[Offer]:
        return [CORRECT, *super().offers(kit)] if kit and "board" in kit.setup else super().offers(kit)

    @classmethod
    def begin(cls, draft: Draft, store: KitStore, offer: Offer, name: str, replacing: Kit | None) -> Self:
        guide = super().begin(draft, store, offer, name, replacing)
        if offer == CORRECT and replacing:
            mapped, pawns = RoadMap.of(read_board(replacing.setup.get("board"))), replacing.learnt
            assert isinstance(pawns, PawnSet)
            colours = tuple(pawn for pawn in pawns.names if pawn != POLICE)
            board = draft.keep(pawns.board_picture)
            cars = {"colours": colours, "known": mapped.places} if colours else {}
            guide.go_to(ROAD, board=board, map=mapped, **cars)
        return guide

    def piece_name(self, label: str) -> Phrase:
        return piece_name(label)

    @property
    def steps(self) -> list[GuideStep]:
        cars = () if self._knows_cars else (CARS, *CAR_PICTURES)
        names = (LOOP_NAMES,) if self.map.loops else ()
        return [AIM, BOARD, ROAD, LOOPS, *names, LANDMARKS, YELLOWS, CARDS, *cars, TRIAL]

    @property
    def map(self) -> RoadMap:
        return self.work.map

    @property
    def board_picture(self) -> Picture:
        if self.work.board is None:
            raise Fault(say("The picture has not been taken yet."))
        return self.draft.picture(self.work.board)

    @property
    def flaws(self) -> list[checks.MapFlaw]:
        """What is wrong with the map, as far as this step goes, the worst first."""
        found = (flaw for check in _CHECKS.get(self.step, ()) for flaw in check(self.map))
        return sorted(found, key=lambda flaw: flaw.only_odd)

    @property
    def obstacle(self) -> Phrase | None:
        if self.step in (BOARD, *CAR_PICTURES) and not self.has_picture:
            return say("The picture has not been taken yet.")
        if self.step == CARS and len(self.work.colours) < min(SEATS):
            return say("Choose at least two cars.")
        return next((flaw.phrase for flaw in self.flaws if not flaw.only_odd), None)

    @property
    def mendable(self) -> Mapping[GuideStep, Phrase]:
        return {ROAD: say("The road")} | ({} if self._knows_cars else {CARS: say("Your cars")})

    @property
    def has_picture(self) -> bool:
        return (self.car_picture.picture if self.step in CAR_PICTURES else self.work.board) is not None

    def close_up(self, space: MappedSpace, spaces_wide: float, quarter_turns: int = 0) -> Picture:
        side = max(round(self.map.pitch * spaces_wide), 1)
        patch = cv2.getRectSubPix(self.board_picture, (side, side), space.at)
        return np.ascontiguousarray(np.rot90(patch, -quarter_turns), np.uint8)

    def look(self, picture: Picture, *, asked: bool) -> Phrase | None:
        """Only the owner can tell when a board is ready, so nothing is taken unasked."""
        if asked and self.step == BOARD:
            self._set_board(picture)
        elif asked:
            self._take_cars(picture)
        return None

    def use_photo(self, file: Path) -> None:
        """Take the empty board's picture from a file, in place of the camera."""
        with blaming(file):
            photo = load_picture(file)
        scale = min(_LONGEST_SIDE / max(photo.shape), 1)
        reduced = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        self._set_board(np.asarray(reduced, np.uint8))

    def take_again(self) -> None:
        if self.step == BOARD:
            self.change(board=None)
        else:
            self._store(replace(self.car_picture, picture=None))

    def draw(self, stroke: Sequence[Point]) -> None:
        """More of the main road, or a loop."""
        road = [space.at for space in self.map.road]
        found = self._with_kinds(spaces_along(self.board_picture, stroke, road))
        if self.step != LOOPS:
            drawn = self.map.with_stroke(found)
        elif (drawn := self.map.with_gap_filled(found)) == self.map:
            drawn = self.map.with_loop(found, (stroke[0], stroke[-1]))
        if drawn == self.map:
            raise Fault(say("No new spaces there. Draw further, or add them one by one."))
        # The start has a colour of its own, which means nothing.
        self.change(map=drawn if road else drawn.changed(drawn.road[0].id, kind=Kind.PLAIN))

    def clear(self) -> None:
        """Remove what this step draws: the loops, or the whole road."""
        self.change(map=replace(self.map, loops=()) if self.step == LOOPS else self.map.cleared())

    def add_space(self, point: Point) -> None:
        if self._is_in_picture(point):
            self.change(map=self.map.with_space(point, self._with_kinds([point])[0][1]))

    def move_space(self, name: str, point: Point) -> None:
        if self._is_in_picture(point):
            self.change(map=self.map.changed(name, at=(round(point[0], 1), round(point[1], 1))))

    def delete_space(self, name: str) -> None:
        self.change(map=self.map.without(name))

    def set_kind(self, name: str, kind: Kind) -> None:
        self.change(map=self.map.changed(name, kind=kind))

    def mark(self, landmark: str, name: str) -> None:
        """One of the landmarks is on this space. The grid's places are given one after another."""
        if landmark in ("start", "finish"):
            self.change(map=self.map.with_end(name, start=landmark == "start"))
        elif landmark == "grid":
            begun = (
                [each for each in self.map.grid if each != name] if len(self.map.grid) < GRID_PLACES else []
            )
            self.change(map=replace(self.map, grid=(*begun, name)))
        else:
            self.change(
                map=replace(self.map, police=name) if landmark == "police" else replace(self.map, bank=name)
            )

    def name_loop(self, blue: str, name: str) -> None:
        """Say what the loop from a blue space leads to. An empty name is none of the known places."""
        self.change(map=self.map.changed(blue, name=name))

    def use_usual_grid(self) -> None:
        self.change(map=replace(self.map, grid=self.map.usual_grid))

    def instruct(self, name: str, instruction: Sequence[str]) -> None:
        self.change(map=self.map.changed(name, do=tuple(instruction)))

    @property
    def board(self) -> Board:
        """The map as the rules see it. Yellow spaces are plain in it, since some may still be blank."""
        mapped = replace(self.map, cards=())
        for space in mapped.yellows:
            mapped = mapped.changed(space.id, kind=Kind.PLAIN)
        return read_board(mapped.as_board())

    def words(self, instruction: Sequence[str]) -> Phrase:
        return instruction_words(parse(instruction), self.board)

    def add_card(self, instruction: Sequence[str]) -> None:
        self.change(map=replace(self.map, cards=(*self.map.cards, tuple(instruction))))

    def remove_card(self, instruction: Sequence[str]) -> None:
        cards = list(self.map.cards)
        cards.remove(tuple(instruction))
        self.change(map=replace(self.map, cards=tuple(cards)))

    def choose_car(self, colour: str, wanted: bool) -> None:
        others = tuple(each for each in self.work.colours if each != colour)
        self.change(colours=(*others, colour) if wanted else others, showings=())

    @property
    def car_picture(self) -> CarPicture:
        return self._car_picture(self.step)

    def stand(self, pawn: str, name: str) -> None:
        """The pawn stands here, not where it was asked for. A pawn that was here takes its place."""
        places = dict(self.car_picture.places)
        places |= {other: places[pawn] for other, space in places.items() if space == name} | {pawn: name}
        self._store(CarPicture(self.step.part, tuple(places.items())))

    def finish_without_cars(self) -> Kit:
        """For an owner with no camera: the kit gives races their board, but cannot watch them."""
        with in_plain_words(self.piece_name):
            board = PawnSet(self.board_picture, dict(self.map.places))
        return self._keep(self._setup(), board)

    def lesson(self) -> Json:
        board = {"format": BOARD_FORMAT, "name": self.work.name, "picture": self.work.board}
        self.draft.write("board.toml", tomlkit.dumps(board | self.map.as_board()).encode())
        showings = map(self._car_picture, CAR_PICTURES)
        return {
            "board": "board.toml",
            "teach": [{"photo": s.picture, "pawns": dict(s.places)} for s in showings],
        }

    @property
    def _knows_cars(self) -> bool:
        return bool(self.work.known) and self.work.known == self.map.places

    def _learn(self, folder: Path, adding_to: Kit | None = None) -> Kit:
        if not self._knows_cars:
            return super()._learn(folder)
        return Kit.write(folder, self.kind, self.work.name, self._setup(), self._kit_to_change().learnt)

    def _setup(self) -> Json:
        return KIT.checked_setup({"board": {"name": self.work.name, **self.map.as_board()}})

    def _set_board(self, picture: Picture) -> None:
        self.change(board=self.draft.keep(picture), map=self.map.cleared(), showings=(), known=())

    def _take_cars(self, picture: Picture) -> None:
        first, this = self._car_picture(CAR_PICTURES[0]), self.car_picture
        with in_plain_words(self.piece_name):
            pawns = PawnSet(self.board_picture, dict(self.map.places))
            if this != first and first.picture:
                pawns = pawns.taught(self.draft.picture(first.picture), dict(first.places))
                require_same_colours(pawns, picture, this.places)
            pawns.taught(picture, dict(this.places))
        taken = replace(this, picture=self.draft.keep(picture))
        # A new first picture drops the second, which was checked against the old one.
        self.change(showings=(taken,) if this == first else (first, taken))

    def _car_picture(self, step: GuideStep) -> CarPicture:
        for cars in self.work.showings:
            if cars.part == step.part and all(self.map.find(space) for _, space in cars.places):
                return cars
        pawns = (*self.work.colours, POLICE)
        return CarPicture(step.part, suggested_places(self.map, pawns, second=step != CAR_PICTURES[0]))

    def _store(self, cars: CarPicture) -> None:
        self.change(showings=(*(each for each in self.work.showings if each.part != cars.part), cars))

    def _with_kinds(self, points: Sequence[Point]) -> list[tuple[Point, str]]:
        """Each point with its kind of space, guessed from how its colour differs from the road's."""
        places = [*(space.at for space in self.map.road), *points]
        if len(places) < 3:
            return [(point, Kind.PLAIN) for point in points]
        tints = odd_tints(
            self.board_picture, places, _MIDDLE * pitch_of(places), (*_KINDS, "green", "black", "pale")
        )
        kinds = [_KINDS.get(tint or "", Kind.PLAIN) for tint in tints[len(self.map.road) :]]
        return list(zip(points, kinds, strict=True))

    def _is_in_picture(self, point: Point) -> bool:
        height, width = self.board_picture.shape[:2]
        return 0 <= point[0] < width and 0 <= point[1] < height
