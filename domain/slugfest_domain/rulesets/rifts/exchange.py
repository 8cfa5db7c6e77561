"""The exchange: a strike, the target's defence, then damage."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from slugfest_domain import kit
from slugfest_domain.kit import Act, Dealt, Dice, Exact, Factor, Later, Prompt, Scene, Step, Strike, Term, Thing, figure
from slugfest_domain.rulesets.rifts import grips, house_rules, parts, variations
from slugfest_domain.rulesets.rifts.harm import Harm
from slugfest_domain.rulesets.rifts.machines import MACHINES, has_a_shell, is_stranded, struck
from slugfest_domain.rulesets.rifts.melee_round import can_borrow
from slugfest_domain.rulesets.rifts.props import BURST_DAMAGE, MISSILE
from slugfest_domain.rulesets.rifts.punches import MD
from slugfest_domain.rulesets.rifts.sheet import CRITICAL, DAMAGE_BONUS, GUN_STRIKE, STRIKE, TEMPER
from slugfest_domain.rulesets.rifts.variations import AIM, BURST, COVERED, KNOCKOUT, SECOND, WILD

Aim = Literal["full", "half", "bare", "sure"]
"""How much of the strike bonus counts. A sure blow needs no strike roll."""

_BONUS_SHARE: dict[Aim, Exact] = {"full": 1, "half": Fraction(1, 2), "bare": 0, "sure": 0}
_AIMED, _WILD, _SMALL = 2, -6, -4
_COVER_HITS_ON = 12


class Blow(kit.Attack[Harm], frozen=True):
    factors: tuple[Factor, ...] = ()
    adds_bonus: bool = True
    blunt: bool = True
    gun: bool = False
    can_be_parried: bool = True
    on_hit: Later | None = None
    aim: Aim = "full"
    hits_on: int = 5

    @property
    def damage(self) -> Dice | None:
        return self.act.item[BURST_DAMAGE] if BURST.name in self.act.args and self.act[BURST] else super().damage

    @property
    def is_volley(self) -> bool:
        return self.gun and self.act.item[MISSILE]

    @property
    def is_second(self) -> bool:
        """Whether this is the other weapon of a pair."""
        return SECOND.name in self.act.args and self.act.get(SECOND) == self.act.item.id

    @property
    def is_sure(self) -> bool:
        return super().is_sure or self.aim == "sure"

    @property
    def is_mega_damage(self) -> bool:
        return (dice := self.damage) is not None and dice.unit == MD

    def strike_terms(self, scene: Scene) -> tuple[Term, ...]:
        act = self.act
        bonus = grips.combat_bonus(
            scene, act.actor, gun_bonus(act.actor) if self.gun else STRIKE, _BONUS_SHARE[self.aim]
        )
        if not act.args:
            return (bonus,)
        called = variations.called_part(scene, act)
        small = [called[0].term("small", _SMALL)] if called and parts.is_small(*called) else []
        return bonus, kit.term("aimed", _AIMED * act[AIM]), kit.term("wild", _WILD * act[WILD]), *small

    def needs(self, scene: Scene) -> int:
        """The lowest total that hits."""
        act = self.act
        is_behind = (self.gun or "throw" in act.verb) and act.aimed_at and act.target.has_cover_from(act.actor)
        return max(self.hits_on, _COVER_HITS_ON) if act[COVERED] or is_behind else self.hits_on

    def damage_bonus(self) -> Term:
        return self.act.actor.bonus(DAMAGE_BONUS) if self.adds_bonus and not self.is_mega_damage else kit.term("", 0)

    def to_hit(self, scene: Scene) -> Strike:
        if self.is_volley and not variations.missiles(self.act):
            return Strike(False, remark="No missile is left.")
        roll, needed = scene.roll("strike", kit.D20, self.act.actor, *self.strike_terms(scene)), self.needs(scene)
        if hits(roll.natural, roll.total, needed):
            return Strike(True, roll.natural, roll.total)
        why = "a natural 1 always does" if roll.natural == 1 else f"the strike needs {needed}"
        return Strike(False, remark=f"It misses: {why}.")

    def roll_ahead(self, scene: Scene) -> Strike | None:
        """For a move that has more to do before the blow arrives. None if it misses."""
        if (strike := self.attempt(scene)).hit:
            return strike
        self.settle(scene, strike)
        return None

    def defence(self, scene: Scene, strike: Strike) -> Prompt | None:
        defender, pending = (self.gun and wielder(self.act)) or self.act.target, scene.prompt
        is_open = isinstance(pending, Threat) and pending.leaves_open(self.act)
        kind = Volley if self.is_volley else Defence
        return kind(defender, self, strike) if defender.is_fighter and not is_open else None

    def settle(self, scene: Scene, strike: Strike, *softening: Factor) -> None:
        if not (strike.hit and self.act.aimed_at and (self.act.args or has_a_shell(self.act.aimed_at))):
            super().settle(scene, strike, *softening)
            return
        attacker, body = self.act.actor, struck(scene, self.act.target)
        if MACHINES.has_met(attacker, shell := MACHINES.shell_of(scene, self.act.target)):
            self.record(scene, Strike(remark=f"{shell} has met this blow already."))
            return
        if MACHINES.is_berth(body):
            MACHINES.meet(scene, attacker, body)
        softening = (*softening, *variations.pulled(scene, self.act))
        super().settle(scene, strike, *softening)
        if struck(scene, self.act.target) is body:  # The rest of a blow that disables a machine is lost.
            self.land_second(scene, strike, *softening)

    def inflict(self, scene: Scene, damage: Harm, *softening: Factor) -> Dealt[Harm]:
        """It is the machine's resistance that counts, and not its pilot's."""
        if (body := struck(scene, damage.victim)) is damage.victim:
            return super().inflict(scene, damage, *softening)
        at_machine = replace(self, act=replace(self.act, aimed_at=body))
        return at_machine.inflict(scene, replace(damage, victim=body, behind=(damage.victim,)), *softening)

    def land_second(self, scene: Scene, strike: Strike, *softening: Factor) -> None:
        """The other weapon of a pair, if there is one."""
        if (weapon := scene.find(self.act.get(SECOND))) and (dice := weapon.get(kit.DAMAGE)):
            other = replace(self, act=replace(self.act, using=weapon, ability=None), dice=dice)
            if check := other.check(scene, strike, *softening):
                scene.then(check)
            else:
                other.land(scene, strike, *softening)
            kit.hit_alongside(scene, other.act)

    def roll_damage(self, scene: Scene, strike: Strike, dice: Dice) -> Harm:
        act, attacker, roll = self.act, self.act.actor, None if self.is_sure else strike
        part = variations.part_hit(scene, act, roll) if act.args else ""
        is_deadly = bool(act.args) and variations.is_death_blow(scene, act, roll)
        rolled = scene.roll("second" if self.is_second else "damage", dice, attacker, self.damage_bonus()).total
        factors = self.factors
        if is_deadly:
            factors = (kit.factor("death blow", 2), *factors)
        elif roll and roll.natural >= attacker[CRITICAL]:
            factors = (kit.factor("critical", attacker.option(house_rules.CRITICAL_MULTIPLIER)), *factors)
        if self.is_volley:
            factors = (*factors, kit.factor("missiles", variations.missiles(self.act)))
        harm = Harm(self.act.target, rolled, attacker, dice.unit, factors=factors, strike=roll.total if roll else None)
        return replace(harm, part=part, is_death_blow=is_deadly) if part or is_deadly else harm

    def after_hit(self, scene: Scene, strike: Strike, dealt: Dealt[Harm] | None) -> None:
        if self.is_second:
            return
        if KNOCKOUT.name in self.act.args and self.act[KNOCKOUT]:
            variations.knock_out(scene, self.act, None if self.is_sure else strike)
        if self.on_hit is not None:
            step = self.on_hit.step
            if dealt and isinstance(step, Aftermath):
                step = replace(step, amount=dealt.total.amount, unit=dealt.total.unit)
            scene.then(step)


def hits(natural: int, total: int, needed: int) -> bool:
    return natural == 20 or (natural > 1 and total >= needed)


def gun_bonus(fighter: Thing) -> kit.Key[int]:
    return STRIKE if fighter.get(GUN_STRIKE) is None else GUN_STRIKE


def wielder(act: Act) -> Thing | None:
    """For a called shot: the fighter who holds its target, and who defends it."""
    return act.target.holder if act.target.is_prop and act.target.holder is not act.actor else None


class Aftermath(Step, frozen=True):
    """A step for `on_hit` that is told the blow's damage."""

    act: Act
    amount: int = 0
    unit: str = ""


