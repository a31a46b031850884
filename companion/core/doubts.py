"""Turn a reader's `Doubt` into a sentence that says where, why and what to do, from a table of causes."""

from collections.abc import Mapping

from companion.core.phrases import Phrase, say, sentences, verbatim
from vision.readings import Cause, Doubt

_CAUSES = {
    Cause.HIDDEN: say("Something is in the way"),
    Cause.GLARE: say("There is glare"),
    Cause.SHEEN: say("It is shining"),
    Cause.STRAY: say("A card lies face up on its own"),
    Cause.DARK: say("It is too dark"),
    Cause.BLURRED: say("The picture is blurred"),
    Cause.UNTAUGHT: say("I have not been shown this one"),
    Cause.CLOSE_CALL: say("I cannot quite make it out"),
    Cause.GAP: say("There is a gap"),
    Cause.END_HIDDEN: say("I cannot see where it ends"),
    Cause.OUT_OF_FRAME: say("It runs out of the picture"),
    Cause.NO_DECK: say("I cannot tell at which end the deck lies"),
    Cause.FALLEN: say("It has fallen over"),
    Cause.COCKED: say("A die is not lying flat"),
    Cause.NOT_FOUND: say("I cannot find it"),
    Cause.ON_LINE: say("It stands between two spaces"),
    Cause.NOT_FLAT: say("The board is not lying flat here"),
    Cause.MIRRORED: say("The picture is mirrored"),
    Cause.FADED: say("The colours are too faded"),
}
_REMEDIES = {
    Cause.HIDDEN: say("Move hands and other things out of the way."),
    Cause.GLARE: say("Move the lamp to one side, or draw the curtain."),
    Cause.SHEEN: say("Move the lamp, or take the card out of its sleeve."),
    Cause.STRAY: say("Put it in its line, or turn it face down."),
    Cause.DARK: say("Switch on a lamp."),
    Cause.BLURRED: say("Wipe the lens, and check the focus."),
    Cause.UNTAUGHT: say("If nothing lies on it, please teach it to me."),
    Cause.GAP: say("Push the cards together."),
    Cause.OUT_OF_FRAME: say("Slide it towards the middle."),
    Cause.NO_DECK: say("Put it just beyond the finish."),
    Cause.ON_LINE: say("Nudge it to the middle of its own."),
    Cause.NOT_FLAT: say("Press its fold down."),
    Cause.MIRRORED: say("Turn off mirroring in the camera."),
    Cause.FADED: say("Try a whiter lamp, or a camera with an infrared filter."),
}
_PARTS = {
    "table": say("The table"),
    "row": say("The row"),
    "programme": say("The programme"),
    "board": say("The board"),
}


def explain(doubt: Doubt, names: Mapping[str, Phrase] | None = None) -> Phrase:
    """Where and why, such as "Card 5 of the row: It is too dark. Switch on a lamp."

    `names` are the pawns'. `split_sentences` parts the remedy, if there is one, from the rest.
    """
    trouble = say("{place}: {trouble}.", place=_place(doubt, names or {}), trouble=_CAUSES[doubt.cause])
    return sentences(trouble, _REMEDIES[doubt.cause]) if doubt.cause in _REMEDIES else trouble


def _place(doubt: Doubt, names: Mapping[str, Phrase]) -> Phrase:
    if doubt.index is not None and doubt.part == "row":
        return say("Card {number} of the row", number=doubt.index + 1)
    if doubt.index is not None and doubt.part == "programme":
        return say("Card {number} of the programme", number=doubt.index + 1)
    return names.get(doubt.part) or _PARTS.get(doubt.part) or verbatim(doubt.part)
