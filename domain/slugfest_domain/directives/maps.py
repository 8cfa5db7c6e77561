"""`map` and `trace`: the picture, its grid, and the many plain walls that come from a file."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from slugfest_domain.commands.directive import Call, Directive
from slugfest_domain.engine.roster import walls
from slugfest_domain.engine.roster.openings import CUT, cut_for
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.sheets.keys import Key, KeySet, Stated
from slugfest_domain.language import forms
from slugfest_domain.language.text import folded
from slugfest_domain.language.typed_commands import Segment, SetMap, Trace
from slugfest_domain.model.limits import Limits
from slugfest_domain.model.numbers import counted, stored
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Grid, Id, Picture, Position, Wall
from slugfest_domain.model.terrain import wall_id


def _read_hash(text: str, limits: Limits) -> str:
    if not re.fullmatch("none|[0-9a-f]{16,64}", text):
        raise ValueError(text)
    return text


def _read_lines(text: str, limits: Limits) -> tuple[str, ...]:
    lines = tuple(text.split(";"))
    for line in lines:
        _ends(line, limits)
    return lines


def _ends(line: str, limits: Limits) -> tuple[Position, Position]:
    start, end = (forms.POSITION.read(part, limits) for part in line.split(":"))
    return start, end


_PICTURE = Key("picture", forms.Form("text", "an uploaded picture's hash, or none", _read_hash), "The picture")
_PIXELS = Key("pixels", forms.POSITION, "The picture's width and height")
_SCALE = Key("scale", forms.number(0, 1_000_000), "The picture's pixels in one unit of distance")
_GRID = Key("grid", forms.choice("square", "hex", "hex-flat", "none"), "The grid; a `hex` has a corner at the top")
_SQUARE = Key("square", forms.number(0, 1_000_000), "From the middle of one cell to that of the next")
_OFFSET = Key("offset", forms.POSITION, "Where the grid begins")
_MAP_KEYS = KeySet("`map`", (_PICTURE, _PIXELS, _SCALE, _GRID, _SQUARE, _OFFSET))

_KIND = Key("kind", forms.choice("wall", "door", "window"), "What they are", "wall")
_LINES = Key(
    "lines", forms.Form("text", "ends such as 0,0:10,0;10,0:10,5", _read_lines), "Where they run", required=True
)
_FIRST = Key("first", forms.whole(1, 1_000_000), "The number in the first one's name", 1)
_TRACE_KEYS = KeySet("`trace`", (_KIND, _LINES, _FIRST, CUT))


def set_map(scene: Scene, command: SetMap) -> None:
    terrain = walls.terrain_of(scene)
    stated = Stated(_MAP_KEYS.read(command.texts, scene.limits, scene.names))
    if 0 in (stated.get(_SCALE), stated.get(_SQUARE)):
        raise Refusal("bad_command", "A scale and a square are more than 0.")
    changes: dict[Id, Wall | None] = {}
    if command.segments is not None:
        changes = {id: None for id, wall in terrain.walls.items() if wall.traced}
        changes |= _traced(scene, command.segments, 1, replacing=changes)
    picture, grid = _picture(terrain.picture, stated), _grid(scene, terrain.grid, stated)
    walls.change(scene, changes, picture=picture, grid=grid)
    scene.tell("The map changes.")


def _picture(old: Picture | None, stated: Stated) -> Picture | None:
    hash = stated.get(_PICTURE) or (old.hash if old else "none")
    pixels = stated.get(_PIXELS) or (old and old.hash == hash and (old.width, old.height))
    scale = stated.get(_SCALE) or (old and old.scale)
    if hash == "none":
        if stated.get(_PIXELS) or stated.get(_SCALE):
            raise Refusal("bad_command", "pixels= and scale= are for a picture, and the map has none.")
        return None
    if not (pixels and scale and min(pixels) >= 1):
        raise Refusal("bad_command", "A picture needs pixels=WIDTH,HEIGHT and scale=. `slugfest map` uploads one.")
    return Picture(hash, int(pixels[0]), int(pixels[1]), stored(scale))


def _grid(scene: Scene, old: Grid | None, stated: Stated) -> Grid | None:
    size, offset = stated.get(_SQUARE), stated.get(_OFFSET)
    kind = stated.get(_GRID) or (old.kind if old else "square" if size or offset else "none")
    if kind == "none":
        if size or offset:
            raise Refusal("bad_command", "square= and offset= are for a grid, so leave them out with grid=none.")
        return None
    old = old or Grid(kind, scene.ruleset.physics.square)
    return Grid(kind, stored(size or old.size), offset or old.offset)


def trace(scene: Scene, command: Trace) -> None:
    stated = Stated(_TRACE_KEYS.read(command.texts, scene.limits, scene.names))
    segments = [Segment(*_ends(line, scene.limits), stated[_KIND]) for line in stated[_LINES]]
    for segment in segments if stated[CUT] else ():
        scene.charge_work(len(walls.terrain_of(scene).walls) // 10)
        cut_for(scene, segment.start, segment.end, free_ids(scene))
    if not (traced := _traced(scene, segments, stated[_FIRST])):
        raise Refusal("bad_command", "A line runs between two different places.")
    walls.change(scene, traced)
    scene.tell(f"The map gains {counted(len(traced), stated[_KIND])}.")


def _traced(scene: Scene, segments: Iterable[Segment], first: int, replacing: Iterable[Id] = ()) -> dict[Id, Wall]:
    """They are numbered by kind. One too short to have two ends is left out."""
    terrain, gone = walls.terrain_of(scene), set(replacing)
    taken = {it.lower() for id, wall in terrain.walls.items() if id not in gone for it in walls.names_of(wall)}
    taken |= {folded(entity.name) for entity in scene.state.things.values() if not entity.id.startswith("w")}
    numbers, ids = {kind: count(first) for kind in _KIND.form.choices}, free_ids(scene)
    made = {}
    for segment in segments:
        start, end = ((stored(round(x, 2)), stored(round(y, 2))) for x, y in segment[:2])
        if start != end:
            name = next(it for n in numbers[segment.kind] if (it := f"{segment.kind} {n}") not in taken).capitalize()
            wall = Wall(start, end, name, scene.ruleset.physics.storey, "door" if segment.kind == "door" else "wall")
            made[next(ids)] = walls.laid_out(
                scene, replace(wall, clear=segment.kind == "window", traced=True), start, end
            )
    return made


def free_ids(scene: Scene) -> Iterator[Id]:
    present = walls.terrain_of(scene).walls
    return (id for number in count(len(present)) if (id := wall_id(scene.state.seq + 1, number)) not in present)


def _parse(scene: Scene, call: Call) -> SetMap | Trace:
    if not (values := call.begin(scene, words=False).values):
        raise call.misuse()
    return SetMap(values=values) if call.directive.verb == "map" else Trace(values=values)


DIRECTIVES = (
    Directive(
        "map",
        "map [grid=square|hex|hex-flat|none] [square=N] [offset=X,Y] [scale=N] [picture=none]",
        "Lines up the map's grid and picture, or takes them away. `slugfest map` uploads a picture.",
        _parse,
        keys=lambda scene: _MAP_KEYS,
    ),
    Directive(
        "trace",
        "trace lines=X,Y:X,Y;X,Y:X,Y [kind=wall|door|window] [cut=yes]",
        "Draws many plain walls at once, which are named by number.",
        _parse,
        keys=lambda scene: _TRACE_KEYS,
    ),
)
