"""The roll to hit, which blows and blasts share, and the arguments that every attack takes."""

from collections.abc import Iterator

from slugfest_domain.kit import (
    D20,
    Act,
    Exact,
    Key,
    Refusal,
    Scene,
    Strike,
    Term,
    Thing,
    could_miss,
    figure,
    number,
    term,
    whole,
)
from slugfest_domain.rulesets.vv.combat_table import base_chance
from slugfest_domain.rulesets.vv.harm import tenth_of_power
from slugfest_domain.rulesets.vv.ladder import INCHES_A_TURN_PER_MPH
from slugfest_domain.rulesets.vv.sheet import ACCURACY, CARRY, REACH
from slugfest_domain.rulesets.vv.weapons import weight_of

MODIFIER = Key("modifier", whole(), "Added to the chance to hit, for range, level or anything else", suits=could_miss)
VELOCITY = Key("velocity", number(), "Inches a turn; only for a ram or a thrown brawling weapon")
MPH = Key("mph", number(), "The velocity in miles an hour")
ATTACK_ARGS = (MODIFIER, VELOCITY, MPH)

SURE_HIT, SURE_MISS = 1, 20


def roll_to_hit(scene: Scene, act: Act, edge: Term) -> Strike:
    roll = scene.roll_under("strike", D20, act.actor, *_terms(act, act.target, edge), against=act.target)
    return Strike(roll.natural == SURE_HIT or (roll.passed and roll.natural != SURE_MISS), roll.natural)


def chance(act: Act, victim: Thing, edge: Term) -> float:
    needed = sum(part.value for part in _terms(act, victim, edge))
    return min(max(needed, SURE_HIT), SURE_MISS - 1) / D20.sides


def _terms(act: Act, victim: Thing, edge: Term) -> tuple[Term, ...]:
    evasion = tenth_of_power(victim) if victim.has("evading") and not victim.is_down else 0
    own = (base_chance(act, victim), act.actor.bonus(ACCURACY))
    is_shot = victim.has_cover_from(act.actor) and (act.actor.distance_to(victim) or 0) > act.actor[REACH]
    cover = term("cover", victim.ruleset.physics.cover if is_shot else 0)
    return (*own, edge, cover, term("modifier", act.get(MODIFIER) or 0), victim.term("evasion", -evasion))


def velocity(act: Act) -> Exact | None:
    return act.get(VELOCITY) if act.get(MPH) is None else act[MPH] * INCHES_A_TURN_PER_MPH


def one_velocity(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.get(VELOCITY) is not None and act.get(MPH) is not None:
        yield Refusal("bad_command", "Give velocity= or mph=, not both.")


def no_velocity(scene: Scene, act: Act) -> Iterator[Refusal]:
    if velocity(act) is not None:
        yield Refusal("against_rules", "Velocity adds only to `ram` and to a thrown brawling weapon. Leave it out.")


def item_works(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.item.has("broken"):
        yield Refusal("against_rules", f"{act.item} is broken.")
    if act.item.has("spent"):
        yield Refusal("against_rules", f"{act.item} has exploded already.")


def can_carry(scene: Scene, act: Act) -> Iterator[Refusal]:
    return too_heavy(scene, act.actor, act.item)


def too_heavy(scene: Scene, fighter: Thing, load: Thing) -> Iterator[Refusal]:
    if weight_of(load) > fighter[CARRY]:
        weighs = f"weighs {figure(weight_of(load))} lb" if scene.knows(load) else "is too heavy"
        yield Refusal("too_heavy", f"{load} {weighs} and {fighter} can carry {figure(fighter[CARRY])} lb.")
