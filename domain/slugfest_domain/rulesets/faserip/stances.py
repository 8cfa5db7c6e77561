"""Dodging, blocking and being held: what one move leaves behind for later ones."""

from slugfest_domain.kit import Condition, Note, Scene, Thing
from slugfest_domain.rulesets.faserip.feats import Shifts

REACH = 1
"""In areas, for everything that is done hand to hand."""

DODGING, BLOCKING = "dodging", "blocking"
PARTIAL_HOLD, FULL_HOLD = "grappled", "held"

_PARTIAL_HOLD_SHIFT = -2
_WORTH_OF = {DODGING: Note("dodge_columns", 0), BLOCKING: Note("block_armor", 0)}
_HELD_BY = Note("held_by", "")


def take_up(scene: Scene, fighter: Thing, stance: str, amount: int) -> None:
    scene.note(_WORTH_OF[stance], amount, on=fighter)
    scene.set_condition(fighter, stance, Condition(last_round=scene.state.round))


def worth_of(thing: Thing, stance: str) -> int:
    """The columns of a dodge or the armor of a block; 0 without one."""
    return thing.recall(_WORTH_OF[stance]) if thing.has(stance) else 0


def is_in_hold(fighter: Thing) -> bool:
    return fighter.has(PARTIAL_HOLD) or fighter.has(FULL_HOLD)


def hindrance(fighter: Thing) -> Shifts:
    return {"partial hold": _PARTIAL_HOLD_SHIFT} if fighter.has(PARTIAL_HOLD) else {}


def seize(scene: Scene, holder: Thing, victim: Thing, hold: str) -> None:
    """A partial hold never loosens a full one."""
    if hold == FULL_HOLD or not victim.has(FULL_HOLD):
        scene.note(_HELD_BY, holder.id, on=victim)
        scene.mark(victim, PARTIAL_HOLD, hold == PARTIAL_HOLD)
        scene.mark(victim, FULL_HOLD, hold == FULL_HOLD)


def held_by(scene: Scene, holder: Thing) -> list[Thing]:
    return [victim for victim in scene.fighters if is_in_hold(victim) and victim.recall(_HELD_BY) == holder.id]


def free(scene: Scene, victim: Thing) -> None:
    scene.note(_HELD_BY, "", on=victim)
    scene.clear_condition(victim, PARTIAL_HOLD, FULL_HOLD)


def let_go(scene: Scene, holder: Thing) -> None:
    for victim in held_by(scene, holder):
        free(scene, victim)


def separate(scene: Scene, fighter: Thing) -> None:
    """Ends the holds that he has and the one that he is in."""
    let_go(scene, fighter)
    free(scene, fighter)


def go_limp(scene: Scene, fighter: Thing) -> None:
    let_go(scene, fighter)
    scene.clear_condition(fighter, DODGING, BLOCKING)
