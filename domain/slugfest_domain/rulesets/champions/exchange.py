"""The exchange: the roll to hit, the damage, and what follows from it."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec.structs import replace

from slugfest_domain import kit
from slugfest_domain.kit import Act, Attack, Dealt, Dice, Key, Prompt, Refusal, Scene, Strike, Term, Thing, could_miss
from slugfest_domain.rulesets.champions import bonds, guard, harm, sheet, stakes, tables
from slugfest_domain.rulesets.champions.harm import Harm
from slugfest_domain.rulesets.champions.options import HALF_MOVE_PENALTY
from slugfest_domain.rulesets.champions.sheet import ECV, ENTANGLE, EXPLOSION, FLASH, MENTAL, STUN_ONLY
from slugfest_domain.rulesets.champions.stamina import overdraft_dice, pushed, strength_dice

STRIKE_DICE = harm.d6(3)
ATTACK_ROLLS = ("strike", "damage", "multiplier", "knockback", "impact")
EVEN_MATCH = 11
RANGED = frozenset({"shoot", "throw"})

INTO = Key("into", kit.THING, "A prop that the knockback throws the target into")
BRACE = Key("brace", kit.FLAG, "+2 against the range penalty, for half DCV", False, suits=could_miss)

_ALWAYS_HITS, _ALWAYS_MISSES = 3, 18
_BRACE_OFFSET = 2
_DCV_OF_A_HEX = 3
_WORTH_OF_A_HINDRANCE = 3
"""To the autopilot, in STUN for each die of an entangle or a flash."""
_PRICE_OF_PUSHING = 0.3
"""Likewise, for each point of END."""
_PAST_A_BLOCK = 0.6
_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))
_CENTRE = kit.Note("explosion_centre", "")


class Blow(Attack[Harm], frozen=True):
    ocv: int = 0
    dcv: int = 0
    range_penalty: int = 0
    killing: bool = False
    killing_dice: int = 0
    energy: bool = False
    holds: bool = False
    recoils: bool = False
    missile: Thing | None = None
    """A thrown fighter, who is hurt as much as the target."""
    name: str = ""
    """The manoeuvre's, where that is not the verb."""
    power: Thing | None = None
    """The ability or weapon that says what kind of damage it does."""

    def is_a(self, kind: Key[bool]) -> bool:
        return self.power is not None and self.power[kind]

    @property
    def is_hand_to_hand(self) -> bool:
        return self.act.verb not in RANGED

    def make(self, scene: Scene) -> None:
        centre = scene.find(self.act.actor.recall(_CENTRE)) if self.is_a(EXPLOSION) else None
        if centre in (None, self.act.target) or self.act.target.distance_to(centre) is None:
            super().make(scene)
        else:
            scene.tell(f"The map decides what the explosion does to {self.act.target}.")

    def declare(self, scene: Scene) -> None:
        guard.take_stance(scene, self.act.actor, self.dcv + guard.levels_on(self.act, "dcv"), braced=self.act[BRACE])

    def warning(self, scene: Scene) -> Prompt | None:
        """DCV is no help against a mind, or against a blow that is aimed at the ground."""
        can_be_met = self.act.target.is_fighter and not (self.is_a(MENTAL) or self.is_a(EXPLOSION))
        return Incoming(self.act.target, self) if can_be_met else None

    def to_hit(self, scene: Scene) -> Strike:
        roll = scene.roll_under("strike", STRIKE_DICE, self.act.actor, *self._terms())
        hit = roll.natural == _ALWAYS_HITS or (roll.passed and roll.natural != _ALWAYS_MISSES)
        why = "" if hit == roll.passed else f": {'a 3' if hit else 'an 18'} always does"
        return Strike(hit, remark=f"It {'hits' if hit else 'misses'} {self.act.target}{why}.")

    def roll_damage(self, scene: Scene, strike: Strike, dice: Dice) -> Harm:
        attacker, victim = self.act.actor, self.act.target
        if self.killing:
            rolled = harm.roll_killing(scene, dice, self.killing_dice, attacker, victim, faces=self.is_a(EXPLOSION))
        else:
            rolled = harm.roll_normal(scene, "damage", dice, attacker, victim)
        return self._of_its_kind(rolled)

    def inflict(self, scene: Scene, damage: Harm, *softening: kit.Factor) -> Dealt[Harm]:
        if not (self.is_a(ENTANGLE) or self.is_a(FLASH)):
            return super().inflict(scene, damage, *softening)
        victim, body = damage.victim, kit.half_up(damage.body * Fraction(self.act.share.value))
        if victim.is_fighter and self.is_a(ENTANGLE):
            bonds.entangle(scene, victim, body, len(damage.each_die))
        if victim.is_fighter and self.is_a(FLASH):
            bonds.flash(scene, victim, body)
        return Dealt(damage, replace(damage, amount=0, body=0))

    def after_hit(self, scene: Scene, strike: Strike, dealt: Dealt[Harm] | None) -> None:
        attacker, victim = self.act.actor, self.act.target
        if dealt and self.is_a(EXPLOSION):
            self._explode(scene, dealt.rolled)
        if self.act.verb == "martial throw":
            harm.knock_down(scene, victim)
        elif dealt and not self.holds:
            obstacle = scene.find(self.act.get(INTO))
            harm.knock_back(scene, attacker, victim, dealt.total, obstacle, martial=self.name.startswith("martial"))
        # Those whom a blow only splashes add nothing to what the attacker and the missile take.
        if dealt and self.missile is not None and not self.act.half:
            replace(dealt.rolled, victim=self.missile).deal(scene)
        if dealt and self.recoils and not self.act.half:
            replace(dealt.rolled, victim=attacker, by=None).deal(scene, kit.factor("to the attacker", self._recoil))
        if self.holds and not attacker.is_down:
            scene.take(attacker, victim)
            scene.tell(f"{attacker} has hold of {victim}.")
        if self.act.verb == "disarm":
            _wrench(scene, self.act)

    def worth(self, scene: Scene, *, uses_strength: bool = True) -> float:
        """The toll to expect, less for a lowered guard and for what it costs the attacker."""
        attacker, victim = self.act.actor, self.act.aimed_at
        if victim is None or not victim.is_fighter or (self.is_a(EXPLOSION) and self._would_hurt_friends(scene)):
            return 0
        gain = self.toll(victim) - (self.toll(attacker, float(self._recoil)) if self.recoils else 0)
        # A blow is struck after the step that brings it into reach.
        chance = self.chance(-self.range_penalty if self.is_hand_to_hand else 0)
        chance *= _PAST_A_BLOCK if self.is_hand_to_hand and victim.has(guard.BLOCKING) else 1
        price = 3.5 * self._overdraft(uses_strength) + _PRICE_OF_PUSHING * pushed(self.act)
        return max(0.05, chance * max(gain, 1) * (1 + 0.07 * self.dcv) - price)

    def chance(self, penalty: int = 0) -> float:
        return chance_of(min(max(total_of(self._terms()) - penalty, _ALWAYS_HITS), _ALWAYS_MISSES - 1))

    def toll(self, victim: Thing, part: float = 1) -> float:
        """What a hit is worth to the autopilot."""
        if (dice := self.damage) is None:
            return stakes.threat(victim) if self.holds else 0
        if self.is_a(ENTANGLE) or self.is_a(FLASH):
            is_new = not (bonds.is_entangled(victim) or bonds.is_flashed(victim))
            return is_new * _WORTH_OF_A_HINDRANCE * dice.number
        blow = self._of_its_kind(Harm(victim, 0, None, killing=self.killing))
        defence = sum(blow.defences(blow.armor())[0].values()) * self.share_of_armor
        stun = stakes.stun_of(dice, self.killing_dice, killing=self.killing, part=part, defence=defence)
        return stakes.toll(victim, stun)

    def ocv_terms(self) -> tuple[Term, ...]:
        act = self.act
        return (
            *guard.ocv_terms(act.actor, ranged=not self.is_hand_to_hand),
            kit.term(self.name or act.verb, self.ocv),
            act.actor.term("levels", guard.levels_on(act, "ocv")),
            kit.term("half move", -act.actor.option(HALF_MOVE_PENALTY) if act.step else 0),
        )

    def _terms(self) -> tuple[Term, ...]:
        attacker, victim, base = self.act.actor, self.act.target, kit.term("base", EVEN_MATCH)
        if self.is_a(MENTAL):
            will = 0 if victim.is_down or not victim.is_fighter else sheet.combat_value(victim, ECV)
            return base, attacker.term("ECV", sheet.combat_value(attacker, ECV)), victim.term("ECV", -will)
        terms = base, *self.ocv_terms(), kit.term("range", -self.range_penalty)
        if not self.is_hand_to_hand:
            brace = min(_BRACE_OFFSET, self.range_penalty) if self.act[BRACE] else 0
            terms += kit.term("brace", brace), kit.term("aim", int(guard.is_aiming_at(attacker, victim)))
        if victim.has_cover_from(attacker) and (self.act.own_range or not self.is_hand_to_hand):
            terms += (kit.term("cover", attacker.ruleset.physics.cover),)
        if not self.is_a(EXPLOSION):
            return *terms, victim.term("DCV", -guard.dcv(victim))
        is_adjacent = (gap := attacker.distance_to(victim)) is not None and gap <= sheet.reach(attacker)
        return *terms, kit.term("DCV of the spot", 0 if is_adjacent else -_DCV_OF_A_HEX)

    def _of_its_kind(self, rolled: Harm) -> Harm:
        mental = self.is_a(MENTAL)
        body = 0 if mental or self.is_a(STUN_ONLY) else rolled.body
        return replace(rolled, body=body, energy=self.energy, mental=mental)

    @property
    def _recoil(self) -> Fraction:
        return Fraction(1, 3 if self.act.verb == "move by" else 2)

    def _overdraft(self, uses_strength: bool) -> int:
        if self.act.ability is None:
            return overdraft_dice(self.act.actor) if uses_strength else 0
        charge = self.act.ability.get(kit.USES)
        return overdraft_dice(self.act.actor, charge.amount) if charge and charge.pool == sheet.END.name else 0

    def _within_blast(self, scene: Scene) -> dict[Thing, int]:
        """Those around the target that some die would reach, with the inches to each."""
        centre, dice = self.act.target, self.damage.number if self.damage else 0
        things = (each for each in (*scene.fighters, *scene.props) if each is not centre and each.position)
        gaps = {each: kit.half_up(gap) for each in things if (gap := centre.distance_to(each)) is not None}
        near = (each for each, gap in gaps.items() if gap < dice and scene.space.reaches(centre, each, dice))
        return {each: gaps[each] for each in near if each.get(sheet.BODY) is not None and not each.is_dead}

    def _would_hurt_friends(self, scene: Scene) -> bool:
        return any(each.is_fighter and not self.act.actor.opposes(each) for each in self._within_blast(scene))

    def _explode(self, scene: Scene, rolled: Harm) -> None:
        attacker, centre = self.act.actor, self.act.target
        for victim, inches in self._within_blast(scene).items():
            scene.tell(f"The explosion reaches {victim}, {inches} in away, and loses its highest die for each inch.")
            scene.record_attack(attacker, victim, hit=True)
            dealt = self.inflict(scene, replace(rolled.less_highest(inches), victim=victim))
            harm.knock_back(scene, attacker, victim, dealt.total, None, origin=centre)


