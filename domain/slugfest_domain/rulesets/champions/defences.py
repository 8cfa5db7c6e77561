"""Dodging and blocking."""

from collections.abc import Iterator

from slugfest_domain import kit
from slugfest_domain.kit import Act, Move, Note, Refusal, Scene, Term, Thing
from slugfest_domain.rulesets.champions import guard, phases, sheet, tactics
from slugfest_domain.rulesets.champions.exchange import EVEN_MATCH, STRIKE_DICE, Blow, Incoming, chance_of, total_of
from slugfest_domain.rulesets.champions.guard import BLOCKING, DODGING
from slugfest_domain.rulesets.champions.options import MARTIAL_BLOCK
from slugfest_domain.rulesets.champions.sheet import MARTIAL_ARTS, SPD
from slugfest_domain.rulesets.champions.stamina import spend_end

_BLOCKS = Note("blocks", 0)
"""How many the fighter has tried since their last phase."""
_FOR_EACH_FURTHER_BLOCK = -2
_CAUTION = 1.4
"""To the autopilot, harm avoided counts for more than harm done, as the blow that is given up might be met too."""
_MOST_LATER_BLOWS = 2
_STILL_ATTACKED = 0.6
"""Opponents mostly turn from one who is dodging to somebody else."""


def lower_guard(scene: Scene, fighter: Thing) -> None:
    guard.take_stance(scene, fighter)
    if fighter.recall(_BLOCKS):
        scene.note(_BLOCKS, 0, on=fighter)
        scene.mark(fighter, BLOCKING, False)


def _is_blocking(fighter: Thing) -> bool:
    return fighter.has(BLOCKING) and fighter.recall(_BLOCKS) > 0


def _is_alert(scene: Scene, act: Act) -> Iterator[Refusal]:
    for name, condition in act.actor.entity.conditions.items():
        if name == "stunned" or condition.skip:
            yield Refusal("against_rules", f"{act.actor} is {name}, has no phase to give up, and must take it.")


def _can_abort(scene: Scene, act: Act) -> Iterator[Refusal]:
    fighter = act.actor
    if fighter.has(DODGING):
        yield Refusal("against_rules", f"{fighter} is dodging already.")
    if fighter.recall(_BLOCKS):
        yield Refusal("against_rules", f"{fighter} has given up a phase to block, and must wait for the next.")
    yield from _is_alert(scene, act)


def _abort(scene: Scene, act: Act) -> None:
    guard.take_stance(scene, act.actor, dodging=True)
    _take(scene, act)


def _take(scene: Scene, act: Act) -> None:
    blow = scene.asked(Incoming).blow
    blow.settle(scene, blow.attempt(scene))


def _less_a_phase(scene: Scene, blow: Blow, saved_now: float, saved_later: float) -> float:
    """What a defence spares the fighter, less what the phase would have done.

    It cuts the chance of this blow, and of those that come while it lasts: one, if the sides act equally often.
    """
    fighter, attacker = blow.act.target, blow.act.actor
    standing = [each for each in scene.fighters if not each.is_down]
    theirs = sum(int(each[SPD]) for each in standing if fighter.opposes(each))
    ours = max(1, sum(int(each[SPD]) for each in standing) - theirs)
    spared = _CAUTION * blow.toll(fighter) * (saved_now + saved_later * min(theirs / ours, _MOST_LATER_BLOWS))
    return spared - max(1, tactics.worth_of_a_phase(scene, fighter, attacker)) if spared > 1 else 0


def _abort_worth(scene: Scene, act: Act) -> float:
    blow = scene.asked(Incoming).blow
    saved = blow.chance() - blow.chance(guard.gain_by_stance(act.actor, guard.dodge_bonus(act.actor)))
    return _less_a_phase(scene, blow, saved, saved * _STILL_ATTACKED)


def _martial_bonus(fighter: Thing) -> int:
    return fighter.option(MARTIAL_BLOCK) if fighter[MARTIAL_ARTS] else 0


def _block_terms(blow: Blow) -> tuple[Term, ...]:
    fighter, attacker = blow.act.target, blow.act.actor
    return (
        kit.term("base", EVEN_MATCH),
        *guard.ocv_terms(fighter),
        fighter.term("martial block", _martial_bonus(fighter)),
        fighter.term("levels", guard.levels_of(fighter)),
        kit.term("earlier blocks", _FOR_EACH_FURTHER_BLOCK * fighter.recall(_BLOCKS)),
        attacker.term("attacker's OCV", -total_of(blow.ocv_terms())),
    )


def _can_block(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not scene.asked(Incoming).blow.is_hand_to_hand:
        yield Refusal("against_rules", "A block stops only a hand-to-hand attack.")
    yield from _is_alert(scene, act) if _is_blocking(act.actor) else _can_abort(scene, act)


def _block(scene: Scene, act: Act) -> None:
    fighter, blow = act.actor, scene.asked(Incoming).blow
    guard.take_stance(scene, fighter, _martial_bonus(fighter))
    spend_end(scene, fighter, 1)
    holds = scene.roll_under("block", STRIKE_DICE, fighter, *_block_terms(blow)).passed
    scene.note(_BLOCKS, fighter.recall(_BLOCKS) + 1, on=fighter)
    scene.mark(fighter, BLOCKING, holds)
    if holds:
        phases.yield_to(scene, blow.act.actor, fighter)
        blow.miss(scene, f"{fighter} blocks it.")
    else:
        scene.tell("The block fails.")
        _take(scene, act)


def _block_worth(scene: Scene, act: Act) -> float:
    """A further block is free. Even one that fails ends the lowered guard of the fighter's last attack."""
    fighter, blow = act.actor, scene.asked(Incoming).blow
    needed, unmet = total_of(_block_terms(blow)), blow.chance()
    holds, holds_again = chance_of(needed), chance_of(needed + _FOR_EACH_FURTHER_BLOCK)
    if _is_blocking(fighter):
        return unmet * holds
    lands = blow.chance(guard.gain_by_stance(fighter, _martial_bonus(fighter)))
    return _less_a_phase(scene, blow, unmet - lands * (1 - holds), unmet - lands * (1 - holds * holds_again))


def _explain_dodge(scene: Scene, fighter: Thing) -> str:
    return f"{fighter} would have DCV {sheet.combat_value(fighter, sheet.DCV) + guard.dodge_bonus(fighter)}."


DODGE = Move(
    "dodge",
    "dodges",
    "Spends the phase on +3 DCV, which lasts until the fighter's next.",
    lambda scene, act: guard.take_stance(scene, act.actor, dodging=True),
    aliases=("martial dodge",),
    explain=_explain_dodge,
)
ABORT = Move(
    "dodge",
    "gives up the next phase to dodge",
    "Answers an attack with +3 DCV, at the price of the next phase.",
    _abort,
    checks=(_can_abort,),
    aliases=("abort", "martial dodge"),
    answers=Incoming,
    worth=_abort_worth,
)
BLOCK = Move(
    "block",
    "tries to block",
    "Stops a hand-to-hand attack on 11 + OCV − the attacker's OCV or less, at the price of the next phase.",
    _block,
    cost=lambda scene, act: int(not _is_blocking(act.actor)),
    rolls=("block",),
    checks=(_can_block,),
    aliases=("martial block",),
    answers=Incoming,
    worth=_block_worth,
)
TAKE = Move("take", "stands firm", "Lets the attack be rolled, and keeps the phase.", _take, 0, answers=Incoming)
