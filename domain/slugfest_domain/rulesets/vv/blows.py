"""One attack on one target, from the roll to hit to the damage: accurate range, bursts and velocity."""

from msgspec import structs

from slugfest_domain import kit
from slugfest_domain.kit import Act, Attack, Dealt, Dice, Exact, Factor, Key, Refusal, Scene, Strike, Term, figure
from slugfest_domain.rulesets.vv import aim, ladder
from slugfest_domain.rulesets.vv.aim import SURE_HIT
from slugfest_domain.rulesets.vv.harm import Wound
from slugfest_domain.rulesets.vv.sheet import AUTOMATIC, BOLAS, DAMAGE_BONUS, ENSNARES, HP, HTH
from slugfest_domain.rulesets.vv.weapons import FIST, NOTHING, Weapon, weight_of

SHOTS = Key("shots", kit.whole(1, 100), "How many shots an automatic weapon fires")
SPOT = Key("to", kit.POSITION, "Where it lands, if it is not thrown at a target")
DISTANCE = Key("distance", kit.number(), "How many inches away the target is, when there are no positions")

_INCIDENTAL_PERCENT = 5
_MISS = Strike(hit=False, remark="It misses.")
_SPENT = Strike(grade="spent")
"""A hit from so far that only the missile's weight counts."""
_FINISHING = 1
"""To the autopilot: what a blow gains by felling its target, or part of that for part of the hit points left."""


def distance(act: Act) -> Exact | None:
    measured = act.actor.distance_to(act.aimed_at or act.get(SPOT))
    return act.get(DISTANCE) if measured is None else measured


class Blow(Attack[Wound], frozen=True):
    weapon: Weapon

    @property
    def is_beyond_range(self) -> bool:
        if self.weapon.range is None or self.act.own_range is not None:
            return False
        inches = distance(self.act)
        return self.weapon.range == 0 if inches is None else inches > self.weapon.range

    @property
    def adds_hth(self) -> bool:
        return self.weapon.adds_hth and self.act.own_damage is None

    @property
    def takes_bonus(self) -> bool:
        return self.weapon.style != "brawling" or self.weapon.adds_hth or self.act.own_damage is not None

    @property
    def edge(self) -> Term:
        return kit.term("burst", shots - 1) if (shots := _burst(self.act)) else kit.term("weapon", self.weapon.to_hit)

    def to_hit(self, scene: Scene) -> Strike:
        act, is_gun = self.act, self.weapon.style == "gun"
        if not self.is_beyond_range:
            return Strike() if aim.roll_to_hit(scene, act, self.edge).hit else _MISS
        effect = "only a 1 hits" if is_gun else "no modifier, and full damage only on a 1"
        aside = f"range {figure(self.weapon.range or 0)} in"
        scene.tell(f"That is beyond its range: {effect}.", aside=aside, about=act.actor)
        if is_gun:
            natural = scene.roll("strike", kit.D20, act.actor, against=act.target).natural
            return Strike() if natural == SURE_HIT else _MISS
        strike = aim.roll_to_hit(scene, act, kit.term("weapon", 0))
        return strike if strike.natural == SURE_HIT else _SPENT if strike.hit else _MISS

    def settle(self, scene: Scene, strike: Strike, *softening: Factor) -> None:
        """The damage is rolled first, because a burst whose every shot goes wide is a miss."""
        if not strike.hit or self.damage is None or self.check(scene, strike):
            super().settle(scene, strike, *softening)
        elif wound := self.roll_damage(scene, strike, self.damage):
            self.record(scene, strike)
            self.after_hit(scene, strike, self.inflict(scene, wound, *softening))
        else:
            self.record(scene, _MISS)

    def roll_damage(self, scene: Scene, strike: Strike, dice: Dice) -> Wound | None:
        act, attacker, is_spent = self.act, self.act.actor, strike == _SPENT
        dice = ladder.weight_damage(weight_of(act.item)) if is_spent else dice
        hth = attacker[HTH] if self.adds_hth and not is_spent else NOTHING
        parts = _burst_damage(scene, act, dice) if _burst(act) else _damage(scene, act, hth, dice)
        if not parts:
            return None
        terms = (*parts[1:], *([attacker.bonus(DAMAGE_BONUS)] if self.takes_bonus and not is_spent else []))
        return Wound(act.target, int(parts[0].value), attacker, terms=terms, origin=attacker.position)

    def after_hit(self, scene: Scene, strike: Strike, dealt: Dealt[Wound] | None) -> None:
        act = self.act
        if act.verb == "throw" and act.item[ENSNARES] and act.target.is_fighter and scene.option(BOLAS) == "ensnare":
            scene.set_condition(act.target, "ensnared")

    def after_miss(self, scene: Scene, strike: Strike) -> None:
        _check_incidentals(scene, self.act, _burst(self.act))

    def worth(self, scene: Scene) -> float:
        """The autopilot would sooner close in than try a long shot."""
        act, shots = self.act, _burst(self.act) or 1
        if act.aimed_at is None or not act.target.is_fighter or self.is_beyond_range:
            return 0
        mean = shots * max(0.0, super().worth(scene) - (shots - 1))
        mean += ladder.velocity_bonus(aim.velocity(act) or 0).mean
        mean += act.actor[HTH].mean if self.adds_hth else 0
        mean += act.actor[DAMAGE_BONUS] if self.takes_bonus else 0
        finishing = 1 + _FINISHING * min(1, max(mean, 1) / max(1, act.target[HP]))
        return aim.chance(act, act.target, self.edge) * max(mean, 1) * finishing


