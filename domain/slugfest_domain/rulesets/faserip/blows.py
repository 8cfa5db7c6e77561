"""One attack, from the roll to the checks that it calls for."""

import math
from types import MappingProxyType
from typing import Self

from msgspec.structs import replace

from slugfest_domain.kit import Act, Armor, Attack, Damage, Dice, Key, Scene, Strike, Term, figure, whole
from slugfest_domain.rulesets.faserip import feats, health, protection, stances, talents, variations
from slugfest_domain.rulesets.faserip.checks import Check, Kill, Slam, Stun
from slugfest_domain.rulesets.faserip.directions import DIRECTION
from slugfest_domain.rulesets.faserip.options import BLOCKS, FREE_AREAS
from slugfest_domain.rulesets.faserip.ranks import AMAZING, REMARKABLE, UNEARTHLY, Colour, Rank
from slugfest_domain.rulesets.faserip.sheet import AGILITY, ARROW, ATTACK_WITH, ENERGY, HEALTH, STRENGTH, column_named
from slugfest_domain.rulesets.faserip.styles import BEAM, BLUNT, RUSH, SHOT, Style

MOST_AREAS = 1000
DISTANCE = Key("areas", whole(0, MOST_AREAS), "How far off the target is, when positions do not say")

_ROUNDS_OF_STUDY = 2
_MOST_CHARGE_SHIFT = 3
_WORTH_OF_A_CHECK = MappingProxyType({"Slam": 4, "Stun": 12, "Kill": 12})
"""To the autopilot, in points of damage."""
_FINISHING = 0.5
"""What a blow gains by felling its victim. It gains part of that for taking part of the Health that is left."""


class Harm(Damage, frozen=True):
    protection: int = 0
    """The armor that counts against this form of attack."""
    check: Check | None = None
    """The check that the blow calls for, if enough of it gets through."""
    blade_or_bullet: bool = False
    field: int = 0
    """The most that the force field can take, if that is the protection."""
    finds_weak_spot: bool = False
    """Whether it can Slam or Stun though armor stops all of it."""

    def past_shields(self, scene: Scene) -> Self:
        left = super().past_shields(scene)
        return replace(left, check=None) if self.amount and not left.amount else left

    def armor(self) -> Armor:
        return {"force field" if self.field else "armor": self.protection}

    def past_armor(self, scene: Scene, armor: Armor) -> Self | None:
        points, check = sum(armor.values()), self.check
        through = max(0, self.amount - points)
        if self.amount and points:
            working = f"{figure(self.amount)} against {figure(points)} {' and '.join(armor)} leaves {figure(through)}"
            if through:
                scene.confide(f"{working}.", about=self.victim)
            else:
                scene.tell(f"Nothing gets through to {self.victim}.", aside=working, about=self.victim)
        if points and 0 < self.field < self.amount:
            scene.set_condition(self.victim, protection.FIELD_DOWN)
        if (self.amount < points and not self.finds_weak_spot) or (isinstance(check, Kill) and not through):
            check = None
        elif isinstance(check, Slam):
            check = replace(check, hurt=through > 0)
        return replace(self, amount=through, check=check)

    def wound(self, scene: Scene) -> None:
        """Takes Health, then calls for the blow's own check and for the Kill check of one who has just fallen."""
        falls = self.victim.is_fighter and 0 < self.victim[HEALTH] <= self.amount
        scene.drain(self.victim, self.amount, HEALTH)
        if self.check is not None:
            scene.then(self.check)
        if falls and not isinstance(self.check, Kill):
            scene.then(Kill(self.victim, self.blade_or_bullet))
        if self.amount:
            health.assess(scene, self.victim)


