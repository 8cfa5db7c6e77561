"""The round: side initiative, and each fighter's attacks in one run."""

from typing import NamedTuple

from slugfest_domain.kit import D6, Note, Scene, Thing, ranked
from slugfest_domain.rulesets.rdr.piloting import attacks_of

_SCORE = Note("initiative", 0)
_DEALT = Note("actions_dealt", 0)


class _Side(NamedTuple):
    """A fighter with no side is one by himself."""

    name: str
    loner: Thing | None


def start(scene: Scene) -> None:
    sides: dict[_Side, list[Thing]] = {}
    for fighter in scene.fighters:
        _deal_actions(scene, fighter)
        sides.setdefault(_side_of(fighter), []).append(fighter)
    scores = {side: _roll(scene, side) for side in sides}
    for side, members in sides.items():
        for fighter in members:
            scene.note(_SCORE, scores[side], on=fighter)
    order = ranked(sides, scores.__getitem__, lambda side: _roll(scene, side))
    scene.set_order(fighter for side in order for fighter in sides[side])


def next_to_act(scene: Scene) -> Thing | None:
    return next((fighter for fighter in scene.order if fighter.actions_left and fighter.is_ready), None)


def whole_round(fighter: Thing) -> int:
    """The cost of what takes a round: more than he has, once he has spent any."""
    return max(fighter.recall(_DEALT), fighter.actions_left)


def admit(scene: Scene, newcomer: Thing) -> None:
    _deal_actions(scene, newcomer)
    order = [other for other in scene.order if other is not newcomer]
    allies = [other for other in order if _side_of(other) == _side_of(newcomer)]
    if allies:
        scene.note(_SCORE, allies[0].recall(_SCORE), on=newcomer)
        everyone = scene.fighters
        elders = [ally for ally in allies if ally in everyone[: everyone.index(newcomer)]]
        place = order.index(elders[-1]) + 1 if elders else order.index(allies[0])
    else:
        scene.note(_SCORE, _roll(scene, _side_of(newcomer)), on=newcomer)
        place = _place_of_new_side(scene, newcomer, order)
    scene.set_order([*order[:place], newcomer, *order[place:]])


def _place_of_new_side(scene: Scene, newcomer: Thing, order: list[Thing]) -> int:
    for place, other in enumerate(order):
        if place and _side_of(order[place - 1]) == _side_of(other):
            continue
        pair = ranked([newcomer, other], lambda each: each.recall(_SCORE), lambda each: _roll(scene, _side_of(each)))
        if pair[0] is newcomer:
            return place
    return len(order)


def _deal_actions(scene: Scene, fighter: Thing) -> None:
    scene.set_actions(fighter, attacks_of(scene, fighter))
    scene.note(_DEALT, fighter.actions_left, on=fighter)


def _side_of(fighter: Thing) -> _Side:
    return _Side(fighter.side, None if fighter.side else fighter)


def _roll(scene: Scene, side: _Side) -> int:
    return scene.roll("initiative", D6, side.loner, side=side.name or None).total
