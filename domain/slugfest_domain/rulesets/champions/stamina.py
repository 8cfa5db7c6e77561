"""END, pushing, recoveries, and what time does to the hurt."""

from collections.abc import Iterator

from slugfest_domain.kit import Act, Key, Move, Refusal, Scene, Thing, whole
from slugfest_domain.rulesets.champions import harm, phases
from slugfest_domain.rulesets.champions.options import MOST_PUSH, is_later_edition
from slugfest_domain.rulesets.champions.sheet import BODY, DAMAGE_DICE, END, REC, STR, STUN
from slugfest_domain.rulesets.champions.strength import per

PUSH = Key("push", whole(1, 100), "More STR for this move, at 1 END a point", suits=lambda scene, act: not act.ability)

_RECOVERS_EACH_ROUND, _RECOVERS_EACH_MINUTE = -20, -30
_ROUNDS_IN_A_MINUTE = 5


def pushed(act: Act) -> int:
    return act.get(PUSH) or 0


def gain_by_pushing(act: Act) -> int:
    """In dice, or in inches of a jump."""
    return max(0, per(act.actor[STR] + pushed(act), 5)) - max(0, per(act.actor[STR], 5)) if pushed(act) else 0


def strength_dice(act: Act) -> int:
    return act.actor[DAMAGE_DICE] + gain_by_pushing(act)


def can_push(scene: Scene, act: Act) -> Iterator[Refusal]:
    if pushed(act) > scene.option(MOST_PUSH):
        yield Refusal("against_rules", f"Pushing adds up to {scene.option(MOST_PUSH)} STR, not {pushed(act)}.")
    if pushed(act) and act.ability is not None:
        yield Refusal("against_rules", f"Pushing adds STR, which {act.ability} does not use. Leave out push=.")


def end_cost(fighter: Thing, strength: int) -> int:
    if strength <= 0:
        return 0
    return max(1, per(strength, 10)) if is_later_edition(fighter) else per(strength, 5)


def overdraft_dice(fighter: Thing, cost: int | None = None) -> int:
    """The d6 of STUN that so much END would cost the fighter now. The cost is that of all their STR, unless given."""
    return per(max(0, (end_cost(fighter, fighter[STR]) if cost is None else cost) - max(0, fighter[END])), 2)


def spend_end(scene: Scene, fighter: Thing, cost: int) -> None:
    if owed := scene.drain(fighter, cost, END):
        scene.tell(f"{fighter} is out of END, and pays in STUN.", aside=f"{owed:,} END short", about=fighter)
        lose_stun(scene, fighter, max(0, scene.roll("exertion", harm.d6(per(owed, 2)), fighter).total))


def lose_stun(scene: Scene, fighter: Thing, amount: int) -> None:
    """No defence counts, and it is no hit, so it does not stun."""
    scene.record_damage(fighter, amount, "STUN", by=None)
    scene.change_pool(fighter, STUN, -amount)
    harm.assess(scene, fighter)


def recover(scene: Scene, fighter: Thing) -> None:
    scene.change_pool(fighter, STUN, fighter[REC])
    scene.change_pool(fighter, END, fighter[REC])
    if fighter[STUN] > 0:
        scene.mark(fighter, "unconscious", False)


def after_segment_12(scene: Scene) -> None:
    scene.tell("Segment 12 is over, and everyone takes a recovery.")
    for fighter in scene.fighters:
        if fighter.has("dying") and not fighter.has("dead"):
            scene.record_damage(fighter, 1, "BODY", by=None, worth=0)
            scene.change_pool(fighter, BODY, -1)
            harm.assess(scene, fighter)
        if not fighter.has("dead") and _is_due_a_recovery(scene, fighter):
            recover(scene, fighter)


def _is_due_a_recovery(scene: Scene, fighter: Thing) -> bool:
    """In the later editions a deep knockout slows recoveries, and at last leaves them to the GM."""
    if not is_later_edition(fighter) or fighter[STUN] >= _RECOVERS_EACH_ROUND:
        return True
    rounds_out = scene.state.round - (fighter.recall(harm.FELLED_AT) - 1) // phases.SEGMENTS
    return fighter[STUN] >= _RECOVERS_EACH_MINUTE and rounds_out > 0 and rounds_out % _ROUNDS_IN_A_MINUTE == 0


def stir(scene: Scene, fighter: Thing) -> None:
    """The phase of one who is barely out."""
    if fighter.recall(harm.FELLED_AT) != phases.now(scene):
        scene.tell(f"{fighter} stirs, and takes a recovery.")
        recover(scene, fighter)


def _worth(scene: Scene, act: Act) -> float:
    """The STUN that it saves, for one who is nearly out or would otherwise pay for blows in STUN."""
    fighter = act.actor
    if overdraft_dice(fighter) and fighter[END] < fighter.maximum(END):
        return fighter[REC]
    gain = min(fighter[REC], fighter.maximum(STUN) - fighter[STUN])
    return gain / (2 if 3 * fighter[STUN] <= fighter.maximum(STUN) else 200)


RECOVER = Move(
    "recover",
    "takes a recovery",
    "Spends the phase to get back REC in both STUN and END.",
    lambda scene, act: recover(scene, act.actor),
    aliases=("rest",),
    explain=lambda scene, fighter: f"{fighter} gets back {fighter[REC]:,} of each.",
    worth=_worth,
)
