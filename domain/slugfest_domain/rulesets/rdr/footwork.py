"""Waiting, moving, and what he does with his hands."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from slugfest_domain.kit import (
    DROP,
    TO,
    WAIT,
    Act,
    Exact,
    Move,
    Refusal,
    Scene,
    Thing,
    Timing,
    Value,
    figure,
    out_of_range,
    picking_up,
    walking,
)
from slugfest_domain.rulesets.rdr import piloting
from slugfest_domain.rulesets.rdr.attack import REACH, range_of, working
from slugfest_domain.rulesets.rdr.boarding import carry
from slugfest_domain.rulesets.rdr.machines import at_hand, berth_of, is_berth, mount_of, shell_of
from slugfest_domain.rulesets.rdr.sheet import SPEED


def _walking(scene: Scene) -> Move:
    """The common move, at the speed of whatever he rides. The autopilot stops once a weapon of his is in range."""

    def longest_range(fighter: Thing) -> Exact:
        return max(map(range_of, (None, *working(at_hand(scene, fighter)))))

    return walking(lambda fighter: shell_of(scene, fighter)[SPEED], longest_range)


def _destinations(scene: Scene, act: Act) -> Iterable[Mapping[str, Value]]:
    variants = _walking(scene).variants
    return variants(scene, act) if variants else ()


def _worth_moving(scene: Scene, act: Act) -> float:
    worth = _walking(scene).worth
    return worth(scene, act) if worth else 0


def _explain_move(scene: Scene, fighter: Thing) -> str:
    mover = shell_of(scene, fighter)
    return f"{mover} covers {figure(mover[SPEED])} ft." if scene.knows(mover) else f"{fighter} rides {mover}."


def _move(scene: Scene, act: Act) -> None:
    carry(scene, shell_of(scene, act.actor), act.actor.distance_to(act[TO]) or 0, act[TO], "moves")


def _check_move(scene: Scene, act: Act) -> Iterator[Refusal]:
    if why := piloting.why_stuck(scene, act.actor):
        yield Refusal("against_rules", f"{act.actor} cannot move: {why}. He can `exit` and go on foot.")
    yield from out_of_range(scene, act, act[TO], shell_of(scene, act.actor)[SPEED])


def _check_pick_up(scene: Scene, act: Act) -> Iterator[Refusal]:
    if berth := berth_of(scene, act.actor):
        yield Refusal("against_rules", f"{act.actor} cannot reach {act.item} from {berth}. He must `exit` first.")
    elif is_berth(act.item):
        yield Refusal("against_rules", f"{act.item} is not for carrying. He can `enter` it.")
    elif mount := mount_of(scene, act.item):
        yield Refusal("against_rules", f"{act.item} is built into {mount}. He can `enter` that to use it.")


def _check_drop(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not act.actor.holds(act.item):
        yield Refusal("against_rules", f"{act.item} is built into {berth_of(scene, act.actor)}, and stays there.")


_PICK_UP = picking_up(lambda fighter: REACH)

_WAIT = replace(
    WAIT,
    summary="Ends his turn, and gives up the attacks that he has left.",
    cost=lambda scene, act: act.actor.actions_left,
)
_MOVE = Move(
    "move",
    "sets off",
    "Goes to a spot, with his suit or vehicle and everybody in it.",
    _move,
    args=(TO,),
    checks=(_check_move,),
    aliases=("walk", "drive"),
    timing=Timing.FREE,
    explain=_explain_move,
    variants=_destinations,
    worth=_worth_moving,
)

MOVES = (
    _MOVE,
    replace(_PICK_UP, checks=(*_PICK_UP.checks, _check_pick_up), timing=Timing.FREE),
    replace(DROP, checks=(_check_drop,)),
    _WAIT,
)
