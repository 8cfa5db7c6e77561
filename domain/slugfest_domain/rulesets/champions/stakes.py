"""What a hit is worth to the autopilot, whether it is dealing it or facing it. The unit is about a point of STUN."""

import math
from typing import NamedTuple

from slugfest_domain.kit import DAMAGE, Dice, Thing
from slugfest_domain.rulesets.champions.sheet import CON, DAMAGE_DICE, KILLING, MENTAL, STUN

STUN_MULTIPLIER = 8 / 3
"""The mean of 1d6 − 1, which is never less than 1."""

_SPREAD_OF_A_KILLING_ATTACK = 0.65
_GETS_THROUGH, _GETS_THROUGH_TO_A_MIND = 0.25, 0.6
"""About how much of an attack's dice is left after misses and defences."""
_PHASES_IN_A_FIGHTER, _PHASES_IF_STUNNED, _PHASES_IF_OUT = 1.5, 1, 1.5
"""The phases that a side loses with all of a fighter's STUN, and further to that by a stun and by a knockout."""
_A_POINT = 0.4
"""What a point of STUN counts for, whoever loses it."""


class Stun(NamedTuple):
    """What a hit does beyond the defences, taken as a normal distribution."""

    mean: float
    spread: float

    def chance_over(self, points: float) -> float:
        return math.erfc((points - self.mean) / (self.spread * math.sqrt(2))) / 2

    def mean_over(self, points: float) -> float:
        lead = (self.mean - points) / self.spread
        return self.spread * (lead * self.chance_over(points) + math.exp(-lead * lead / 2) / math.sqrt(math.tau))


def stun_of(dice: Dice, added: int, *, killing: bool, part: float, defence: float) -> Stun:
    """`added` are further d6, and `part` is the share of the roll that counts."""
    mean = (float(dice.mean) + 3.5 * added) * (STUN_MULTIPLIER if killing else 1)
    spread = mean * _SPREAD_OF_A_KILLING_ATTACK if killing else math.sqrt(dice.number * dice.sides**2 / 12)
    return Stun(mean * part - defence, max(0.1, spread * part))


def threat(fighter: Thing) -> float:
    """Roughly what one of the fighter's phases does, with the best that they have."""
    best = 1.5 * 3.5 * fighter[DAMAGE_DICE] * _GETS_THROUGH
    for gear in (*fighter.abilities, *fighter.holding):
        if not gear.is_fighter and (dice := gear.get(DAMAGE)):
            share = _GETS_THROUGH_TO_A_MIND if gear[MENTAL] else _GETS_THROUGH
            best = max(best, float(dice.mean) * (STUN_MULTIPLIER if gear[KILLING] else 1) * share)
    return best


def toll(victim: Thing, stun: Stun) -> float:
    """The STUN that the victim loses, and the phases that their side loses with it."""
    left = max(1, victim[STUN])
    lost, out = stun.mean_over(0) - stun.mean_over(left) / 2, stun.chance_over(left - 0.5)
    stunned = 0 if victim.has("stunned") else max(0, stun.chance_over(victim[CON] + 0.5) - out)
    share = min(1, lost / max(left, victim.maximum(STUN)))
    phases = _PHASES_IN_A_FIGHTER * share + _PHASES_IF_STUNNED * stunned + _PHASES_IF_OUT * out
    return _A_POINT * lost + phases * threat(victim)
