"""How much the autopilot wants an act, as the S.D.C. that it expects to do for each action."""

import math
from fractions import Fraction
from functools import lru_cache

from slugfest_domain.kit import DAMAGE, Act, Dice, Note, Scene, Thing, per_state, seems_a_gun, shortage
from slugfest_domain.rulesets.rifts import grips, harm, parts
from slugfest_domain.rulesets.rifts.exchange import Blow, temper
from slugfest_domain.rulesets.rifts.knockdown import LOST_BY
from slugfest_domain.rulesets.rifts.machines import is_machine, struck
from slugfest_domain.rulesets.rifts.props import BURST_DAMAGE, GUN, KIND, is_unwieldy, is_weapon, ruin
from slugfest_domain.rulesets.rifts.punches import MD, kicks, punches
from slugfest_domain.rulesets.rifts.sheet import (
    ARMOR_MDC,
    HP,
    IN,
    INNER_MDC,
    MDC,
    NATURAL_AR,
    SDC,
    TEMPER,
    reach,
    stride,
)
from slugfest_domain.rulesets.rifts.strength import NORMAL, damage_by_weight, might, throw_range
from slugfest_domain.rulesets.rifts.variations import VOLLEY

URGENT = 1e18
"""Above any damage."""
KNOCKDOWN = 1.5
"""What a blow gains by costing its victim actions."""
FINISHING = 1.5
"""What a blow gains by felling its victim. It gains part of that against one who is wounded."""

_POINTS = {pool.name: harm.SDC_PER_MD for pool in (MDC, ARMOR_MDC, INNER_MDC)} | {SDC.name: 1, HP.name: 1}
_HOPELESS = 0.02
"""Better than waiting, and worse than walking."""
_ZEAL, _ZEAL_FOR_A_REPEAT = 30, 10
_LATER = 0.7
"""What is left of a gain that is one more turn away."""

_LAST_POWER_ATTACK = Note("last_power_attack", "")
_LAST_POWER_ROUND = Note("last_power_round", 0)


def note_power_attack(scene: Scene, act: Act) -> None:
    scene.note(_LAST_POWER_ATTACK, act.verb, on=act.actor)
    scene.note(_LAST_POWER_ROUND, scene.state.round, on=act.actor)


@per_state
def zeal(scene: Scene, fighter: Thing, verb: str) -> int:
    """How far a fighter's temper favours a Power Attack. The well armed, and pilots, would rather use a weapon."""
    temper = fighter[TEMPER]
    sated = temper == "brawl" and fighter.recall(_LAST_POWER_ROUND) == scene.state.round
    if sated or temper == "deliberate" or fighter.states(IN) or _prefers_a_weapon(fighter):
        return 1
    return _ZEAL_FOR_A_REPEAT if fighter.recall(_LAST_POWER_ATTACK) == verb else _ZEAL


def rate(scene: Scene, blow: Blow, cost: int = 1, gain: float = 1) -> float:
    """A blow at a fighter. The autopilot leaves the scenery standing."""
    if blow.act.aimed_at is None or not blow.act.target.is_fighter:
        return 0
    victim = struck(scene, blow.act.target)
    if not (mean := _mean_harm(blow, victim)):
        return _HOPELESS
    # The wounded fight as well as the whole, so a blow is not worth less for being more than they have left.
    left, whole = _vigor(victim)
    progress = 1 - min(1, max(0, left - mean) / whole)
    value = min(mean, whole) * (1 + (FINISHING - 1) * progress)
    return max(_HOPELESS, chance_to_hit(scene, blow) * value * gain / cost)


def rate_power_attack(scene: Scene, blow: Blow, cost: int, gain: float = 1) -> float:
    return rate(scene, blow, cost, gain * zeal(scene, blow.act.actor, blow.act.verb))


def chance_of(natural: float) -> float:
    """That a d20 shows this or more."""
    return min(1, max(0, (21 - natural) / 20))


def chance_to_hit(scene: Scene, blow: Blow) -> float:
    if blow.is_sure:
        return 1
    rating = 0 if blow.is_mega_damage else struck(scene, blow.act.target).get(NATURAL_AR) or 0
    bonus = sum(term.value for term in blow.strike_terms(scene))
    return chance_of(min(20, max(2, max(blow.needs(scene), rating + 1) - bonus)))


def likely_harm(scene: Scene, blow: Blow) -> float:
    """In S.D.C., and no more than it takes to fell the target."""
    victim = struck(scene, blow.act.target)
    return min(_mean_harm(blow, victim), _vigor(victim)[0])


