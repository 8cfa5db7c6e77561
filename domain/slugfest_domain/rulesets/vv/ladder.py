"""The ladder that brawling weapons and velocity share. Each band is twice the last, and there is no top."""

from fractions import Fraction

from slugfest_domain.kit import Dice, Exact, dice

INCHES_A_TURN_PER_MPH = Fraction(22, 5)

_TOP_OF_FIRST_BAND = 30
_BY_WEIGHT = ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "2d8", "2d10")
_BY_VELOCITY = ("0", "1d4", "1d8", "2d8", "2d10")


def band(value: Exact) -> int:
    rung = 0
    while value > _TOP_OF_FIRST_BAND * 2**rung:
        rung += 1
    return rung


def weight_damage(pounds: Exact) -> Dice:
    rung = band(pounds)
    return dice(_BY_WEIGHT[rung]) if rung < len(_BY_WEIGHT) else Dice(rung - 7, 10)


def velocity_bonus(inches_a_turn: Exact) -> Dice:
    rung = band(inches_a_turn)
    return dice(_BY_VELOCITY[rung]) if rung < len(_BY_VELOCITY) else Dice(rung - 2, 10)