class Incoming(Prompt, frozen=True, tag="champions.incoming"):
    """It is asked before the roll, which a dodge changes."""

    blow: Blow

    def wording(self, scene: Scene) -> str:
        act, block = self.blow.act, " or block" if self.blow.is_hand_to_hand else ""
        return f"{act.actor}'s {act.label} is coming at {self.who}, who may give up a phase to dodge{block}."


def blow(act: Act, dice: Dice | None, power: Thing | None, row: tables.Manoeuvre | None = None) -> Blow:
    name, ocv, dcv = row[:3] if row else ("", 0, 0)
    killing, energy = (power[sheet.KILLING], power[sheet.ENERGY]) if power else (False, False)
    penalty = tables.range_penalty(act.actor, act.actor.distance_to(act.aimed_at) or 0)
    return Blow(act, dice, ocv, dcv, penalty, killing, energy=energy, name=name, power=power)


def mark_centre(scene: Scene, act: Act) -> None:
    """On a map an explosion finds its own victims, so any further targets must not be attacked again."""
    if act.aimed_at is not None and (power := act.ability or act.using) and power.get(EXPLOSION):
        scene.note(_CENTRE, act.target.id, on=act.actor)


def total_of(terms: tuple[Term, ...]) -> int:
    return int(sum(part.value for part in terms))