class Threat(Prompt, frozen=True):
    """A blow on its way, which waits for an answer."""

    blow: Blow

    def can_be_asked(self, scene: Scene) -> bool:
        who = self.who
        return who.is_fighter and not (grips.is_helpless(who) or is_stranded(scene, who) or self.blow.is_sure)

    def arrive(self, scene: Scene) -> Strike | None:
        """The strike to be faced once the answer is given, or None if it comes to nothing."""
        raise NotImplementedError

    def dodge_modifier(self) -> Term:
        raise NotImplementedError

    def leaves_open(self, act: Act) -> bool:
        """Whether this attack, made while the prompt is open, meets no defence."""
        raise NotImplementedError


class Defence(Threat, frozen=True, tag="rifts.defence"):
    strike: Strike

    def wording(self, scene: Scene) -> str:
        act = self.blow.act
        what = self.who if act.target is self.who else f"{self.who}'s {act.target}"
        return f"{act.actor}'s {self._attack(scene)} will hit {what} with a strike of {figure(self.strike.total)}."

    def _attack(self, scene: Scene) -> str:
        act = self.blow.act
        manner = "burst" if act[BURST] else f"paired {act.label}" if act.get(SECOND) else act.label
        return f"{manner} at the {called[1]}" if (called := variations.called_part(scene, act)) else manner

    def arrive(self, scene: Scene) -> Strike:
        return self.strike

    def dodge_modifier(self) -> Term:
        distance, band = self.blow.act.actor.distance_to(self.who), house_rules.DODGE_CLOSE
        if distance is not None:
            band = (
                house_rules.DODGE_POINT_BLANK if distance <= 10 else band if distance <= 50 else house_rules.DODGE_FAR
            )
        return kit.term("gunfire", -self.who.option(band) if self.blow.gun else 0)

    def leaves_open(self, act: Act) -> bool:
        return act.actor is self.who and act.aimed_at is self.blow.act.actor


