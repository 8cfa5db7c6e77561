"""The turn of 12 segments.

A fighter's actions are the phases that he has left in the round, and always the last of them. So one that he
spends early, on a dodge or at the GM's word, is the next that he would have had.
"""

import math
from fractions import Fraction

from slugfest_domain.kit import D6, Note, Scene, Thing, ranked
from slugfest_domain.rulesets.champions.sheet import DEX, SPD

SEGMENTS = 12
SEGMENT = Note("segment", 0, shown=True)
_DEALT_FOR = Note("speed", 0)

_CHART = {
    speed: (7,) if speed == 1 else tuple(math.ceil(Fraction(SEGMENTS * k, speed)) for k in range(1, speed + 1))
    for speed in range(1, SEGMENTS + 1)
}


def segments_of(fighter: Thing) -> tuple[int, ...]:
    return _CHART[_speed(fighter)]


def start_round(scene: Scene) -> None:
    first = scene.state.round == 1
    scene.note(SEGMENT, SEGMENTS if first else 1)
    if first:
        scene.set_order(ranked(scene.fighters, lambda fighter: fighter[DEX], lambda fighter: _roll_off(scene, fighter)))
    for fighter in scene.fighters:
        _deal(scene, fighter)


def admit(scene: Scene, fighter: Thing) -> None:
    _deal(scene, fighter)
    _place(scene, fighter)


def follow_sheet(scene: Scene, fighter: Thing) -> None:
    """A new SPD or DEX counts at once."""
    if fighter.id not in scene.state.order:
        return
    if _speed(fighter) != fighter.recall(_DEALT_FOR):
        _deal(scene, fighter)
    dexterities = [other[DEX] for other in scene.order]
    if dexterities != sorted(dexterities, reverse=True):
        _place(scene, fighter)


def next_turn(scene: Scene) -> Thing | None:
    now, acted = scene.recall(SEGMENT), set(scene.state.acted)
    ready = [fighter for fighter in scene.order if fighter.actions_left and fighter.is_ready]
    for segment in range(now, SEGMENTS + 1):
        for fighter in ready:
            if _is_due(fighter, segment) and (segment > now or fighter.id not in acted):
                if segment > now or not acted:
                    _open_segment(scene, segment)
                return fighter
    return None


def _is_due(fighter: Thing, segment: int) -> bool:
    return segment in segments_of(fighter)[-fighter.actions_left :]


def _open_segment(scene: Scene, segment: int) -> None:
    scene.note(SEGMENT, segment)
    scene.start_pass()
    scene.tell(f"Segment {segment}.")
    for fighter in scene.order:
        # A phase that went by while he could not act is gone.
        scene.set_actions(fighter, min(fighter.actions_left, _phases_from(fighter, segment)), fighter.actions_owed)


def _deal(scene: Scene, fighter: Thing) -> None:
    phases = _phases_from(fighter, scene.recall(SEGMENT) + (fighter.id in scene.state.acted))
    if scene.state.turn == fighter.id:
        phases = 1 + _phases_from(fighter, scene.recall(SEGMENT) + 1)
    repaid = min(phases, fighter.actions_owed)
    scene.set_actions(fighter, phases - repaid, fighter.actions_owed - repaid)
    scene.note(_DEALT_FOR, _speed(fighter), on=fighter)


def _place(scene: Scene, fighter: Thing) -> None:
    """The others keep their order. He rolls off against those of his DEX until he beats one."""

    def goes_before(other: Thing) -> bool:
        return ranked([fighter, other], lambda each: each[DEX], lambda each: _roll_off(scene, each))[0] is fighter

    order = [other for other in scene.order if other is not fighter]
    order.insert(next((place for place, other in enumerate(order) if goes_before(other)), len(order)), fighter)
    scene.set_order(order)


def _roll_off(scene: Scene, fighter: Thing) -> int:
    return scene.roll("initiative", D6, fighter).total


def _speed(fighter: Thing) -> int:
    return min(SEGMENTS, math.floor(fighter[SPD]))


def _phases_from(fighter: Thing, segment: int) -> int:
    return sum(own >= segment for own in segments_of(fighter))