def blow(act: Act, weapon: Weapon = FIST) -> Blow:
    return Blow(act, weapon.damage, weapon)


def _damage(scene: Scene, act: Act, hth: Dice, weapon: Dice) -> list[Term]:
    velocity = ladder.velocity_bonus(aim.velocity(act) or 0)
    rolls = (("hth", "HTH", hth), ("damage", "weapon", weapon), ("velocity", "velocity", velocity))
    parts = [kit.term(label, scene.roll(name, dice, act.actor).total) for name, label, dice in rolls if dice != NOTHING]
    return parts or [kit.term("weapon", 0)]


def _burst(act: Act) -> int:
    """The shots of automatic fire, or 0 for any other attack."""
    return (act.get(SHOTS) or 0) if act.using and act.using[AUTOMATIC] else 0


def _burst_damage(scene: Scene, act: Act, dice: Dice) -> list[Term]:
    shots = _burst(act)
    naturals, modifiers = _roll_shots(scene, act, dice, shots)
    scores = [dice.worth(natural) - (shots - 1) for natural in naturals]
    hits = [score for score in scores if score >= 1]
    each = ", ".join(figure(score) if score >= 1 else "miss" for score in scores)
    scene.tell(f"With {shots - 1} off each shot: {each}.")
    _check_incidentals(scene, act, shots - len(hits))
    return [kit.term("shots", sum(hits)), act.actor.term("modifiers", modifiers)] if hits else []


def _roll_shots(scene: Scene, act: Act, dice: Dice, shots: int) -> tuple[list[int], int]:
    """Each shot's dice, added up, and what conditions add to the whole. People type every face, or a sum a shot."""
    if not dice.count:
        return [0] * shots, 0
    if not dice.is_simple:
        roll = scene.roll("damage", structs.replace(dice, bonus=0, unit="").repeated(shots), act.actor, faces=True)
        naturals = [dice.natural(roll.faces[at : at + dice.number]) for at in range(0, len(roll.faces), dice.number)]
        return naturals, roll.total - sum(dice.worth(natural) - dice.bonus for natural in naturals)
    sums = next((roll.values for roll in scene.preset.rolls if roll.name == "damage" and len(roll.values) == shots), ())
    if sums and not all(dice.can_show((value,)) for value in sums):
        limits = f"{dice.count} to {dice.count * dice.sides}"
        raise Refusal("bad_roll", f"Each shot is {dice}. Type {kit.counted(shots, 'number')} from {limits}.")
    each = 1 if sums else dice.count
    roll = scene.roll("damage", Dice(shots * each, dice.sides * dice.count // each), act.actor, faces=True)
    naturals = [sum(roll.faces[first : first + each]) for first in range(0, shots * each, each)]
    return naturals, roll.total - roll.natural


def _check_incidentals(scene: Scene, act: Act, strays: int) -> None:
    if strays:
        faces = scene.roll("incidental", Dice(strays, 100), act.actor, faces=True).faces
        if count := sum(face <= _INCIDENTAL_PERCENT for face in faces):
            scene.confide(f"Stray fire: {kit.counted(count, 'Incidental Effect')} for the GM to describe.")
