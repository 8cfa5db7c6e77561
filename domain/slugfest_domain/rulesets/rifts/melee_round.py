"""The melee round: actions, debt and initiative."""

from slugfest_domain.kit import D20, Note, Scene, Thing, ranked
from slugfest_domain.rulesets.rifts.grips import combat_bonus, renew_hold
from slugfest_domain.rulesets.rifts.sheet import ATTACKS, INITIATIVE

_SCORE = Note("initiative", 0)
_LOST = Note("lost_initiative", False)


def start(scene: Scene) -> None:
    for fighter in scene.fighters:
        deal_actions(scene, fighter)
        renew_hold(scene, fighter)
    scene.set_order(_roll_initiative(scene, scene.fighters))


def deal_actions(scene: Scene, fighter: Thing) -> None:
    scene.set_actions(fighter, max(0, fighter[ATTACKS] - fighter.actions_owed))


def can_borrow(fighter: Thing, cost: int) -> bool:
    return cost <= fighter.actions_left + max(0, fighter[ATTACKS] - fighter.actions_owed)


def in_debt(fighter: Thing) -> str:
    return (
        f"{fighter} has {fighter.actions_left} left and owes {fighter.actions_owed} of next round's {fighter[ATTACKS]}."
    )


def lose_actions(scene: Scene, fighter: Thing, count: int) -> None:
    scene.lose_actions(fighter, count, debt_limit=fighter[ATTACKS])


def lose_initiative(scene: Scene, fighter: Thing) -> None:
    scene.note(_LOST, True, on=fighter)
    scene.lose_initiative(fighter)


def reroll_initiative(scene: Scene, *fighters: Thing) -> None:
    """They take new places among the others, who keep their order. A tie with one of those is rolled off."""
    rollers = [fighter for fighter in fighters if not fighter.entity.hidden]
    order = [other for other in scene.order if other not in rollers]
    place = 0
    for fighter in _roll_initiative(scene, rollers):
        while place < len(order) and not _goes_before(scene, fighter, order[place]):
            place += 1
        order.insert(place, fighter)
        place += 1
    scene.set_order(order)


def _goes_before(scene: Scene, fighter: Thing, other: Thing) -> bool:
    if other.recall(_LOST):
        return True
    return ranked([fighter, other], lambda each: each.recall(_SCORE), lambda each: _roll(scene, each))[0] is fighter


def _roll_initiative(scene: Scene, fighters: list[Thing]) -> list[Thing]:
    def score(fighter: Thing) -> int:
        scene.note(_LOST, False, on=fighter)
        scene.note(_SCORE, _roll(scene, fighter), on=fighter)
        return fighter.recall(_SCORE)

    return ranked(fighters, score, lambda fighter: _roll(scene, fighter))


def _roll(scene: Scene, fighter: Thing) -> int:
    return scene.roll("initiative", D20, fighter, combat_bonus(scene, fighter, INITIATIVE)).total
