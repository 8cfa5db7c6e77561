"""The exchange: a strike, the target's defence, then damage."""

from fractions import Fraction

from msgspec import Struct

from slugfest_domain.kit import D20, Act, Dice, Factor, Later, Question, Scene, Thing, factor, figure
from slugfest_domain.rulesets.rifts import harm
from slugfest_domain.rulesets.rifts.punches import MD
from slugfest_domain.rulesets.rifts.sheet import CRITICAL, DAMAGE_BONUS, STRIKE, TEMPER

MELEE_HITS_ON = 5
GUN_HITS_ON = 8


class Blow(Struct, frozen=True, omit_defaults=True):
    """What an attack will do if it lands."""

    act: Act
    dice: Dice
    factors: tuple[Factor, ...] = ()
    adds_bonus: bool = True
    blunt: bool = True
    gun: bool = False
    can_be_parried: bool = True
    on_hit: Later | None = None


class Strike(Struct, frozen=True):
    natural: int
    total: int

    def is_matched_by(self, natural: int, total: int) -> bool:
        """Ties go to the defender, and only a natural 20 stops a natural 20."""
        return natural == 20 if self.natural == 20 else total >= self.total


class Defence(Question, frozen=True, tag="rifts.defence"):
    blow: Blow
    strike: Strike

    def wording(self, scene: Scene) -> str:
        act = self.blow.act
        return f"{act.actor}'s {act.verb} will hit {self.who} with a strike of {figure(self.strike.total)}."


def attack(scene: Scene, blow: Blow, *, can_be_defended: bool = True) -> None:
    attacker, victim = blow.act.actor, blow.act.target
    roll = scene.roll("strike", D20, attacker, attacker.bonus(STRIKE))
    strike = Strike(roll.natural, roll.total)
    needed = GUN_HITS_ON if blow.gun else MELEE_HITS_ON
    if roll.natural == 1 or (roll.natural < 20 and roll.total < needed):
        scene.record_attack(attacker, victim, hit=False)
        scene.tell(f"It misses: {'a natural 1 always does' if roll.natural == 1 else f'a strike needs {needed}'}.")
    elif can_be_defended and victim.is_fighter:
        scene.then(Defence(victim, blow, strike))
    else:
        land(scene, blow, strike)


def land(scene: Scene, blow: Blow, strike: Strike, *softening: Factor) -> None:
    attacker, victim = blow.act.actor, blow.act.target
    scene.record_attack(attacker, victim, hit=True)
    amount, unit = roll_damage(scene, blow, strike, *softening)
    harm.strike_home(scene, victim, amount, unit, by=attacker, strike=strike.total)
    if blow.on_hit is not None:
        scene.then(blow.on_hit.step)


def roll_damage(scene: Scene, blow: Blow, strike: Strike, *softening: Factor) -> tuple[int, str]:
    attacker, dice = blow.act.actor, blow.act.own_damage or blow.dice
    bonus = [attacker.bonus(DAMAGE_BONUS)] if blow.adds_bonus and dice.unit != MD else []
    rolled = scene.roll("damage", dice, attacker, *bonus).total
    critical = factor("critical", 2 if strike.natural >= attacker[CRITICAL] else 1)
    return scene.reckon("Damage", rolled, critical, *blow.factors, blow.act.share, *softening), dice.unit


def temper(attacker: Thing) -> Factor:
    """What his temper does to a Power Attack's damage."""
    return attacker.factor("brawl", Fraction(1, 2) if attacker[TEMPER] == "brawl" else 1)
