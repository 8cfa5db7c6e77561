"""A target, and whether a figure meets it."""

import operator
from typing import Literal

from msgspec import Struct

Bound = Literal["at most", "at least", "below"]
HOLDS = {"at most": operator.le, "at least": operator.ge, "below": operator.lt}


class Check(Struct, frozen=True):
    """`basis` gives the figures that a ratio was made from."""

    what: str
    value: float
    bound: Bound
    limit: float
    unit: str = ""
    basis: str = ""

    @property
    def is_met(self) -> bool:
        return bool(HOLDS[self.bound](self.value, self.limit))


def ratio(what: str, ours: float, theirs: float, unit: str, bound: Bound, limit: float) -> Check:
    return Check(what, ours / theirs, bound, limit, "×", f"{short(ours)}{unit} against {short(theirs)}{unit}")


def short(figure: float) -> str:
    """To three digits, which is more than a benchmark can promise."""
    return f"{float(f'{figure:.3g}'):,.10g}"
