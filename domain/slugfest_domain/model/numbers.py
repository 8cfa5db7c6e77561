"""Exact arithmetic, and how it is stored and written."""

import math
from fractions import Fraction
from functools import lru_cache

from slugfest_domain.model.state import Number

Exact = int | Fraction


def exact(number: Number) -> Exact:
    """A stored 1.6 means sixteen tenths, not the nearest binary fraction."""
    return number if isinstance(number, int) else _as_written(number)


@lru_cache(maxsize=4096)
def _as_written(number: float) -> Fraction:
    return Fraction(repr(number))


def stored(number: Exact | float) -> Number:
    if type(number) is int:
        return number
    return int(number) if number == int(number) else float(number)


def half_up(number: Exact) -> int:
    return math.floor(number + Fraction(1, 2))


def figure(number: Exact | float) -> str:
    """A number as a person would write it: 7,200 or 2.5."""
    return f"{number:,}" if isinstance(number, int) else f"{float(number):,.2f}".rstrip("0").rstrip(".")


def counted(count: Exact | float, noun: str) -> str:
    return f"{figure(count)} {noun}{'' if count == 1 else 's'}"


def measured(distance: Exact | float, unit: str) -> str:
    """30 ft, 2 areas, 1 area."""
    return f"{figure(distance)} {unit.removesuffix('s') if distance == 1 else unit}"
