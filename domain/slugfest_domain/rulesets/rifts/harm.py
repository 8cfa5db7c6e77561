"""Where damage goes: armor, then S.D.C., hit points or M.D.C."""

from typing import Self

from msgspec.structs import replace

from slugfest_domain.kit import Armor, Damage, Dealt, Factor, Scene, Thing, figure
from slugfest_domain.rulesets.rifts import grips, parts
from slugfest_domain.rulesets.rifts.machines import DISABLED, is_machine, refit, struck
from slugfest_domain.rulesets.rifts.props import MOUNTED
from slugfest_domain.rulesets.rifts.punches import MD, SDC_UNIT
from slugfest_domain.rulesets.rifts.sheet import (
    AR,
    ARMOR,
    ARMOR_MDC,
    FIGHTER_KIND,
    HP,
    INNER_MDC,
    MDC,
    NATURAL_AR,
    PE,
    SDC,
)

SDC_PER_MD = 100
SHUT_DOWN = "shut-down"
_MEGA_ARMOR = (ARMOR_MDC, INNER_MDC)
"""From the outside in."""
_ARMOR = {key.name: key for key in (*_MEGA_ARMOR, ARMOR, AR, NATURAL_AR)}


def in_mega(amount: int, unit: str) -> int:
    """S.D.C. damage counts only in full hundreds, and no remainder is kept."""
    return amount if unit == MD else amount // SDC_PER_MD


def in_structural(amount: int, unit: str) -> int:
    return amount * SDC_PER_MD if unit == MD else amount


def is_mega(thing: Thing) -> bool:
    return thing.get(MDC) is not None


def wears_mega_armor(thing: Thing) -> bool:
    return (thing.get(ARMOR_MDC) or 0) > 0 or (thing.get(INNER_MDC) or 0) > 0


def has_mega_parts(thing: Thing) -> bool:
    """The main body of a fighter in M.D.C. armor is that armor, and their parts are its other locations."""
    return is_mega(thing) or any(thing.states(layer) for layer in _MEGA_ARMOR)


def as_built(prop: Thing) -> int:
    """Its undamaged strength, in S.D.C."""
    return prop.maximum(MDC) * SDC_PER_MD if is_mega(prop) else prop.maximum(SDC)


def felt_by(thing: Thing, amount: int, unit: str) -> int:
    """How much of a blow counts against this thing, in S.D.C."""
    mega = is_mega(thing) or wears_mega_armor(thing)
    return in_mega(amount, unit) * SDC_PER_MD if mega else in_structural(amount, unit)


class Harm(Damage, frozen=True):
    strike: int | None = None
    """A blow that needed no strike roll meets no Armor Rating."""
    part: str = ""
    is_death_blow: bool = False

    records_first, armor_adds_up = True, False

    def deal(self, scene: Scene, *factors: Factor) -> Dealt[Self]:
        """Whatever would hurt a pilot meets the machine first."""
        if (body := struck(scene, self.victim)) is self.victim:
            return super().deal(scene, *factors)
        return replace(self, victim=body, behind=(self.victim,)).deal(scene, *factors)

    def record(self, scene: Scene) -> None:
        unit = self.unit or SDC_UNIT
        scene.record_damage(self.victim, self.amount, unit, by=self.by, worth=in_structural(1, unit))

    def armor(self) -> Armor:
        entity = self.victim.entity
        if _ARMOR.keys().isdisjoint((*entity.pools, *entity.sheet, *entity.derived)):
            return {}
        met = (key for key in _ARMOR.values() if not (self.part and key in _MEGA_ARMOR))
        return {key.name: points for key in met if (points := self.victim.get(key)) is not None}

    def past_armor(self, scene: Scene, armor: Armor) -> Self | None:
        if not armor:
            return self
        victim, amount = self.victim, self.amount
        if self.ignores == "half" and self._meets_unrated_armor(armor):
            passing = amount // 2  # With no rating to halve, half of the blow goes round the armor.
            rest = replace(self, amount=amount - passing, ignores="").past_armor(scene, self.armor())
            return replace(self, amount=passing + (rest.amount if rest else 0))
        for layer in _MEGA_ARMOR:
            if armor.get(layer.name, 0) > 0:
                scene.drain(victim, self._in_mega(scene), layer)
                return None
        if self.unit == MD:
            return self
        if armor.get(ARMOR.name) and (AR.name not in armor or self._is_stopped(armor[AR.name])):
            scene.confide(f"The blow lands on {victim}'s armor.", about=victim)
            amount = scene.drain(victim, amount, ARMOR)
        if amount and (rating := armor.get(NATURAL_AR.name)) is not None and self._is_stopped(rating):
            aside = f"natural A.R. {figure(rating)}"
            scene.tell(f"The blow does not get through to {victim}.", aside=aside, about=victim)
            return None
        return replace(self, amount=amount)

    def wound(self, scene: Scene) -> None:
        """What is left of a blow that puts out a part or a machine is lost."""
        victim, mega = self.victim, has_mega_parts(self.victim) if self.part else is_mega(self.victim)
        amount = self._in_mega(scene) if mega else in_structural(self.amount, self.unit)
        if self.part:
            scene.drain(victim, amount, self.part)
        else:
            pools = (MDC,) if mega else (HP,) if self.is_death_blow else (SDC, HP)
            scene.drain(victim, amount, *pools, overdraw=not is_machine(victim))
        assess(scene, victim)

    def _meets_unrated_armor(self, armor: Armor) -> bool:
        is_plain = self.unit != MD and armor.get(ARMOR.name, 0) > 0 and AR.name not in armor
        return is_plain or any(armor.get(layer.name, 0) > 0 for layer in _MEGA_ARMOR)

    def _is_stopped(self, rating: int) -> bool:
        return self.strike is not None and self.strike <= rating

    def _in_mega(self, scene: Scene) -> int:
        if self.amount and not in_mega(self.amount, self.unit):
            scene.confide(f"Less than {SDC_PER_MD} S.D.C. does nothing to {self.victim}'s M.D.C.", about=self.victim)
        return in_mega(self.amount, self.unit)


def assess(scene: Scene, thing: Thing) -> None:
    is_fighter = thing.is_fighter
    if (left := thing.get(MDC)) is None:
        left = thing.get(HP if is_fighter else SDC)
    assess_parts(scene, thing)
    if is_fighter:
        if left is not None:
            _assess_fighter(scene, thing, left)
    elif thing.is_prop and thing.states(MOUNTED):
        scene.mark(thing, "useless", left == 0 or parts.has_lost_its_mount(scene, thing))
        scene.mark(thing, "destroyed", left is not None and left < 0)
    elif left is None:
        return
    elif is_machine(thing):
        scene.mark(thing, DISABLED, left <= 0)
        refit(scene, thing)
    else:
        scene.mark(thing, "useless", left == 0)
        scene.mark(thing, "destroyed", left < 0)


def _assess_fighter(scene: Scene, fighter: Thing, left: int) -> None:
    if fighter.get(FIGHTER_KIND) == "robot":
        scene.mark(fighter, SHUT_DOWN, left <= 0)
    else:
        scene.mark(fighter, "unconscious", left <= 0)
        scene.mark(fighter, "dead", left < 0 and left < -fighter[PE])
    grips.review(scene, fighter)


def assess_parts(scene: Scene, thing: Thing) -> None:
    names = parts.parts_of(thing)
    for name in names:
        scene.mark(thing, parts.out(name), thing.entity.pools[name].value <= 0)
    for weapon in parts.weapons_on(scene, thing) if names else ():
        assess(scene, weapon)
