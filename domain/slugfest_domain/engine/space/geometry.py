"""Arithmetic on positions and heights, which are kept to a hundredth of the game's unit."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from slugfest_domain.engine.space.survey import survey
from slugfest_domain.model.numbers import Exact, stored
from slugfest_domain.model.state import Encounter, Id, Number, Point, Position, Spot, Wall
from slugfest_domain.model.terrain import WALL_MARK, section_ends, section_middle, section_of

_PLACES = 2


class Located(Protocol):
    id: Id

    @property
    def point(self) -> Point | None: ...

    @property
    def encounter(self) -> Encounter: ...


Place = Located | Spot | None
"""A thing or a spot. A fight need not use positions, so either may be unknown."""


def rounded(number: float) -> Number:
    return stored(round(number, _PLACES))


def spot(place: Place) -> Position | None:
    at = place if place is None or isinstance(place, tuple) else place.point
    return at and (at[0], at[1])


def point(state: Encounter | None, place: Place) -> Point | None:
    """A spot that gives no height is on whatever is there, ground or roof."""
    if not isinstance(place, tuple):
        return None if place is None else place.point
    if len(place) == 3:
        return place
    ground = state and survey(state)
    return (*place, ground.ground(place) if ground else 0)


def ends(one: Place, other: Place) -> tuple[Point, Point] | None:
    """The line between them. It meets a wall at the wall's nearest point."""
    if one is None or other is None:
        return None
    thing = other if isinstance(one, tuple) else one
    state = None if isinstance(thing, tuple) else thing.encounter
    here = point(state, one) if isinstance(one, tuple) else one.point
    there = point(state, other) if isinstance(other, tuple) else other.point
    if here is None or there is None:
        return None
    if state is not None and state.terrain is not None:
        if section := section_in_place(other):
            return here, nearest(*section, here)
        if section := section_in_place(one):
            return nearest(*section, there), there
    return here, there


def section_in_place(place: Place) -> tuple[Wall, int] | None:
    """The wall and the index, if this is the prop of a section that nobody has carried off."""
    if place is None or isinstance(place, tuple) or not place.id.startswith(WALL_MARK):
        return None
    if (found := section_of(place.encounter, place.id)) is None:
        return None
    return found[1:] if place.encounter.things[place.id].position == section_middle(*found[1:]) else None


def nearest(wall: Wall, index: int, to: Point) -> Point:
    height = min(to[2], wall.height)
    if wall.kind == "building":
        x, y = (sorted(each)[1] for each in zip(wall.start, wall.end, to[:2], strict=True))
        return x, y, height
    start, end = section_ends(wall, index)
    return part_way((*start, height), (*end, height), min(max(share_along(start, end, to), 0), 1))


def share_along(start: Spot, end: Spot, at: Spot) -> float:
    """How much of the line lies before its nearest point to `at`, seen from above. It can be below 0 or above 1."""
    run_x, run_y = end[0] - start[0], end[1] - start[1]
    return ((at[0] - start[0]) * run_x + (at[1] - start[1]) * run_y) / (run_x * run_x + run_y * run_y or 1)


def part_way(start: Point, end: Point, share: float) -> Point:
    (x, y, z), (to_x, to_y, to_z) = start, end
    return rounded(x + (to_x - x) * share), rounded(y + (to_y - y) * share), rounded(z + (to_z - z) * share)


def distance(one: Place, other: Place) -> Exact | None:
    """In a straight line, whatever lies between. None unless both have a position."""
    line = ends(one, other)
    return line and separation(*line)


@lru_cache(maxsize=4096)
def separation(here: Point, there: Point) -> Exact:
    length = rounded(math.dist(here, there))
    return length if isinstance(length, int) else Fraction(round(length * 10**_PLACES), 10**_PLACES)


def along(start: Position, origin: Position, toward: Position, distance: Exact) -> Position:
    """`start`, shifted by `distance` in the direction from `origin` to `toward`; along X if those are one spot."""
    length = math.dist(origin[:2], toward[:2])
    east, north = ((toward[0] - origin[0]) / length, (toward[1] - origin[1]) / length) if length else (1.0, 0.0)
    return rounded(start[0] + east * float(distance)), rounded(start[1] + north * float(distance))
