"""Hits, glances, scales and accessories."""

from enum import Enum
from fractions import Fraction

from slugfest_domain.kit import Exact

SCALES = ("normal", "superhuman", "supernatural")
UNARMORED = 10
CHART = range(1, 21)
POINTS_PER_WOUND = 5

PRIMARY_WEAPON, SECONDARY_WEAPON = "primary weapon", "secondary weapon"
SYSTEMS = ("communication", "sensors", "life-support")


class Outcome(Enum):
    HIT = "hit"
    GLANCE = "glance"
    MISS = "miss"


_HALF, _QUARTER = Fraction(1, 2), Fraction(1, 4)

# By how many steps the attack's scale is above the defence's.
_MULTIPLIERS: dict[Outcome, dict[int, Exact]] = {
    Outcome.HIT: {-2: _QUARTER, -1: _HALF, 0: 1, 1: 2, 2: 4},
    Outcome.GLANCE: {-2: 0, -1: 0, 0: 0, 1: _HALF, 2: 1},
}

# Each row's lowest result.
_ACCESSORIES = (
    (19, PRIMARY_WEAPON),
    (17, "life-support"),
    (15, SECONDARY_WEAPON),
    (13, "sensors"),
    (11, "communication"),
)


def outcome_of(total: int, ac: int) -> Outcome:
    if total >= ac:
        return Outcome.HIT
    return Outcome.GLANCE if total >= UNARMORED else Outcome.MISS


def multiplier(outcome: Outcome, attack: str, defence: str) -> Exact:
    return _MULTIPLIERS[outcome][SCALES.index(attack) - SCALES.index(defence)]


def accessory_at(result: int) -> str | None:
    return next((accessory for lowest, accessory in _ACCESSORIES if result >= lowest), None)
