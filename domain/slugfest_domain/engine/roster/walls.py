"""Putting up and taking down walls, and making props of their sections when somebody needs one."""

import math
import re
from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from slugfest_domain.engine.roster import edits, membership
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import AT, HIDDEN, LIKE, OPEN
from slugfest_domain.language.text import folded, keyword
from slugfest_domain.model import events as ev
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Entity, Id, Position, Terrain, Value, Wall
from slugfest_domain.model.terrain import disguised, section_id, section_middle, section_name, section_of

_LONGEST_IN_ONE_PIECE, _SECTION = 15, 10
"""In feet."""
_FURTHEST = 1_000_000
_NUMBERED = re.compile(r"Wall \d+")


def terrain_of(scene: Scene) -> Terrain:
    return scene.state.terrain or Terrain(0, scene.ruleset.physics.feet)


def change(scene: Scene, walls: Mapping[Id, Wall | None], **others: object) -> None:
    """None takes a wall down, with its props. What was torn out of it stays, as any other prop."""
    terrain = replace(terrain_of(scene), **others)
    total = len(terrain.walls) + sum(-1 if wall is None else id not in terrain.walls for id, wall in walls.items())
    if total > scene.limits.walls:
        raise Refusal("too_large", f"That would make {total:,} walls, and a map holds {scene.limits.walls:,}.")
    scene.charge_work(len(terrain.walls) // 50 + len(walls))
    going = {id for id, wall in walls.items() if wall is None}
    if props := [prop for id, prop in sections(scene) if id in going and not prop.holder]:
        membership.remove(scene, *props)
    scene.emit(ev.TerrainChanged(terrain.feet, dict(walls), terrain.picture, terrain.grid))


def sections(scene: Scene) -> list[tuple[Id, Thing]]:
    """The sections that are props, each with its wall's id."""
    found = ((id, section_of(scene.state, id)) for id in scene.state.things)
    return [(section[0], scene.thing(id)) for id, section in found if section]


def laid_out(scene: Scene, wall: Wall, start: Position, end: Position) -> Wall:
    """The wall between these ends, cut into sections if it is long."""
    if max(map(abs, (*start, *end))) > _FURTHEST:
        raise Refusal("too_large", f"Terrain lies within {_FURTHEST:,} {scene.ruleset.unit} of 0,0.")
    if start == end or (wall.kind == "building" and (start[0] == end[0] or start[1] == end[1])):
        wrong = "opposite corners" if wall.kind == "building" else "two different places"
        raise Refusal("bad_command", f"The from= and to= of a {wall.kind} are {wrong}.")
    feet = math.dist(start, end) * scene.ruleset.physics.feet
    is_whole = wall.kind == "building" or feet <= _LONGEST_IN_ONE_PIECE
    return replace(wall, start=start, end=end, sections=1 if is_whole else max(2, round(feet / _SECTION)))


def read_figures(scene: Scene, texts: Mapping[str, str]) -> dict[str, Value]:
    """A prop's keys, where `like=` may also name a material."""
    ruleset, rest = scene.ruleset, {key: text for key, text in texts.items() if keyword(key) != LIKE.name}
    like = next((keyword(text) for key, text in texts.items() if key not in rest), None)
    for name, keys in ruleset.physics.materials.items():
        if keyword(name) == like:
            material = ruleset.prop_set.read({key: str(it) for key, it in keys.items()}, scene.limits, scene.names)
            return {**material, **edits.read_sheet(scene, ruleset.prop_set, rest), LIKE.name: name}
    if like is not None and like not in map(keyword, ruleset.presets):
        known = ", ".join(ruleset.physics.materials) or "none"
        raise Refusal("bad_command", f"{ruleset.title} has no material called “{like[:40]}”. It has: {known}.")
    return edits.read_sheet(scene, ruleset.prop_set, texts)


def _sheet_of(scene: Scene, wall: Wall) -> dict[str, Value]:
    """One that states no strength of its own is of the usual material for its kind."""
    physics, keys, sheet = scene.ruleset.physics, scene.ruleset.prop_set, wall.sheet
    usual = "glass" if wall.clear else {"wall": "brick", "door": "wood", "building": "concrete"}[wall.kind]
    strengths = physics.strengths or {key for material in physics.materials.values() for key in material} - {"weight"}
    if usual in physics.materials and strengths.isdisjoint(sheet):
        sheet = read_figures(scene, {LIKE.name: usual}) | sheet
    sheet = physics.fitted(wall.kind, sheet)
    if wall.kind == "building":  # It is solid, so there is nothing to break through.
        return {name: value for name, value in sheet.items() if keys.known(name).kept_as != "pool"}
    return sheet


def as_prop(scene: Scene, id: Id) -> Thing:
    """The section with this id, which is made a prop if it is not one yet."""
    if (section := section_of(scene.state, id)) and id not in scene.state.things:
        _, wall, index = section
        name, taken = section_name(wall, index), {folded(entity.name) for entity in scene.state.things.values()}
        placed = {AT.name: AT.form.store((*section_middle(wall, index), 0)), HIDDEN.name: wall.secret}
        entity = Entity(id, f"{name} ({wall.kind})" if folded(name) in taken else name, "prop")
        scene.ruleset.edited(scene, edits.create(scene, entity, {OPEN.name: True, **_sheet_of(scene, wall), **placed}))
    return scene.thing(id)


def named(scene: Scene, name: str) -> tuple[Id, Wall, int | None] | None:
    """The wall that has this name or `@id`, with the section's index if one was named.

    Only the GM knows a secret one by its own name. Anybody may use its alias.
    """
    terrain = scene.state.terrain
    if terrain is None:
        return None
    if "names" not in vars(terrain):
        vars(terrain)["names"] = {folded(it): id for id, wall in terrain.walls.items() for it in names_of(wall)}
    by_name, key = vars(terrain)["names"], folded(name)
    whole, number = key.rstrip("0123456789")[:-1], key[len(key.rstrip("0123456789")) :]
    found: tuple[Id, Wall, int | None] | None = None
    if (id := key[1:] if key.startswith("@") else by_name.get(key)) in terrain.walls:
        found = id, terrain.walls[id], None
    elif key.startswith("@"):
        found = section_of(scene.state, key[1:])
    elif whole in by_name and (section := section_of(scene.state, f"{by_name[whole]}s{number}")):
        found = section
    if found is None or key.startswith("@"):
        return found
    faces = (disguised(found[1]), found[1]) if scene.sender.role == "gm" else (disguised(found[1]),)
    return found if any(_is_called(face, found[2], key) for face in faces) else None


def names_of(wall: Wall) -> tuple[str, ...]:
    return (wall.name, wall.alias) if wall.alias else (wall.name,)


def _is_called(wall: Wall, index: int | None, name: str) -> bool:
    return folded(wall.name if index is None else section_name(wall, index)) == folded(name)


def with_alias(scene: Scene, wall: Wall) -> Wall:
    """A secret one passes for one of the plain walls that are named by number."""
    if not wall.secret:
        return replace(wall, alias="")
    if wall.alias or _NUMBERED.fullmatch(wall.name):
        return replace(wall, alias=wall.alias or wall.name)
    taken = {folded(name) for each in terrain_of(scene).walls.values() for name in names_of(each)}
    taken |= {folded(entity.name) for entity in scene.state.things.values()}
    return replace(wall, alias=next(f"Wall {number}" for number in count(1) if f"wall {number}" not in taken))


def section_named(scene: Scene, name: str) -> Entity | None:
    """Naming a section makes it a prop. A long wall's own name means its section nearest to whoever is up."""
    if (found := named(scene, name)) is None:
        return None
    id, wall, index = found
    is_by_alias = wall.alias not in ("", wall.name) and _is_called(disguised(wall), index, name)
    if index is None:
        fighter = scene.find(scene.state.turn)
        index = nearest_section(wall, fighter.position if fighter and not scene.secret_for(fighter) else None)
    prop = as_prop(scene, section_id(id, wall, index))
    if wall.secret and prop.entity.hidden and (is_by_alias or scene.sender.role != "gm"):
        # It can be aimed at like any wall, and its closed sheet does not say what it is.
        scene.emit(ev.Configured(prop.id, section_name(disguised(wall), index), hidden=False, open=False))
    return prop.entity


def nearest_section(wall: Wall, to: Position | None) -> int:
    run = [end - start for start, end in zip(wall.start, wall.end, strict=True)]
    share = sum((to[axis] - wall.start[axis]) * run[axis] for axis in (0, 1)) / math.hypot(*run) ** 2 if to else 0
    return min(max(math.floor(share * wall.sections), 0), wall.sections - 1)
