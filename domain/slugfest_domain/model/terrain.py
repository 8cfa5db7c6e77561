"""What follows from the terrain's records: a wall's sections, their ids and names, and changes to the whole."""

from collections.abc import Mapping

from msgspec.structs import replace

from slugfest_domain.model.events import TerrainChanged
from slugfest_domain.model.numbers import stored
from slugfest_domain.model.state import Encounter, Entity, Id, Position, Terrain, Wall, WallKind

OPEN, BREACHED = "open", "breached"
WALL_MARK = "w"
"""The first letter of the id of a wall or a section, and of nothing else."""
GAPS = frozenset({OPEN, BREACHED, "forced", "shattered"})
"""A section whose prop has one of these conditions is in nobody's way."""


def wall_id(seq: int, number: int) -> Id:
    """It is the same for every kind, so that it does not give a secret door away."""
    return f"{WALL_MARK}{seq:x}n{number:x}"


def section_id(id: Id, wall: Wall, index: int) -> Id:
    """The id that the section has once it is a prop. `index` counts from 0, and ids and names from 1."""
    return id if wall.sections == 1 else f"{id}s{index + 1}"


def section_name(wall: Wall, index: int) -> str:
    if wall.sections == 1:
        return wall.name
    return f"{wall.name}{'.' if wall.name[-1].isdigit() else ' '}{index + 1}"


def section_ends(wall: Wall, index: int) -> tuple[Position, Position]:
    return _part_way(wall, index / wall.sections), _part_way(wall, (index + 1) / wall.sections)


def section_middle(wall: Wall, index: int) -> Position:
    return _part_way(wall, (index + 0.5) / wall.sections)


def _part_way(wall: Wall, share: float) -> Position:
    x, y = (stored(round(start + (end - start) * share, 2)) for start, end in zip(wall.start, wall.end, strict=True))
    return x, y


def section_of(state: Encounter, id: Id) -> tuple[Id, Wall, int] | None:
    """The wall's id, the wall and the index, if this is the id of a section."""
    if state.terrain is None or not id.startswith(WALL_MARK):
        return None
    whole, _, number = id.partition("s")
    wall = state.terrain.walls.get(whole)
    index = int(number) - 1 if number.isdecimal() and len(number) < 10 else 0
    if wall is None or not 0 <= index < wall.sections or section_id(whole, wall, index) != id:
        return None
    return whole, wall, index


def is_in_place(state: Encounter, entity: Entity) -> bool:
    """Whether it is the prop of a section that nobody has carried off."""
    section = section_of(state, entity.id)
    return section is not None and entity.position == section_middle(*section[1:])


def is_gap(state: Encounter, section: Id) -> bool:
    prop = state.things.get(section)
    return prop is not None and not GAPS.isdisjoint(prop.conditions)


def disguised(wall: Wall) -> Wall:
    """The wall as anybody but the GM knows it."""
    if not wall.secret:
        return wall
    kind: WallKind = "building" if wall.kind == "building" else "wall"
    return Wall(wall.start, wall.end, wall.alias or "Wall", wall.height, kind, wall.sections)


def without_secrets(terrain: Terrain) -> Terrain:
    if not any(wall.secret for wall in terrain.walls.values()):
        return terrain
    return replace(terrain, walls={id: disguised(wall) for id, wall in terrain.walls.items()})


def changed_walls(old: Terrain | None, new: Terrain | None) -> dict[Id, Wall | None]:
    """None stands for a wall that has gone."""
    was, now = old.walls if old else {}, new.walls if new else {}
    if was is now:
        return {}
    changed: dict[Id, Wall | None] = {id: None for id in was if id not in now}
    return changed | {id: wall for id, wall in now.items() if wall is not (before := was.get(id)) and wall != before}


def change_between(old: Terrain | None, new: Terrain | None) -> TerrainChanged | None:
    """The event that turns one into the other, unless they are the same."""
    if old is new or (old and new and old.seq == new.seq):
        return None
    walls = changed_walls(old, new)
    if old and new and not walls and (old.picture, old.grid) == (new.picture, new.grid):
        return None
    return TerrainChanged(new.feet, walls, new.picture, new.grid) if new else TerrainChanged(1, walls)


def with_change(state: Encounter, event: TerrainChanged) -> Encounter:
    walls = _merged(state.terrain.walls if state.terrain else {}, event.walls)
    terrain = Terrain(state.seq + 1, event.feet, walls, event.picture, event.grid)
    return replace(state, terrain=terrain if walls or event.picture or event.grid else None)


def _merged(walls: dict[Id, Wall], changes: Mapping[Id, Wall | None]) -> dict[Id, Wall]:
    if not changes:
        return walls
    merged = dict(walls)
    for id, wall in changes.items():
        if wall is None:
            del merged[id]
        else:
            merged[id] = wall
    return merged
