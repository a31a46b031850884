"""The last step of every guide: the new kit reads the table, and the owner decides whether to keep it."""

from typing import Any

from companion.core.doubts import explain
from companion.core.phrases import Fault, Phrase, say
from companion.kits import Kit, Reader
from companion.storage.files import phrase_of
from companion.teaching.auto_capture import AutoCapture
from companion.teaching.guide import Guide
from vision.errors import VisionError
from vision.pictures import Picture
from vision.readings import PawnsReading, Reading, RowReading
from vision.tracking.tracker import Frame


class Trial:
    """Builds the guide's kit, and reads still frames with it. Call `prepare` and `read` off the UI thread."""

    def __init__(self, guide: Guide[Any]) -> None:
        self.kit: Kit | None = None
        self.fault: Phrase | None = None
        self.reading: Reading | None = None
        self.rejected = False
        self._guide = guide
        self._reader: Reader | None = None
        self._capture = AutoCapture(rest=0)

    def prepare(self) -> None:
        try:
            self.kit = self._guide.kit_on_trial()
            self._reader = self.kit.reader()
        except (Fault, VisionError) as error:
            self.fault = phrase_of(error)

    def is_due(self, frame: Frame) -> bool:
        return self._reader is not None and self._capture.is_due(frame)

    def read(self, picture: Picture) -> None:
        if self._reader:
            self.reading = self._reader.read(picture)

    @property
    def has_seen_pieces(self) -> bool:
        """Until it has, there is nothing that the owner could call right."""
        if isinstance(self.reading, PawnsReading):
            return any(pawn.space and pawn.sure for pawn in self.reading.pawns.values())
        return isinstance(self.reading, RowReading) and any(card.sure for card in self.reading.row.cards)

    @property
    def has_failed(self) -> bool:
        """The kit could not be made, it has doubts about the table, or the owner has called it wrong."""
        doubts = isinstance(self.reading, PawnsReading | RowReading) and self.reading.doubts
        return bool(self.fault or self.rejected or (self.has_seen_pieces and doubts))

    @property
    def words(self) -> Phrase:
        reading = self.reading
        if self.fault or self._reader is None:
            return self.fault or say("I am learning your game…")
        if not self.has_seen_pieces:
            return self._guide.trial_advice
        if isinstance(reading, PawnsReading) and reading.doubts:
            return explain(reading.doubts[0], {name: self._guide.piece_name(name) for name in reading.pawns})
        if isinstance(reading, RowReading) and reading.doubts:
            return explain(reading.doubts[0])
        return say("Move a few pieces. Does my drawing match the table?")
