"""What follows by itself from a change on the map: a fall, a breach, or being put out of a wall."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from slugfest_domain.engine.space.geometry import rounded, section_in_place
from slugfest_domain.engine.space.lines import HAIR
from slugfest_domain.engine.space.lookout import Lookout, watching_side
from slugfest_domain.engine.space.survey import Survey, survey
from slugfest_domain.engine.space.ways import can_fly
from slugfest_domain.model import events as ev
from slugfest_domain.model.numbers import exact
from slugfest_domain.model.state import Id, Point, Wall
from slugfest_domain.model.terrain import BREACHED, is_gap, section_id, section_name, section_of

if TYPE_CHECKING:
    from slugfest_domain.engine.scene.scene import Scene
    from slugfest_domain.engine.scene.thing import Thing


def settle(scene: "Scene") -> bool:
    """Looks at whatever the latest events have stirred. True if anything followed."""
    stirred, scene.stirred, count = scene.stirred, [], len(scene.events)
    for event in stirred:
        for id in _stirred_by(scene, event):
            entity = scene.state.things.get(id)
            if entity is not None and (entity.elevation or scene.state.terrain is not None):
                _settle(scene, scene.thing(id), event)
    return len(scene.events) != count


def _stirred_by(scene: "Scene", event: ev.Event) -> Iterable[Id]:
    if isinstance(event, ev.Added):
        return (event.entity.id,)
    if isinstance(event, ev.ItemTaken | ev.ItemDropped):
        return (event.item,)
    who = getattr(event, "who", None)
    shuts = isinstance(event, ev.ConditionCleared) and section_of(scene.state, event.who)
    return scene.state.things if who is None or shuts else (who,)


def _settle(scene: "Scene", thing: "Thing", cause: ev.Event) -> None:
    if section := section_of(scene.state, thing.id):
        is_in_place = section_in_place(thing)
        if not thing.has(BREACHED) and (not is_in_place or any(map(thing.has, scene.ruleset.physics.broken))):
            scene.set_condition(thing, BREACHED)
        if is_gap(scene.state, thing.id):
            unmask(scene, section[0])
        if is_in_place:
            return
    if thing.entity.holder is not None or (at := thing.point) is None:
        return
    is_placed = isinstance(cause, ev.Added | ev.TerrainChanged | ev.ConditionCleared)
    is_placed = is_placed or (isinstance(cause, ev.Moved) and cause.manner != "walk")
    if is_placed and (ground := survey(scene.state)) and (free := _outside_walls(ground, at)) != at:
        scene.move(thing, 0, free, "")
    is_undermined = isinstance(cause, ev.TerrainChanged) and None in cause.walls.values()
    if is_undermined or (scene.state.status == "running" if thing.is_fighter else isinstance(cause, ev.ItemDropped)):
        come_down(scene, thing)


def unmask(scene: "Scene", id: Id) -> None:
    """A secret door is no secret once it has been opened or broken, and that has been seen."""
    if (terrain := scene.state.terrain) and terrain.walls[id].secret and _is_in_view(scene, id, terrain.walls[id]):
        wall = replace(terrain.walls[id], secret=False, alias="")
        scene.emit(ev.TerrainChanged(terrain.feet, {id: wall}, terrain.picture, terrain.grid))
        for index in range(wall.sections):
            if (prop := section_id(id, wall, index)) in scene.state.things:
                scene.emit(ev.Configured(prop, section_name(wall, index), hidden=False, open=True))


def unmask_gaps(scene: "Scene") -> None:
    """For the secret doors that were opened out of sight, and may have come into view since."""
    for id in [id for id, entity in scene.state.things.items() if entity.conditions and is_gap(scene.state, id)]:
        if section := section_of(scene.state, id):
            unmask(scene, section[0])


def _is_in_view(scene: "Scene", id: Id, wall: Wall) -> bool:
    if not watching_side(scene.state):
        return True
    lookout = Lookout(scene.state)
    return any(lookout.sees_section(section_id(id, wall, index), wall, index) for index in range(wall.sections))


def _outside_walls(ground: Survey, at: Point) -> Point:
    """On the roof if it is in a building, and a hair to one side if it is exactly on a wall."""
    x, y, z = at = at[0], at[1], max(at[2], ground.ground(at[:2]))
    for turn in range(24 if ground.crossings(at, at) else 0):
        angle, out = math.pi * (1 + turn / 4), HAIR * (1 + turn // 8)
        beside = rounded(x + out * math.cos(angle)), rounded(y + out * math.sin(angle)), z
        if not ground.crossings(beside, beside) and not any(each.share for each in ground.crossings(at, beside)):
            return beside
    return at


def come_down(scene: "Scene", thing: "Thing") -> None:
    """Whatever is in the air and cannot fly falls. It hurts a fighter, once the fight has begun."""
    if not thing.entity.elevation or (at := thing.point) is None or can_fly(thing):
        return
    floor = ground.ground(at[:2]) if (ground := survey(scene.state)) else 0
    if (height := exact(rounded(at[2] - floor))) > 0:
        scene.move(thing, height, (at[0], at[1], floor), "falls", manner="fall")
        if thing.is_fighter and scene.state.status == "running":
            scene.ruleset.physics.fall(scene, thing, height)