class Volley(Defence, frozen=True, tag="rifts.volley"):
    """One missile or more, which can be shot down."""

    def can_vary_fallback(self, scene: Scene) -> bool:
        """One who can neither dodge nor shoot may still roll with the explosion."""
        return can_borrow(self.who, 1)

    def _attack(self, scene: Scene) -> str:
        count = variations.missiles(self.blow.act)
        return "missile" if count == 1 else f"volley of {count} missiles"


def temper(attacker: Thing) -> Factor:
    """What temper does to a Power Attack's damage."""
    return attacker.factor("brawl", Fraction(1, 2) if attacker[TEMPER] == "brawl" else 1)


def wild_aim(attacker: Thing) -> Aim:
    """For the Power Attacks that only a cool head can aim."""
    return "half" if attacker[TEMPER] == "deliberate" else "bare"


def damage_in_words(fighter: Thing, dice: Dice, *, power: bool = False, adds_bonus: bool = True) -> str:
    bonus = fighter[DAMAGE_BONUS] if adds_bonus and dice.unit != MD else 0
    words = str(dice) if dice.unit == MD else f"{replace(dice, unit='')}{f' + {bonus}' if bonus else ''} S.D.C."
    return f"{words} (halved in this brawl)" if power and fighter[TEMPER] == "brawl" else words