class Blow(Attack[Harm], frozen=True):
    style: Style
    extra: tuple[Term, ...] = ()

    @property
    def ability(self) -> Key[int] | Rank:
        gear = self.act.ability or self.act.using
        stated = self.act.get(ATTACK_WITH) or (gear and gear.get(ATTACK_WITH))
        return column_named(stated) if stated else self.style.ability

    @property
    def is_melee(self) -> bool:
        return not self.style.ranged and self.style is not RUSH

    @property
    def is_energy(self) -> bool:
        return self.style is BEAM or (self.style is SHOT and self.act.item[ENERGY])

    @property
    def shifts(self) -> feats.Shifts:
        act, attacker = self.act, self.act.actor
        shifts = stances.hindrance(attacker) | {"multiple attacks": variations.shift(act)}
        if act.ability is None:
            shifts |= talents.shifts(attacker, talents.UNARMED if self.style is BLUNT and not act.using else act.verb)
        if self.style is RUSH:
            shifts["run-up"] = min(_MOST_CHARGE_SHIFT, act.get(DISTANCE) or 0)
        if self.style.ranged and not act.item.is_ability and not self._is_marksmanship:
            shifts["range"] = -max(0, areas_to_target(act) - attacker.option(FREE_AREAS))
        if self.style.ranged:
            shifts["aim"] = stances.worth_of(attacker, stances.AIMING)
        if self.style.ranged and act.target.has_cover_from(act.actor):
            shifts["cover"] = act.actor.ruleset.physics.cover
        if self.style.dodged:
            shifts["dodge"] = stances.worth_of(act.target, stances.DODGING)
        if self.is_melee and stances.is_against(attacker, stances.OPENING, act.target):
            shifts["opening"] = stances.worth_of(attacker, stances.OPENING)
        if self._catch is Colour.GREEN:
            shifts["fumbled catch"] = 1
        return shifts

    @property
    def armor(self) -> int:
        target = self.act.target
        is_blocked = self.style.blocked or target.option(BLOCKS) == "all"
        block = stances.worth_of(target, stances.BLOCKING) if is_blocked else 0
        return protection.of(target, energy=self.is_energy).points + block + self._resistance

    def to_hit(self, scene: Scene) -> Strike:
        attacker, target, catch = self.act.actor, self.act.target, self._catch
        if catch is not None and catch >= Colour.YELLOW:
            strike = self._caught(scene, catch)
        elif self._evasion not in (None, Colour.WHITE):
            strike = Strike(hit=False, remark=f"{target} evades it.")
        else:
            feat = feats.roll(scene, "strike", self.act, self.ability, self.shifts)
            if Colour.WHITE in (catch, self._evasion) and feat.colour is Colour.WHITE:
                scene.tell(f"{target} has moved into its path, so a white counts as green.")
                feat = feat._replace(colour=Colour.GREEN)
            strike = self.judge(scene, feat)
        if catch is not None:
            stances.give_up(scene, target, stances.CATCHING)
        if self.is_melee and stances.is_against(attacker, stances.OPENING, target):
            stances.give_up(scene, attacker, stances.OPENING)
        stances.give_up(scene, attacker, stances.AIMING)
        return strike

    def judge(self, scene: Scene, feat: feats.Feat) -> Strike:
        result = self.style.result(variations.held_back(self.act, feat.colour))
        feat.tell(scene, f"a hit, and a {result} result" if result in ("Slam", "Stun", "Kill") else f"a {result}")
        return Strike(result != "miss", grade=result)

    def make(self, scene: Scene) -> None:
        """One roll serves against all who are adjacent."""
        if not variations.is_sweep(self.act):
            return super().make(scene)
        attacker = self.act.actor
        near = [foe for foe in scene.opponents(attacker) if scene.space.reaches(attacker, foe, stances.REACH)]
        strike = self.judge(scene, feats.roll(scene, "strike", self.act, self.ability, self.shifts))
        for foe in dict.fromkeys((self.act.target, *near)):
            blow = replace(self, act=replace(self.act, aimed_at=foe))
            blow.settle(scene, Strike(hit=False, remark=f"{foe} evades it.") if blow._evasion else strike)
        return None

    def roll_damage(self, scene: Scene, strike: Strike, dice: Dice) -> Harm | None:
        attacker, target, cuts = self.act.actor, self.act.target, self.style.blade_or_bullet
        rolled, extra = (
            scene.roll("damage", dice, attacker).total if self.needs_rolling(dice) else dice.bonus,
            self.extra,
        )
        whole_blow = rolled + int(sum(part.value for part in extra))
        if (most := self.act.get(variations.PULL)) is not None and most < whole_blow:
            rolled, whole_blow, extra = most, most, ()
        if self._resistance and protection.shrugs_off(scene, target, self._resistance, whole_blow):
            return None
        slam = Slam(target, attacker[STRENGTH], attacker.position, True, self.act.get(DIRECTION))
        checks: dict[str, Check] = {"Slam": slam, "Stun": Stun(target), "Kill": Kill(target, cuts)}
        has_studied = scene.state.round > _ROUNDS_OF_STUDY and talents.has(attacker, "martial arts d")
        return Harm(
            target,
            rolled,
            attacker,
            terms=extra,
            protection=self.armor,
            field=protection.of(target, energy=self.is_energy).field,
            check=checks.get(strike.grade) if target.is_fighter else None,
            blade_or_bullet=cuts,
            finds_weak_spot=has_studied and self.style is BLUNT and not (self.act.using or self.act.ability),
        )

    @property
    def _is_marksmanship(self) -> bool:
        return self.act.verb != "throw" and talents.has(self.act.actor, "marksman")

    @property
    def _resistance(self) -> int:
        gear = self.act.ability or self.act.using
        kind = (gear and gear.entity.sheet.get("type")) or ("energy" if self.is_energy else "")
        return protection.resistance(self.act.target, str(kind)) if kind else 0

    @property
    def _evasion(self) -> Colour | None:
        is_met = self.is_melee and stances.is_against(self.act.target, stances.EVADING, self.act.actor)
        return stances.colour_of(self.act.target, stances.EVADING) if is_met else None

    @property
    def _catch(self) -> Colour | None:
        """The colour that the target rolled, if they are ready to catch and quick enough for this."""
        act, colour = self.act, stances.colour_of(self.act.target, stances.CATCHING)
        if colour is None or self.is_energy or act.verb not in ("throw", "shoot"):
            return None
        needed = REMARKABLE if act.verb == "throw" else AMAZING if act.item[ARROW] else UNEARTHLY
        return colour if act.target[AGILITY] >= needed.least else None

    def _caught(self, scene: Scene, colour: Colour) -> Strike:
        if self.act.verb == "throw":
            scene.take(self.act.target, self.act.item)
        roughly = ", and may have damaged it" if colour is Colour.YELLOW else ""
        return Strike(hit=False, remark=f"{self.act.target} catches it{roughly}.")

    def needs_rolling(self, dice: Dice) -> bool:
        """A fixed amount needs no line of its own, unless a condition changes it."""
        conditions = self.act.actor.entity.conditions.values()
        return bool(dice.count) or any("damage" in condition.modifiers for condition in conditions)

    def worth(self, scene: Scene) -> float:
        """A blow that cannot get through is still a little better than waiting."""
        if not self.act.target.is_fighter:
            return 0
        rank = feats.column(self.act.actor, self.ability, self.shifts)
        margin = super().worth(scene) + sum(part.value for part in self.extra) - self.armor * self.share_of_armor
        if margin < 0:
            return 0.02
        hit, yellow, red = (rank.chance(colour) for colour in (Colour.GREEN, Colour.YELLOW, Colour.RED))
        on_yellow, on_red = (_WORTH_OF_A_CHECK.get(self.style.result(each), 0) for each in (Colour.YELLOW, Colour.RED))
        finishing = 1 + _FINISHING * min(1, margin / max(1, self.act.target[HEALTH]))
        worth = hit * margin * finishing + (yellow - red) * on_yellow + red * on_red
        return worth * variations.gain_by_trying(self.act.actor, self.act.get(variations.ATTACKS_OR_ALL))


def areas_to_target(act: Act) -> int:
    """A part of an area counts as a whole one."""
    measured = act.actor.distance_to(act.aimed_at)
    return act.get(DISTANCE) or 0 if measured is None else math.ceil(measured)