def _mean_harm(blow: Blow, victim: Thing) -> float:
    if (dice := blow.damage) is None:
        return 0
    share: float = blow.act[VOLLEY] if blow.act.args else 1
    for each in blow.factors:
        share *= _as_number(each.value)
    if dice.unit == MD:
        return max(0, size(dice) * share)
    bonus = blow.damage_bonus().value
    mean = max(0, (size(dice) + bonus) * share)
    if harm.felt_by(victim, int(mean), dice.unit):
        return mean
    return mean / 4 if harm.felt_by(victim, int(max(0, (dice.highest + bonus) * share)), dice.unit) else 0


@lru_cache(maxsize=256)
def _as_number(fraction: str) -> float:
    return float(Fraction(fraction))


@lru_cache(maxsize=1024)
def size(dice: Dice) -> float:
    """Their mean, in S.D.C."""
    return float(dice.mean) * (harm.SDC_PER_MD if dice.unit == MD else 1)


def vigor(scene: Scene, thing: Thing) -> int:
    """The S.D.C. that it takes to bring it down, or the machine that it is in."""
    return _vigor(struck(scene, thing))[0]


def _vigor(body: Thing) -> tuple[int, int]:
    """What is left, and what there was."""
    left = whole = 0
    for name, pool in body.entity.pools.items():
        if points := _POINTS.get(name):
            left, whole = left + max(0, pool.value) * points, whole + pool.maximum * points
    return max(1, left), max(1, left, whole)


def best_dice(scene: Scene, fighter: Thing) -> Dice:
    """Of the hardest blow or shot that the fighter can pay for."""
    return max((dice for _, dice in _arms(scene, fighter)), key=size)


def best_gear(scene: Scene, fighter: Thing) -> Thing | None:
    return max(_arms(scene, fighter), key=lambda arm: size(arm[1]))[0]


def reliance_on_best_gear(scene: Scene, fighter: Thing) -> float:
    """The share of their damage that the fighter would lose with it."""
    *_, spare, best = sorted([0, *(size(dice) for _, dice in _arms(scene, fighter))])
    return 1 - spare / best if best > 0 else 0


def part_vigor(body: Thing, points: int) -> int:
    """Points of one of its parts, in S.D.C."""
    return points * (harm.SDC_PER_MD if harm.has_mega_parts(body) else 1)


@per_state
def _arms(scene: Scene, fighter: Thing) -> list[tuple[Thing | None, Dice]]:
    arms: list[tuple[Thing | None, Dice]] = [(None, kicks(fighter).full)]
    for gear in (*fighter.abilities, *scene.ruleset.at_hand(scene, fighter)):
        if not gear.is_fighter and _is_usable(gear) and not any(shortage(scene, fighter, gear)):
            arms.append((gear, gear.get(BURST_DAMAGE) or gear[DAMAGE]))
    return arms


@per_state
def worth_of_an_action(scene: Scene, fighter: Thing, foe: Thing) -> float:
    """The harm that the fighter would expect to do to this foe with it, in S.D.C."""
    gear, dice = max(_arms(scene, fighter), key=lambda arm: size(arm[1]))
    if gear is None and (idle := _out_of_action(scene, fighter)):
        # Otherwise a gunner who has nothing to fire would dodge for ever, and never get the gun going again.
        best = max(idle, key=lambda weapon: size(weapon[DAMAGE]))
        regained = _LATER * _worth_of_a_blow(scene, fighter, foe, best, best[DAMAGE])
        return max(regained, _worth_of_a_blow(scene, fighter, foe, gear, dice))
    return _worth_of_a_blow(scene, fighter, foe, gear, dice)


def _out_of_action(scene: Scene, fighter: Thing) -> list[Thing]:
    """The fighter's weapons that one action would reload or take back."""
    own = (prop for prop in scene.props if prop.holder is fighter or prop.recall(LOST_BY) == fighter.id)
    return [
        weapon
        for weapon in own
        if _is_usable(weapon) and (weapon.holder is fighter or (weapon.holder is None and _is_near(fighter, weapon)))
    ]


def _is_near(fighter: Thing, thing: Thing) -> bool:
    return (fighter.distance_to(thing) or 0) <= reach(fighter) + stride(fighter)


def _worth_of_a_blow(scene: Scene, fighter: Thing, foe: Thing, gear: Thing | None, dice: Dice) -> float:
    is_shot = gear is not None and looks_like_a_gun(gear)
    act = Act("shoot" if is_shot else "strike", fighter, foe, gear)
    blow = Blow(act, dice, adds_bonus=not is_shot, gun=is_shot, hits_on=8 if is_shot else 5)
    is_far = not (is_shot or _is_near(fighter, foe))
    body = struck(scene, foe)
    return chance_to_hit(scene, blow) * min(_mean_harm(blow, body), _vigor(body)[1]) / (2 if is_far else 1)