@cache
def chance_of(needed: int) -> float:
    return sum(ways for total, ways in _WAYS.items() if total <= needed) / 6**3


def _wrench(scene: Scene, act: Act) -> None:
    attacker, victim = act.actor, act.target
    pull = harm.effort(scene, "disarm", attacker, strength_dice(act))
    grip = harm.effort(scene, "disarm", victim, victim[sheet.DAMAGE_DICE])
    scene.tell(f"{attacker}'s dice make {pull:,} BODY, against {victim}'s {grip:,}.")
    for item in victim.holding if pull > grip else ():
        scene.drop(item, "loses hold of")


def into_is_a_prop(scene: Scene, act: Act) -> Iterator[Refusal]:
    obstacle = scene.find(act.get(INTO))
    if obstacle is not None and not obstacle.is_prop:
        yield Refusal("against_rules", f"into= names a prop, such as a wall, and {obstacle} is not one.")


def has_a_mind(scene: Scene, act: Act) -> Iterator[Refusal]:
    if (power := act.ability or act.using) and power.get(MENTAL) and act.aimed_at and not act.target.is_fighter:
        yield Refusal("against_rules", f"{power} is a mental attack, and {act.target} has no mind.")


CHECKS = (into_is_a_prop, has_a_mind, guard.has_levels)
"""For every attack."""
