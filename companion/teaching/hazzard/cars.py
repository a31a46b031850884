"""The two pictures that teach the cars: where each car should stand, and whether the pictures agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.phrases import Fault, say
from companion.hazzard.board import Kind
from companion.hazzard.names import piece_name
from companion.teaching.hazzard.road_map import RoadMap
from vision.pawns import PawnReader, PawnSet
from vision.pictures import Picture

Places = tuple[tuple[str, str], ...]  # each pawn, with the id of its space


@dataclass(frozen=True, slots=True)
class CarPicture:
    """`part` is that of its step. `picture` names a file of the draft, once it has been taken."""

    part: str
    places: Places
    picture: str | None = None


def suggested_places(mapped: RoadMap, pawns: Sequence[str], *, second: bool) -> Places:
    """Evenly spread over the plain spaces. The second time, each pawn is half the road away."""
    plain = [space for space in mapped.road[1:-1] if space.kind == Kind.PLAIN]
    spaces = plain if len(plain) >= 2 * len(pawns) else mapped.spaces
    shift = 0.25 + (len(pawns) // 2 + 0.5) * second
    shares = ((place + shift) / len(pawns) % 1 for place in range(len(pawns)))
    return tuple(zip(pawns, (spaces[int(share * len(spaces))].id for share in shares), strict=True))


def require_same_colours(taught: PawnSet, picture: Picture, places: Places) -> None:
    """Read a picture with what the one before taught. Refuse it if a car stands in another's place."""
    seen = {pawn.space: name for name, pawn in PawnReader(taught).read(picture).pawns.items() if pawn.sure}
    for name, space in places:
        if (found := seen.get(space, name)) != name and (found, space) not in places:
            mixed = say(
                "{one}, {other}: these two are swapped, here or in the last picture.",
                one=piece_name(name),
                other=piece_name(found),
            )
            raise Fault(mixed)
