"""The refusals for what is too far or out of the way. Each holds only when both ends have a position."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from slugfest_domain.engine.space.geometry import Place, distance, ends, part_way, section_in_place
from slugfest_domain.engine.space.lines import called, obstruction
from slugfest_domain.engine.space.paths import TooIntricate
from slugfest_domain.engine.space.space import NO_WAY
from slugfest_domain.engine.space.survey import Crossing, survey
from slugfest_domain.engine.space.ways import can_fly, way_to
from slugfest_domain.model.numbers import Exact, measured
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Point
from slugfest_domain.model.visibility import is_out_of_sight

if TYPE_CHECKING:
    from slugfest_domain.engine.moves.move import Act
    from slugfest_domain.engine.scene.scene import Scene

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class TooFar(Refusal):
    """It says what was out of reach, so that `step=near` can work out where to go."""

    def __init__(self, message: str, goal: Place, length: Exact, limit: Exact) -> None:
        super().__init__("out_of_range", message)
        self.goal, self.length, self.limit = goal, length, limit


class _OutOfReach(TooFar):
    """It is worded only when read, since the autopilot meets many and reads none."""

    def __init__(self, act: "Act", goal: Place, length: Exact, limit: Exact, how: str = "") -> None:
        self.code = "out_of_range"
        self._act, self._how = act, how
        self.goal, self.length, self.limit = goal, length, limit

    @cached_property
    def message(self) -> str:  # type: ignore[override]
        act, unit = self._act, self._act.actor.ruleset.unit
        what = "That spot" if isinstance(self.goal, tuple) else self.goal
        reach = f"{act.actor}'s {act.verb} reaches {measured(self.limit, unit)}"
        advice = f"Get {measured(self.length - self.limit, unit)} closer."
        return f"{what} is {measured(self.length, unit)} away{self._how}, and {reach}. {advice}"


class InTheWay(TooFar):
    """It is near enough, perhaps, and a step round the wall would do."""

    def __init__(self, message: str, goal: Place, limit: Exact) -> None:
        super().__init__(message, goal, limit, limit)
        self.code = "against_rules"


def in_the_way(scene: "Scene", act: "Act", goal: Place, limit: Exact = NO_WAY) -> Iterator[Refusal]:
    """Splash comes from the first target, so `splash_in_the_way` checks that instead."""
    if not act.half and (crossing := obstruction(scene.state, act.actor, goal)):
        what = "that spot" if isinstance(goal, tuple) else goal
        yield InTheWay(
            f"{act.actor} has no clear line to {what}: {placed(scene, act.actor, goal, crossing)}.", goal, limit
        )


def out_of_sight(scene: "Scene", act: "Act") -> Iterator[Refusal]:
    """A player cannot name what their side has lost sight of, or a walk up to it would show where it is."""
    if scene.sender.may_command(act.actor.id):
        ids = (id for value in act.args.values() for id in (value if isinstance(value, tuple) else (value,)))
        for thing in (act.aimed_at, act.using, *(scene.find(id) for id in ids if isinstance(id, str))):
            if thing and is_out_of_sight(scene.state, thing.entity, scene.sender) and not section_in_place(thing):
                yield Refusal("against_rules", f"{thing} is out of sight.")


def splash_in_the_way(scene: "Scene", acts: Sequence["Act"]) -> Iterator[Refusal]:
    centre = acts[0].actor if acts[0].half else acts[0].aimed_at
    for act in acts:
        if act.half and (crossing := obstruction(scene.state, centre, act.aimed_at)):
            yield Refusal("against_rules", f"The splash cannot reach {act.aimed_at}: {called(crossing.wall)} stops it.")


def out_of_range(scene: "Scene", act: "Act", goal: Place, limit: Exact) -> Iterator[Refusal]:
    """For a hand, a weapon or a charge, which go in a straight line."""
    if (length := act.actor.distance_to(goal)) is not None and length > limit:
        yield _OutOfReach(act, goal, length, limit)
    if scene.state.terrain is not None:
        yield from in_the_way(scene, act, goal, limit)


def out_of_a_runners_reach(scene: "Scene", act: "Act") -> Iterator[Refusal]:
    """A run-up brings nobody nearer to what is overhead."""
    line = ends(act.actor, act.aimed_at) if act.own_range is None else None
    if line and (up := line[1][2] - line[0][2]) > scene.ruleset.physics.reach(act.actor) and not can_fly(act.actor):
        yield Refusal("out_of_range", f"{act.aimed_at} is {measured(up, scene.ruleset.unit)} above {act.actor}.")


def too_far_to_walk(scene: "Scene", act: "Act", goal: Place, limit: Exact, *, flies: bool = False) -> Iterator[Refusal]:
    """With `flies`, a fighter who can fly may go at their flying speed."""
    if (line := ends(act.actor, goal)) is None:
        return
    if scene.state.terrain is None and not (line[0][2] or line[1][2] or can_fly(act.actor)):
        yield from _too_far(act, goal, distance(*line), limit)
        return
    try:
        way = way_to(act.actor, goal)
    except TooIntricate:
        yield Refusal("out_of_range", f"{act.actor} can find no short way there. Go by stages.")
        return
    if way is not None:
        limit = scene.space.pace(act.actor, way, limit) if flies else limit
        yield from _too_far(act, goal, way.length, limit, " by the shortest way" if way.points[2:] else "")
    elif line[1][2] <= line[0][2] and (ground := survey(scene.state)) and (walls := ground.crossings(*line)):
        yield Refusal("against_rules", f"{act.actor} has no way there: {placed(scene, act.actor, goal, walls[0])}.")
    else:
        up = measured(line[1][2], scene.ruleset.unit)
        yield Refusal("against_rules", f"That is {up} up, and {act.actor} would have to fly or leap to get there.")


def too_far_to_leap(scene: "Scene", act: "Act", goal: Place, limit: Exact) -> Iterator[Refusal]:
    """A leap rises by half of the furthest that it could go."""
    yield from _too_far(act, goal, distance(act.actor, goal), limit)
    if (ground := survey(scene.state)) and (line := ends(act.actor, goal)):
        start, end = ((x, y, line[0][2] + float(limit) / 2) for x, y, _ in line)
        aimed_at = None if goal is None or isinstance(goal, tuple) else goal.id
        if walls := [each for each in ground.crossings(start, end) if each.section != aimed_at]:
            yield Refusal(
                "against_rules", f"{act.actor} cannot leap so high: {placed(scene, act.actor, goal, walls[0])}."
            )


def placed(scene: "Scene", viewer: Place, goal: Place, crossing: Crossing) -> str:
    line = ends(viewer, goal)
    assert line is not None
    return f"{called(crossing.wall)} is in the way, {whereabouts(scene, line[0], part_way(*line, crossing.share))}"


def whereabouts(scene: "Scene", start: Point, end: Point) -> str:
    """A distance and a direction: 12 ft northeast."""
    east, north = end[0] - start[0], (end[1] - start[1]) * scene.ruleset.physics.north
    compass = _COMPASS[round(math.atan2(east, north) / math.tau * len(_COMPASS))] if east or north else "away"
    return f"{measured(distance(start, end) or 0, scene.ruleset.unit)} {compass}"


def _too_far(act: "Act", goal: Place, length: Exact | None, limit: Exact, how: str = "") -> Iterator[Refusal]:
    if length is not None and length > limit:
        yield _OutOfReach(act, goal, length, limit, how)
