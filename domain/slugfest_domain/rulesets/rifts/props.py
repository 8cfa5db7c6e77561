"""What a prop's sheet holds, and what follows from it."""

from typing import Any

from slugfest_domain.kit import FLAG, LIKE, Exact, Key, Sheet, Thing, choice, flag, number, state_flag
from slugfest_domain.rulesets.rifts.presets import CLUBS
from slugfest_domain.rulesets.rifts.sheet import MDC, SDC, WEIGHT

_SMALL_BUS = 10_000
"""Pounds."""

KIND = Key("kind", choice("object", "weapon", "vehicle", "door", "fixture", "wall"), "What it is", "object")
PROP_WEIGHT = Key("weight", number(), "Weight in pounds", 1)


def _size(sheet: Sheet) -> str | None:
    if sheet[KIND] != "vehicle":
        return None
    return "small" if sheet[PROP_WEIGHT] < _SMALL_BUS else "large"


SIZE = Key("size", choice("small", "large"), "Whether a vehicle is smaller than a small bus or truck", derive=_size)
OPENS = Key("opens", choice("inward", "outward"), "Which way a door opens; inward unless given")
GUN = Key("gun", FLAG, "With yes it can only be shot, and with no it cannot be")
EDGED = flag("edged", "It cuts or stabs, so nobody can roll with it")
WHEELS = flag("wheels", "On wheels, so twice the weight can be pulled")
ANCHORED = state_flag("anchored", "Fixed in place until it is torn or knocked down")
MOVING = state_flag("moving", "A vehicle that is under way")

PROP_KEYS: tuple[Key[Any], ...] = (KIND, PROP_WEIGHT, SDC, MDC, SIZE, OPENS, GUN, EDGED, WHEELS, ANCHORED, MOVING)


def weight(thing: Thing) -> Exact:
    return thing[WEIGHT if thing.is_fighter else PROP_WEIGHT]


def is_weapon(thing: Thing) -> bool:
    return thing[KIND] == "weapon"


def is_gun(thing: Thing) -> bool:
    return bool(thing.get(GUN))


def is_unwieldy(thing: Thing) -> bool:
    """Whether it takes a club's two actions to swing."""
    return not is_weapon(thing) and (thing[KIND] != "object" or thing.get(LIKE) in CLUBS)


def is_fixed(thing: Thing) -> bool:
    return thing.holder is None and (thing[ANCHORED] or thing.has("pinned"))


def ruin(thing: Thing) -> str:
    """The condition that keeps it from being used, if any."""
    return next((name for name in ("useless", "destroyed") if thing.has(name)), "")
