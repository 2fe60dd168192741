"""Exploding dice: one that shows its highest face is followed at once by another like it."""

from collections.abc import Collection, Sequence

from greffe.domain.basics import limits


def origins(sides: Sequence[int], exploding: Collection[int], faces: Sequence[int]) -> list[int]:
    """For each die that is due once the first `faces` are known, its place in `sides`.

    Explosions stop at the limit on dice: a refusal would come when the faces were already drawn.
    """
    places: list[int] = []
    room = limits.DICE - len(sides)
    for place, size in enumerate(sides):
        places.append(place)
        # A physical die may show its highest face as 0.
        while place in exploding and room > 0 and _face(faces, len(places) - 1) in (0, size):
            places.append(place)
            room -= 1
    return places


def due(sides: Sequence[int], exploding: Collection[int], faces: Sequence[int]) -> tuple[int, ...]:
    """The sides of each of those dice."""
    return tuple(sides[place] for place in origins(sides, exploding, faces))


def _face(faces: Sequence[int], place: int) -> int | None:
    return faces[place] if place < len(faces) else None
