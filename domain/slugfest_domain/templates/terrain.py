"""The commands that make a map again, with its open doors and its damage."""

from collections.abc import Iterator

from slugfest_domain.language.typed_commands import Correct, Draw, SetMap, SetUp, Trace, written
from slugfest_domain.model.state import Encounter, Id, Position, Terrain, Value, Wall
from slugfest_domain.model.terrain import section_name, section_of
from slugfest_domain.registry import ruleset_named

_LINES_IN_A_COMMAND = 40


def terrain_commands(state: Encounter) -> Iterator[SetUp]:
    if (terrain := state.terrain) is None:
        return
    if values := _picture_and_grid(terrain):
        yield SetMap(values=values)
    storey = ruleset_named(state.ruleset).physics.storey
    plain: dict[tuple[str, int], Wall] = {}
    for wall in terrain.walls.values():
        kind, _, number = wall.name.lower().partition(" ")
        is_as_traced = kind == ("window" if wall.clear else wall.kind) and number.isascii() and number.isdecimal()
        if wall.traced and is_as_traced and wall.height == storey and not (wall.locked or wall.secret):
            plain[kind, int(number)] = wall
        elif not wall.secret:
            yield _drawn(wall)
    yield from _traced(plain)
    # These come last, so that an alias takes no number that another wall needs.
    secrets = sorted((wall for wall in terrain.walls.values() if wall.secret), key=lambda wall: wall.alias != wall.name)
    yield from map(_drawn, secrets)
    for id in state.things:
        yield from _damage(state, id)


def _picture_and_grid(terrain: Terrain) -> dict[str, Value]:
    values: dict[str, Value] = {}
    if picture := terrain.picture:
        values |= {"picture": picture.hash, "pixels": f"{picture.width},{picture.height}", "scale": picture.scale}
    if grid := terrain.grid:
        values |= {"grid": grid.kind, "square": grid.size, "offset": _written(grid.offset)}
    return values


def _written(at: Position) -> str:
    return ",".join(map(written, at))


def _drawn(wall: Wall) -> Draw:
    flags = {name: True for name in ("clear", "locked", "secret") if getattr(wall, name)}
    placed: dict[str, Value] = {"from": _written(wall.start), "to": _written(wall.end), "height": wall.height}
    return Draw(wall.kind, wall.name, values={**placed, **flags, **wall.sheet})


def _traced(walls: dict[tuple[str, int], Wall]) -> Iterator[Trace]:
    """Each command has a run of walls whose numbers follow each other, so that they keep their names."""
    while walls:
        kind, first = next(iter(walls))
        run: list[Wall] = []
        while len(run) < _LINES_IN_A_COMMAND and (wall := walls.pop((kind, first + len(run)), None)):
            run.append(wall)
        lines = ";".join(f"{_written(wall.start)}:{_written(wall.end)}" for wall in run)
        yield Trace(values={"kind": kind, "first": first, "lines": lines})


def _damage(state: Encounter, id: Id) -> Iterator[Correct]:
    if section := section_of(state, id):
        prop, (_, wall, index) = state.things[id], section
        keys = ruleset_named(state.ruleset).prop_set
        values = {name: it for name, it in prop.sheet.items() if name not in prop.pools and name != "like"}
        values = {name: it for name, it in values.items() if it != wall.sheet.get(name) and keys.find(name)}
        for name, pool in prop.pools.items():
            values |= {f"max.{name}": pool.maximum, name: pool.value}
        yield Correct(section_name(wall, index), marks=tuple(f"+{name}" for name in prop.conditions), values=values)