@per_state
def exchange_rate(scene: Scene, fighter: Thing) -> float:
    """How many points of harm to the opponents make up for a point of harm to this fighter.

    A fight is a race to wear the other side down, so each point counts as a share of what its side has left.
    """
    ours = theirs = friends = 0
    for each in scene.fighters:
        if not each.is_down:
            if fighter.opposes(each):
                theirs += vigor(scene, each)
            else:
                ours, friends = ours + vigor(scene, each), friends + 1
    # A frail fighter takes a whole share of the side's attacks down with them.
    return theirs * (1 / max(1, ours) + 1 / (max(1, friends) * vigor(scene, fighter))) / 2


@per_state
def bare_handed(scene: Scene, fighter: Thing, foe: Thing) -> float:
    return rate(scene, Blow(Act("punch", fighter, foe), punches(fighter).full))


def worth_of_disarming(scene: Scene, blow: Blow, foe: Thing, weapon: Thing) -> float:
    """Half of the one attack that the foe gives up to take it back."""
    if weapon.is_fighter or ruin(weapon) or parts.is_mounted(scene, weapon):
        return 0
    spared = likely_harm(scene, Blow(Act("shoot", foe, blow.act.actor), weapon.get(DAMAGE), adds_bonus=False))
    return chance_to_hit(scene, blow) * spared / 2


def worth_of_free_hands(scene: Scene, fighter: Thing) -> float:
    """Half of what the best thing in hand would do to whoever has them trapped."""
    if (foe := grips.entangler(scene, fighter)) is None:
        return 0
    return max([_HOPELESS, *(_in_use(scene, fighter, held, foe) / 2 for held in fighter.holding if held.is_prop)])


def looks_like_a_gun(weapon: Thing) -> bool:
    """Where the GM has not said, a range or the name gives it away."""
    stated = weapon.get(GUN)
    guessed = seems_a_gun(weapon)
    return guessed and not is_unwieldy(weapon) if stated is None else stated


@per_state
def worth_taking(scene: Scene, fighter: Thing, prop: Thing, cost: int) -> float:
    """Getting hold of a prop for this many actions, if it would serve better than what is in hand."""
    foe = min(scene.opponents(fighter), key=lambda foe: fighter.distance_to(foe) or 0, default=None)
    if foe is None or ruin(prop) or prop[KIND] == "wall" or is_machine(prop):
        return 0
    gain = _in_use(scene, fighter, prop, foe)
    if any(
        _in_use(scene, fighter, held, foe) >= gain for held in scene.ruleset.at_hand(scene, fighter) if held.is_prop
    ):
        return 0
    if prop.recall(LOST_BY) == fighter.id and _is_usable(prop):
        return URGENT
    if gain <= bare_handed(scene, fighter, foe):
        return 0
    # Tearing is a Power Attack itself. Picking up only leads to one if the thing is then swung.
    eager = zeal(scene, fighter, "club") * (gain if cost > 1 else _as_a_club(scene, fighter, prop, foe))
    return max(gain, eager) * math.pow(_LATER, 1 + cost / 4)


def worth_fetching(scene: Scene, fighter: Thing, prop: Thing, cost: int) -> float:
    """A step toward a prop. It must be taken in this same round, or the fighter would pace to and fro."""
    if fighter.actions_left <= cost or grips.hugged(scene, fighter):
        return 0
    return worth_taking(scene, fighter, prop, cost) * _LATER


def _is_usable(thing: Thing) -> bool:
    return thing.get(DAMAGE) is not None and not ruin(thing)


def _prefers_a_weapon(fighter: Thing) -> bool:
    """Normal strength takes any over bare hands. The strong take a gun or an ability that outdoes their punch."""
    weapons = [held for held in fighter.holding if held.is_prop and _is_usable(held) and not is_unwieldy(held)]
    powers = [ability for ability in fighter.abilities if ability.get(DAMAGE)]
    if might(fighter) is NORMAL or not (weapons or powers):
        return bool(weapons or powers)
    punch = size(punches(fighter).full)
    return any(size(each[DAMAGE]) > punch for each in (*filter(looks_like_a_gun, weapons), *powers))


def _as_a_club(scene: Scene, fighter: Thing, prop: Thing, foe: Thing) -> float:
    if not (_is_usable(prop) and is_unwieldy(prop)):
        return 0
    return rate(scene, Blow(Act("club", fighter, foe, prop), prop[DAMAGE], (temper(fighter),)), cost=2)


@per_state
def _in_use(scene: Scene, fighter: Thing, prop: Thing, foe: Thing) -> float:
    act = Act("strike", fighter, foe, prop)
    if _is_usable(prop) and not is_unwieldy(prop):
        return rate(scene, Blow(act, prop[DAMAGE], adds_bonus=not looks_like_a_gun(prop)))
    swung = _as_a_club(scene, fighter, prop, foe)
    if is_weapon(prop) or (fighter.distance_to(foe) or 0) > throw_range(fighter, prop):
        return swung
    return max(swung, rate(scene, Blow(act, damage_by_weight(prop), adds_bonus=False), cost=2))
