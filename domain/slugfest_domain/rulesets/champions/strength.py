"""The Strength chart as formulas. They stay in whole numbers and fractions, so that no STR is off by a rounding."""

from fractions import Fraction

from slugfest_domain.kit import Exact, half_up

_LIFT_AT_ZERO = 25
_LIGHTEST = Fraction(1, 1000)
"""A weightless thing would need minus infinity STR, so it counts as a gram."""


def per(points: Exact, step: int) -> int:
    """One for each `step` points, to the nearest whole number, halves up."""
    return half_up(Fraction(points) / step)


def lift(strength: int) -> Exact:
    """25 × 2^(STR ÷ 5) kg, to a tenth below 25."""
    parts = 10 if strength < 0 else 1
    halves = _fifth_root(int((2 * parts * _LIFT_AT_ZERO) ** 5 * Fraction(2) ** strength))
    return Fraction((halves + 1) // 2, parts)


def needed_to_lift(kilograms: Exact) -> int:
    """5 × log₂(kg ÷ 25), rounded."""
    power = (Fraction(max(kilograms, _LIGHTEST)) / _LIFT_AT_ZERO) ** 10
    halves = power.numerator.bit_length() - power.denominator.bit_length()
    if power < Fraction(2) ** halves:
        halves -= 1
    return (halves + 1) // 2


def throwing_distance(spare: int, *, balanced: bool, upward: bool) -> int:
    return per(2 * max(0, spare), (1 if balanced else 5) * (2 if upward else 1))


def _fifth_root(number: int) -> int:
    """Rounded down."""
    root = 0
    for bit in reversed(range(number.bit_length() // 5 + 1)):
        if (root | 1 << bit) ** 5 <= number:
            root |= 1 << bit
    return root
