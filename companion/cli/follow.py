"""`tablesidectl follow`: play recordings through the reader and the referee, and print moves and verdicts."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from companion.cli.output import Answer, answer_each, progress
from companion.core.verdicts import Status
from companion.kits import Kit
from companion.session.playback import Followed, follow
from companion.session.view import Asked, Judged, Moved, SessionEvent
from companion.storage.files import blaming
from companion.storage.recordings import Recording

_KEYS = {Status.MISTAKE: "alerts", Status.QUESTION: "questions"}
_HEADINGS = {"alerts": "Mistake", "questions": "Question", "notices": "Notice", "refused": "Refused"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kit", required=True, type=Path, metavar="DIR")
    parser.add_argument("recordings", nargs="+", type=Path, metavar="RECORDING")


def run(args: argparse.Namespace) -> int:
    cv2.setNumThreads(1)
    return answer_each(args.recordings, partial(_follow, kit_folder=args.kit), as_json=args.json)


def _follow(path: Path, kit_folder: Path) -> Answer:
    kit = Kit.open(kit_folder)
    with blaming(path):
        return _report(follow(Recording.load(path), kit, progress=progress))


def _report(followed: Followed) -> Answer:
    journal = followed.journal
    said: dict[str, list[dict[str, Any]]] = {key: [] for key in _HEADINGS}
    lines = []
    for event in followed.events:
        if isinstance(event, Moved):
            lines.append(f"{'':10}{event.move.action}")
        elif remark := _remark(event):
            key, entry = remark
            said[key].append({"at": round(event.at, 2), **entry})
            lines.append(f"{event.at:6.1f} s  {_HEADINGS[key]}: {entry['text']}")
    said["guessed"] = [
        {"action": number, "text": f"{journal.moves[number].action}: {guess.text}"}
        for guess in followed.guesses
        for number in journal.guessed
        if number in guess.span
    ]
    lines += [f"Guessed, action {entry['action']}: {entry['text']}" for entry in said["guessed"]]
    lines.append(str(journal.game.prompt(journal.state)))
    data = {"actions": list(journal.record.actions), "state": journal.game.summary(journal.state), **said}
    return Answer(data, "\n".join(lines))


def _remark(event: SessionEvent) -> tuple[str, dict[str, Any]] | None:
    match event:
        case Asked(request=request, refusal=refusal) if refusal:
            return "refused", {"input": request, "text": str(refusal)}
        case Judged(verdict=verdict) if verdict.text and verdict.status is not Status.FINE:
            text = " ".join(str(part) for part in (verdict.text, verdict.rule, verdict.repair) if part)
            slip = {"slip": verdict.slip} if verdict.slip else {}
            return _KEYS.get(verdict.status, "notices"), {"text": text, **slip}
    return None
