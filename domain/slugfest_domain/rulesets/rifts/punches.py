"""The dice of a punch or kick, for each kind of strength at each scale."""

from functools import lru_cache
from typing import NamedTuple

from slugfest_domain.kit import Dice, Key, Thing, dice
from slugfest_domain.rulesets.rifts.sheet import IN, KICK, PS, PUNCH, SCALE, STRENGTH

MD = "M.D."
SDC_UNIT = "S.D.C."
_PLAIN_PUNCH, _PLAIN_KICK = dice("1D4"), dice("1D8")

_Row = tuple[int | None, str | None, str | None, str]
"""The highest P.S. of the row, then the restrained, full and power punch. No full punch means a plain one."""

# fmt: off
_SUPERNATURAL: tuple[_Row, ...] = (
    (15,   "1D6",    "4D6",       "1D4 MD"),
    (20,   "3D6",    "1D6 MD",    "2D6 MD"),
    (25,   "4D6",    "2D6 MD",    "4D6 MD"),
    (30,   "5D6",    "3D6 MD",    "6D6 MD"),
    (35,   "5D6",    "4D6 MD",    "1D4x10 MD"),
    (40,   "6D6",    "5D6 MD",    "1D6x10 MD"),
    (50,   "1D6x10", "6D6 MD",    "2D4x10 MD"),
    (60,   "1D6 MD", "1D6x10 MD", "2D6x10 MD"),
)
_ROBOTIC: tuple[_Row, ...] = (
    (15,   "1D6",    "2D6",       "4D6"),
    (20,   "2D6",    "1 MD",      "1D6 MD"),
    (25,   "6D6",    "1D4 MD",    "2D4 MD"),
    (30,   "1D4 MD", "1D6 MD",    "2D6 MD"),
    (35,   "1D4 MD", "2D4 MD",    "4D4 MD"),
    (40,   "1D4 MD", "2D6 MD",    "4D6 MD"),
    (50,   "1D6 MD", "3D6 MD",    "1D6x10 MD"),
    (None, "2D6 MD", "6D6 MD",    "2D6x10 MD"),
)
_AUGMENTED_FROM = 24
_AUGMENTED: tuple[_Row, ...] = (
    (24,   "1D4",    None,        "1 MD"),
    (27,   "1D4",    None,        "1D4 MD"),
    (30,   "1D4",    None,        "1D6 MD"),
    (40,   "1D4",    None,        "2D4 MD"),
    (50,   "1D4",    "1D4 MD",    "3D4 MD"),
    (None, "1D4",    "1D8 MD",    "4D4 MD"),
)
_SUPERNATURAL_IN_SDC: tuple[_Row, ...] = (
    (15,   None,     "1D6",       "2D6"),
    (20,   None,     "2D6",       "4D6"),
    (25,   None,     "3D6",       "6D6"),
    (30,   None,     "4D6",       "1D4x10"),
    (35,   None,     "5D6",       "1D6x10"),
    (40,   None,     "6D6",       "2D4x10"),
    (50,   None,     "1D6x10",    "2D6x10"),
    (60,   None,     "2D4x10",    "3D6x10"),
    (None, None,     "2D6x10",    "4D6x10"),
)
# fmt: on


class Figures(NamedTuple):
    restrained: Dice | None
    full: Dice
    power: Dice


def punches(fighter: Thing) -> Figures:
    return _figures(_row(fighter), _PLAIN_PUNCH, _stated(fighter, PUNCH))


def kicks(fighter: Thing) -> Figures:
    """A fighter who has a table kicks with the punch's figures, stated ones too."""
    row = _row(fighter)
    return _figures(row, _PLAIN_KICK, _stated(fighter, KICK) or (_stated(fighter, PUNCH) if row and row[2] else None))


def _stated(fighter: Thing, key: Key[Dice]) -> Dice | None:
    """A pilot's own dice do not go with the fists of a machine, whose values are derived."""
    own = fighter.get(key)
    return None if own and fighter.get(IN) and key.name not in fighter.entity.derived else own


def mega_punch(fighter: Thing) -> Dice | None:
    """The power punch of a fighter whose Power Attacks use the Mega-Damage figures."""
    power = punches(fighter).power
    return power if fighter.option(SCALE) == "mega" and power.unit == MD else None


@lru_cache(maxsize=256)
def _figures(row: _Row | None, plain: Dice, stated: Dice | None) -> Figures:
    restrained = dice(row[1]) if row and row[1] else None
    if stated or row is None:
        return Figures(restrained, stated or plain, (stated or plain).times(2))
    return Figures(restrained, dice(row[2]) if row[2] else plain, dice(row[3]))


def _row(fighter: Thing) -> _Row | None:
    return _row_for(fighter[STRENGTH], fighter.option(SCALE), fighter[PS])


@lru_cache(maxsize=256)
def _row_for(strength: str, scale: str, ps: int) -> _Row | None:
    match strength, scale:
        case "supernatural", "mega" if ps > 60:
            tens = (ps - 51) // 10
            return None, "1D6 MD", f"1D6x10+{10 * tens} MD", f"2D6x10+{20 * tens} MD"
        case "supernatural", "mega":
            table = _SUPERNATURAL
        case "supernatural", "sdc":
            table = _SUPERNATURAL_IN_SDC
        case "robotic", "mega":
            table = _ROBOTIC
        case "augmented", "mega" if ps >= _AUGMENTED_FROM:
            table = _AUGMENTED
        case _:
            return None
    return next(row for row in table if row[0] is None or ps <= row[0])
