"""`look` and `path`, which put the map into words, and `open` and `close`, which the GM may do for nothing."""

import math
from itertools import pairwise

from slugfest_domain.commands.authorize import actor_of
from slugfest_domain.commands.directive import THE_TABLE, Answer, Call, Directive
from slugfest_domain.directives.indirect_moves import make_move
from slugfest_domain.engine.moves import doors
from slugfest_domain.engine.moves.basic import TO
from slugfest_domain.engine.moves.move import Act
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import KeySet
from slugfest_domain.engine.space.checks import TooFar, placed, whereabouts
from slugfest_domain.engine.space.geometry import ends, nearest, section_in_place
from slugfest_domain.engine.space.lines import obstruction
from slugfest_domain.engine.space.survey import survey
from slugfest_domain.language.phrase import read_phrase
from slugfest_domain.model.numbers import measured, stored
from slugfest_domain.model.refusals import Refusal, foremost
from slugfest_domain.model.state import Point
from slugfest_domain.model.terrain import OPEN, is_gap, section_id
from slugfest_domain.model.visibility import is_out_of_sight

_MOST_THINGS, _MOST_DOORS = 20, 5
_PATH_KEYS = KeySet("`path`", (TO,))


def _look(scene: Scene, call: Call) -> Answer:
    viewer, at = _placed_actor(scene, call)
    if name := read_phrase(call.sentence.rest).text:
        return Answer([_sighting(scene, viewer, scene.thing(scene.names().find(name).id))])
    known = (scene.thing(entity.id) for entity in scene.names() if entity.position and entity.id != viewer.id)
    things = sorted(
        (each for each in known if not section_in_place(each)),
        key=lambda thing: (thing.is_prop, viewer.distance_to(thing)),
    )
    lines = [f"{viewer} is at {at[0]},{at[1]}{_height(scene, at)}."]
    lines += (_sighting(scene, viewer, thing) for thing in things[:_MOST_THINGS])
    if more := len(things[_MOST_THINGS:]):
        lines.append(f"{more:,} more are further off. `look NAME` finds one.")
    return Answer(lines + _doors_in_sight(scene, at))


def _placed_actor(scene: Scene, call: Call) -> tuple[Thing, Point]:
    actor = actor_of(scene, call.sentence)
    if actor.point is None:
        raise Refusal("against_rules", f"{actor} has no position. The GM gives one with `set {actor} at=X,Y`.")
    return actor, actor.point


def _height(scene: Scene, at: Point) -> str:
    return f", {measured(at[2], scene.ruleset.unit)} up" if at[2] else ""


def _sighting(scene: Scene, viewer: Thing, thing: Thing) -> str:
    if (line := ends(viewer, thing)) is None:
        is_lost = is_out_of_sight(scene.state, thing.entity, scene.sender)
        return f"{thing} is out of sight." if is_lost else f"{thing} has no position."
    words = f"{thing}: {whereabouts(scene, *line)}{_height(scene, line[1])}"
    if crossing := obstruction(scene.state, viewer, thing):
        return f"{words}; {placed(scene, viewer, thing, crossing)}."
    return f"{words}, behind cover." if thing.is_fighter and thing.has_cover_from(viewer) else f"{words}."


def _doors_in_sight(scene: Scene, at: Point) -> list[str]:
    if (ground := survey(scene.state)) is None:
        return []
    found = []
    for id, wall in ground.terrain.walls.items():
        if wall.kind == "door" and not wall.secret:
            there, section = nearest(wall, 0, at), section_id(id, wall, 0)
            if all(each.share > 0.99 for each in ground.crossings(at, there)):
                state = (
                    (OPEN if scene.thing(section).has(OPEN) else "broken") if is_gap(scene.state, section) else "shut"
                )
                found.append((math.dist(at, there), f"{wall.name}, {state}: {whereabouts(scene, at, there)}."))
    return [line for _, line in sorted(found)[:_MOST_DOORS]]


def _path(scene: Scene, call: Call) -> Answer:
    phrase, walk = read_phrase(call.sentence.rest), scene.ruleset.walk
    if phrase.words:
        raise call.misuse()
    args, (walker, _) = _PATH_KEYS.read(phrase.values, scene.limits, scene.names), _placed_actor(scene, call)
    act = Act("move", walker, args=args)
    refusal = foremost(each for check in (walk.checks if walk else ()) for each in check(scene, act))
    if (way := scene.space.way(walker, act[TO])) is None:
        raise refusal or Refusal("against_rules", f"{walker} has no way there.")
    legs = ", then ".join(whereabouts(scene, *leg) for leg in pairwise(way.points))
    lines = [f"{measured(way.length, scene.ruleset.unit)}: {legs}.", *([refusal.message] if refusal else [])]
    data = {"points": [list(each) for each in way.points], "length": stored(way.length), "fits": refusal is None}
    return Answer(lines, data | ({"limit": stored(refusal.limit)} if isinstance(refusal, TooFar) else {}))


def _swing(scene: Scene, call: Call) -> None:
    if scene.sender.role != "gm" or call.sentence.actor is not None:
        make_move(scene, call.sentence)
        return
    door = scene.thing(scene.names().find(call.begin(scene, values=False).text, ("prop",)).id)
    opens = call.directive.verb == doors.OPEN_DOOR.verb
    if refusal := foremost(doors.unfit(scene, door, opens=opens)):
        raise refusal
    doors.swing(scene, door, opens=opens)


DIRECTIVES = (
    *(
        Directive(move.verb, move.usage, move.summary, _swing, THE_TABLE, takes_actor=True)
        for move in (doors.OPEN_DOOR, doors.CLOSE_DOOR)
    ),
    Directive(
        "look",
        "look [NAME]",
        "Gives the distance and direction of everybody, and of the doors in sight, and says what is in the way.",
        _look,
        THE_TABLE,
        takes_actor=True,
    ),
    Directive(
        "path", "path to=X,Y", "Gives the shortest way to a spot. Nothing happens.", _path, THE_TABLE, takes_actor=True
    ),
)
