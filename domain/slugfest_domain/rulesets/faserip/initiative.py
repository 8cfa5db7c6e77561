"""Who goes first."""

from slugfest_domain.kit import D10, Note, Scene, Thing, ranked
from slugfest_domain.rulesets.faserip.sheet import INITIATIVE, INTUITION

_SCORE = Note("initiative", 0)


def roll_for_all(scene: Scene) -> None:
    for fighter in scene.fighters:
        _roll(scene, fighter)
    scene.set_order(_in_order(scene, scene.fighters))


def join(scene: Scene, newcomer: Thing) -> None:
    """He takes his place among the others, who keep their order."""
    _roll(scene, newcomer)
    order = [other for other in scene.order if other is not newcomer]
    beaten = (place for place, other in enumerate(order) if _in_order(scene, [newcomer, other])[0] is newcomer)
    order.insert(next(beaten, len(order)), newcomer)
    scene.set_order(order)


def _roll(scene: Scene, fighter: Thing) -> None:
    roll = scene.roll("initiative", D10, fighter, fighter.bonus(INITIATIVE))
    if roll.natural == 1 and roll.total != 1:
        scene.tell(f"A natural 1 stays 1 for {fighter}.")
    scene.note(_SCORE, 1 if roll.natural == 1 else roll.total, on=fighter)


def _in_order(scene: Scene, fighters: list[Thing]) -> list[Thing]:
    return ranked(
        fighters,
        lambda fighter: (fighter.recall(_SCORE), fighter[INTUITION]),
        lambda fighter: scene.roll("initiative", D10, fighter).natural,
    )
