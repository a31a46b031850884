"""Translatable names for the cards, pieces and whims, in the grammatical forms that sentences need."""

from companion.core.phrases import Phrase, listing, say, say_as, say_n
from companion.herceg.cards import PIECE, PROGRAMME_CARDS, TRICK_ROUTES, TRICK_TURN, TRICKS, Instruction

LONGEST_QUOTE = 40

# A piece as a label, at the start of a sentence, and as what a verb acts on: other languages inflect these.
_PIECES = {
    "prince": (say("Prince"), say("The prince"), say_as("object", "the prince")),
    "knight": (say("Knight"), say("The knight"), say_as("object", "the knight")),
    "courtier": (say("Courtier"), say("The courtier"), say_as("object", "the courtier")),
    "cook": (say("Cook"), say("The cook"), say_as("object", "the cook")),
    "black-knight": (say("Black Knight"), say("The Black Knight"), say_as("object", "the Black Knight")),
    "merlin": (say("Merlin"), say_as("subject", "Merlin"), say_as("object", "Merlin")),
    "dragon": (say("Dragon"), say("The dragon"), say_as("object", "the dragon")),
    "route": (say("Route"), say("A route"), say_as("object", "a route")),
    "star": (say("Starry route"), say("The starry route"), say_as("object", "the starry route")),
    "pit": (say("Pit"), say("The pit"), say_as("object", "the pit")),
    "trampoline": (say("Trampoline"), say("The trampoline"), say_as("object", "the trampoline")),
    "clown": (say("Clown"), say("The clown"), say_as("object", "the clown")),
}
_COLOURS = {
    "red": say_as("card colour", "Red"),
    "blue": say_as("card colour", "Blue"),
    "green": say_as("card colour", "Green"),
    "black": say_as("card colour", "Black"),
}
_WHIMS = {
    "extra-route": (
        say("One more route"),
        say("The starry route makes the track longer for this round."),
    ),
    "advice": (say("Advice allowed"), say("In this round you may help each other choose cards.")),
    "short-programme": (say("Short programme"), say("This round's programme has only 8 cards.")),
    "split-programme": (say("Two halves"), say("Lay five cards and play them back, then do the rest.")),
    "five-cards": (say("Five cards"), say("Everyone draws one more card, and holds five in this round.")),
    "fewer-routes": (say("One route fewer"), say("A route comes off one end until the round is over.")),
    "all-crowns": (say("Crowns for all"), say("Every card counts as having a crown.")),
    "prince-first": (say("Prince first"), say("The prince must be in front when this round ends, too.")),
    "two-steps": (say("Always two steps"), say("Every card means two steps, even a plain turn.")),
    "invisible": (
        say("Invisible programme"),
        say("Only the newest card stays face up. Remember the others!"),
    ),
}


def piece_name(card: str) -> Phrase:
    """A label such as "Prince", for a piece or a row card."""
    return _PIECES[PIECE.get(card, card)][0]


def subject(card: str) -> Phrase:
    """The piece as a sentence begins with it."""
    return _PIECES[PIECE.get(card, card)][1]


def as_object(card: str) -> Phrase:
    """The piece as it is moved, turned or eaten."""
    return _PIECES[PIECE.get(card, card)][2]


def colour_name(colour: str) -> Phrase:
    return _COLOURS[colour]


def card_name(card: str) -> Phrase:
    """A label for any token: a row card, a programme card, a trick, or a card's back."""
    if card in PROGRAMME_CARDS:
        face = PROGRAMME_CARDS[card]
        return say("{colour} ({instruction})", colour=colour_name(face.colour), instruction=_spelt_out(face))
    if card in TRICKS:
        return _trick_name(card)
    if card.endswith("!"):
        return say("{route}, turned over", route=piece_name(card))
    return piece_name(card) if card in PIECE or card in _PIECES else say("Face-down card")


def _spelt_out(card: Instruction) -> Phrase:
    parts = (
        card.turn and say_as("on a card", "turn"),
        card.steps and say_n("{n} step", "{n} steps", card.steps),
        card.crown and say_as("on a card", "crown"),
    )
    return listing(filter(None, parts)).as_phrase()


def _trick_name(trick: str) -> Phrase:
    if trick == TRICK_ROUTES:
        return say("Trick: move two routes")
    if trick == TRICK_TURN:
        return say("Trick: turn the rivals")
    return say("Trick: move {runner}", runner=as_object(trick.removeprefix("trick-")))


def trick_rule(trick: str) -> Phrase:
    if trick == TRICK_ROUTES:
        return say("Move one or two routes anywhere in the row.")
    if trick == TRICK_TURN:
        return say("Turn round the knight, the courtier or the cook, or several.")
    return say(
        "Move {runner} anywhere in the row.",
        runner=as_object(trick.removeprefix("trick-")),
    )


def whim_name(whim: str) -> Phrase:
    return _WHIMS[whim][0]


def whim_reminder(whim: str) -> Phrase:
    return _WHIMS[whim][1]


def quoted(text: object) -> str:
    """Somebody's text, short and printable enough to repeat in a refusal."""
    if not isinstance(text, str):
        return type(text).__name__
    shown = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:LONGEST_QUOTE])
    return shown + "…" * (len(text.strip()) > LONGEST_QUOTE)
