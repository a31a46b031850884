"""`tablesidectl read`: print the cards, pawns or dice that a reader finds in each picture file."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2

from companion.cli.output import Answer, answer_each
from companion.core.doubts import explain
from companion.core.game import Json
from companion.kits import Kit
from companion.storage.files import blaming, free_name
from hardware.memory import keep_freed_memory
from vision.annotate import annotated
from vision.dice.finder import DiceFinder
from vision.pictures import Picture, encode_jpeg, load_picture
from vision.readings import Card, CardsReading, Doubt, Line, Outline, Pawn, PawnsReading, Reading, RowReading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pictures", type=Path, nargs="+", metavar="PICTURE")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--kit", type=Path, metavar="DIR")
    what.add_argument("--dice", action="store_true", help="read the top faces of dice, which needs no kit")
    parser.add_argument("--draw", type=Path, metavar="DIR", help="save the pictures here, with what was read")


def run(args: argparse.Namespace) -> int:
    cv2.setNumThreads(1)  # The readers work on small patches, where more threads only spin.
    keep_freed_memory()
    read, as_data, as_lines = (
        (_dice_reader(), _dice_data, _dice_lines)
        if args.dice
        else (Kit.open(args.kit).reader().read, _as_data, _as_lines)
    )

    def answer(path: Path) -> Answer:
        with blaming(path):
            picture = load_picture(path)
            reading = read(picture)
        data, lines = {"picture": str(path), **as_data(reading)}, as_lines(reading)
        if args.draw:
            data["drawn"] = str(_draw(picture, reading, args.draw, path.stem))
            lines.append(f"drawn in {data['drawn']}")
        return Answer(data, f"{path}: " + "\n  ".join(lines))

    return answer_each(args.pictures, answer, as_json=args.json)


def _dice_reader() -> Callable[[Picture], Reading]:
    finder = DiceFinder()
    return lambda picture: PawnsReading({}, dice=finder.find(picture))


def _dice_data(reading: Reading) -> Json:
    assert isinstance(reading, PawnsReading)
    return {"dice": [{"value": die.value, "at": _pixels((die.at,))[0]} for die in reading.dice]}


def _dice_lines(reading: Reading) -> list[str]:
    assert isinstance(reading, PawnsReading)
    return [" ".join(str(die.value or "?") for die in reading.dice) or "no dice"]


def _as_data(reading: Reading) -> Json:
    if isinstance(reading, CardsReading):
        return {"cards": [_card(card) for card in reading.cards]}
    if isinstance(reading, RowReading):
        seen: Json = {"row": reading.row.labels, "programme": reading.programme.labels}
    else:
        seen = {
            "pawns": {name: pawn.space for name, pawn in reading.pawns.items()},
            "unsure": [name for name, pawn in reading.pawns.items() if not pawn.sure],
        }
    return {"sure": reading.sure, **seen, "doubts": [_doubt(doubt) for doubt in reading.doubts]}


def _card(card: Card) -> Json:
    # These readings have no `sure`, so a doubtful name is only a candidate.
    label = card.label if card.sure else None
    return {"label": label, "outline": _pixels(card.outline), "candidates": card.candidates}


def _doubt(doubt: Doubt) -> Json:
    return {
        "cause": doubt.cause,
        "part": doubt.part,
        "card": None if doubt.index is None else doubt.index + 1,
        "at": _pixels((doubt.at,))[0] if doubt.at else None,
        "text": str(explain(doubt)),
    }


def _pixels(outline: Outline) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in outline]


def _as_lines(reading: Reading) -> list[str]:
    if isinstance(reading, CardsReading):
        return [_named(Line(reading.cards))]
    if isinstance(reading, RowReading):
        seen = [f"row: {_named(reading.row)}", f"programme: {_named(reading.programme)}"]
    else:
        seen = [f"{name}: {_place(pawn)}" for name, pawn in reading.pawns.items()]
    return ["sure" if reading.sure else "not sure", *seen, *(str(explain(doubt)) for doubt in reading.doubts)]


def _named(line: Line) -> str:
    names = [card.label if card.label and card.sure else f"{card.label or ''}?" for card in line.cards]
    return " ".join(names) or "no cards"


def _place(pawn: Pawn) -> str:
    if pawn.sure:
        return pawn.space or "off the board"
    return f"{pawn.space}?" if pawn.space else "not found"


def _draw(picture: Picture, reading: Reading, folder: Path, stem: str) -> Path:
    """Save the annotated picture under an unused name, so that no input or earlier drawing is overwritten."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = free_name(folder, stem, ".jpg")
        path.write_bytes(encode_jpeg(annotated(picture, reading)))
    return path
