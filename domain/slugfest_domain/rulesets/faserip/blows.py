"""One attack, from the roll to the checks that it calls for."""

import math
from typing import NamedTuple

from slugfest_domain.kit import Act, Dice, Key, Scene, Term, Thing, figure, whole
from slugfest_domain.rulesets.faserip import feats, health, stances
from slugfest_domain.rulesets.faserip.checks import Check, Kill, Slam, Stun
from slugfest_domain.rulesets.faserip.directions import DIRECTION
from slugfest_domain.rulesets.faserip.ranks import Colour
from slugfest_domain.rulesets.faserip.sheet import ARMOR, ENERGY, HEALTH, STRENGTH
from slugfest_domain.rulesets.faserip.styles import BEAM, RUSH, SHOT, Result, Style

MOST_AREAS = 1000
DISTANCE = Key("areas", whole(0, MOST_AREAS), "How far off the target is, when positions do not say")

_ARMOR_LOST_TO_ENERGY = 20
_MOST_CHARGE_SHIFT = 3
_WORTH_OF_A_CHECK = 8
"""To the autopilot, in points of damage."""


class Blow(NamedTuple):
    act: Act
    style: Style
    usual_damage: Dice
    extra: tuple[Term, ...] = ()

    @property
    def dice(self) -> Dice:
        return self.act.own_damage or self.usual_damage

    @property
    def shifts(self) -> feats.Shifts:
        act = self.act
        shifts = stances.hindrance(act.actor)
        if self.style is RUSH:
            shifts["run-up"] = min(_MOST_CHARGE_SHIFT, act.get(DISTANCE) or 0)
        if self.style.ranged and not act.item.is_ability:
            shifts["range"] = -max(0, areas_to_target(act) - 1)
        if self.style.dodged:
            shifts["dodge"] = stances.worth_of(act.target, stances.DODGING)
        return shifts

    @property
    def armor(self) -> int:
        target = self.act.target
        armor = target.get(ARMOR) or 0
        if self.style is BEAM or (self.style is SHOT and self.act.item.get(ENERGY)):
            armor = max(0, armor - _ARMOR_LOST_TO_ENERGY)
        return armor + (stances.worth_of(target, stances.BLOCKING) if self.style.blocked else 0)


def areas_to_target(act: Act) -> int:
    """A part of an area counts as a whole one."""
    measured = act.actor.distance_to(act.aimed_at)
    return act.get(DISTANCE) or 0 if measured is None else math.ceil(measured)


def attack(scene: Scene, blow: Blow) -> int:
    """Returns the damage that the target's armor stopped."""
    attacker, target = blow.act.actor, blow.act.target
    feat = feats.roll(scene, "strike", blow.act, blow.style.ability, blow.shifts)
    result = blow.style.result(feat.colour)
    feat.tell(scene, f"a hit, and a {result} result" if result in ("Slam", "Stun", "Kill") else f"a {result}")
    scene.record_attack(attacker, target, hit=result != "miss")
    if result == "miss":
        return 0
    rolled = scene.roll("damage", blow.dice, attacker).total if _needs_rolling(blow) else blow.dice.bonus
    dealt = scene.reckon("Damage", rolled, *blow.extra, blow.act.share)
    scene.record_damage(target, dealt, by=attacker)
    damage, armor = scene.absorb(target, dealt), blow.armor
    check = _called_for(blow, result, damage - armor) if target.is_fighter and (damage or not dealt) else None
    wound(scene, target, past_armor(scene, target, damage, armor), check, blow.style.blade_or_bullet)
    return min(damage, armor)


def _needs_rolling(blow: Blow) -> bool:
    """A fixed amount needs no line of its own, unless a condition changes it."""
    conditions = blow.act.actor.entity.conditions.values()
    return bool(blow.dice.count) or any("damage" in condition.modifiers for condition in conditions)


def _called_for(blow: Blow, result: Result, margin: int) -> Check | None:
    """`margin` is the damage less the armor."""
    attacker, target = blow.act.actor, blow.act.target
    match result:
        case "Slam" if margin >= 0:
            return Slam(target, attacker[STRENGTH], attacker.position, margin > 0, blow.act.get(DIRECTION))
        case "Stun" if margin >= 0:
            return Stun(target)
        case "Kill" if margin > 0:
            return Kill(target, blow.style.blade_or_bullet)
    return None


def past_armor(scene: Scene, target: Thing, damage: int, armor: int) -> int:
    through = max(0, damage - armor)
    if damage and armor:
        working = f"{figure(damage)} against {figure(armor)} armor leaves {figure(through)}"
        if through:
            scene.confide(f"{working}.", about=target)
        else:
            scene.tell(f"Nothing gets through to {target}.", aside=working, about=target)
    return through


def wound(scene: Scene, target: Thing, amount: int, check: Check | None = None, blade_or_bullet: bool = False) -> None:
    """Takes Health, then calls for the blow's own check and for the Kill check of one who has just fallen."""
    falls = target.is_fighter and 0 < target[HEALTH] <= amount
    scene.drain(target, amount, HEALTH)
    if check is not None:
        scene.then(check)
    if falls and not isinstance(check, Kill):
        scene.then(Kill(target, blade_or_bullet))
    if amount:
        health.assess(scene, target)


def expected_harm(blow: Blow) -> float:
    """What the autopilot hopes for. A blow that cannot get through is still a little better than waiting."""
    if not blow.act.target.is_fighter:
        return 0
    rank = feats.column(blow.act.actor, blow.style.ability, blow.shifts)
    margin = float(blow.dice.mean) + sum(part.value for part in blow.extra) - blow.armor
    if margin < 0:
        return 0.02
    checks_from = Colour.YELLOW if blow.style.yellow in ("Slam", "Stun") else Colour.RED
    return rank.chance(Colour.GREEN) * margin + rank.chance(checks_from) * _WORTH_OF_A_CHECK
