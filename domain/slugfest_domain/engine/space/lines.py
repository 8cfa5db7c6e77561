"""What lies on a straight line: the wall that stops an attack or a walk, and the cover that hinders a shot."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING

from slugfest_domain.engine.space.geometry import Place, along, ends, part_way, section_in_place, share_along
from slugfest_domain.engine.space.survey import BODY_WIDTH, EYE_LEVEL, Crossing, Survey, survey
from slugfest_domain.model.numbers import exact
from slugfest_domain.model.state import Encounter, Entity, Id, Point, Wall
from slugfest_domain.model.terrain import disguised

if TYPE_CHECKING:
    from slugfest_domain.engine.scene.thing import Thing

HAIR = 0.02
"""Enough to stay off a wall once a position is rounded."""


def obstruction(state: Encounter, one: Place, other: Place) -> Crossing | None:
    """The nearest thing that stops an attack. It goes at eye level, so it passes over a low wall."""
    if (ground := survey(state)) is None or (line := ends(one, other)) is None:
        return None
    crossings, length = ground.crossings(*line, above=ground.in_units(EYE_LEVEL)), math.dist(*line)
    for end, place in enumerate((one, other)):
        if crossings and section_in_place(place):  # A wall is not in the way of itself, and nor are those it joins.
            crossings = [each for each in crossings if abs(each.share - end) * length > HAIR]
    return next(iter(crossings), None)


def called(wall: Wall) -> str:
    """A secret door passes for a numbered wall, so the two are worded alike."""
    name = disguised(wall).name
    return f"a wall ({name})" if name.startswith("Wall ") else name


def width(thing: "Thing") -> float:
    stated = thing.entity.sheet.get("width")
    return stated if isinstance(stated, int | float) else BODY_WIDTH / thing.ruleset.physics.feet


def has_cover(target: "Thing", attacker: "Thing") -> bool:
    """Whether the target's feet or one side are behind a wall, or a prop with a `width` is just in front."""
    state = target.encounter
    if (ground := survey(state)) is None or section_in_place(target) or (line := ends(attacker, target)) is None:
        return False
    (x, y, z), (to_x, to_y, to_z) = start, end = line
    eye, half = ground.in_units(EYE_LEVEL), exact(width(target) / 2)
    if ground.crossings((x, y, z + eye), end):
        return True
    for sideways in (half, -half):
        flank = (*along((to_x, to_y), (0, 0), (y - to_y, to_x - x), sideways), to_z)
        # A wall at the target's back is no cover, though a shoulder may seem to be in it.
        if ground.crossings(start, flank, above=eye) and not ground.crossings(end, flank):
            return True
    return any(_screens(prop, start, end) for prop in state.things.values() if prop.id != target.id)


def _screens(prop: Entity, start: Point, end: Point) -> bool:
    wide = prop.sheet.get("width")
    if prop.category != "prop" or prop.hidden or prop.position is None or not isinstance(wide, int | float):
        return False
    share = share_along(start, end, prop.position)
    return 0.5 <= share < 1 and math.dist(part_way(start, end, share), (*prop.position, prop.elevation)) < wide / 2


def short_of(ground: Survey, start: Point, end: Point, length: float, walls: Collection[Id] | None = None) -> Point:
    """The point so far along the line, or the nearest before it that is on this side of every wall, or of these."""
    whole, back = math.dist(start, end), HAIR / 2
    while length > 0:
        at = part_way(start, end, length / whole)
        if not any(walls is None or each.edge.id in walls for each in ground.crossings(start, at)):
            return at
        length, back = length - back, back * 2
    return start


def stopped(ground: Survey | None, start: Point, end: Point, gap: float, above: float = 0) -> Point:
    """The end of the line, or `gap` short of the first wall on it."""
    if ground is None or not (crossings := ground.crossings(start, end, above)):
        return end
    lifted = [(x, y, z + above) for x, y, z in (start, end)]
    length = math.dist(start, end)
    at = short_of(ground, lifted[0], lifted[1], crossings[0].share * length - gap)
    return at[0], at[1], start[2]
