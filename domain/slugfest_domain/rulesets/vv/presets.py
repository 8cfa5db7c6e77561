"""The weapon tables, as `like=` presets. Only the explosives' weights come from the game; the rest are ours."""

from types import MappingProxyType

Preset = dict[str, object]


def _melee(to_hit: int, damage: str, weight: int, thrown: tuple[int, str] | None = None) -> Preset:
    preset: Preset = {"kind": "melee", "to_hit": to_hit, "damage": damage, "weight": weight}
    return preset | {"thrown_to_hit": thrown[0], "range_factor": thrown[1]} if thrown else preset


def _ranged(kind: str, to_hit: int, damage: str, range_factor: int, weight: int, **more: str) -> Preset:
    return {"kind": kind, "to_hit": to_hit, "damage": damage, "range_factor": range_factor, "weight": weight, **more}


def _explosive(damage: str, weight: int, **more: object) -> Preset:
    return {"kind": "explosive", "damage": damage, "weight": weight, **more}


_MELEE = {
    "knife": _melee(+1, "1d2", weight=1, thrown=(+2, "1")),
    "club": _melee(+2, "1d4", weight=3, thrown=(+1, "1/2")),
    "sword": _melee(+2, "1d6", weight=3),
    "big club": _melee(+3, "1d6", weight=10),
    "hand axe": _melee(+1, "1d6", weight=2, thrown=(+1, "1/2")),
    "battleaxe": _melee(+1, "1d8", weight=7),
    "spear": _melee(+3, "1d4", weight=5, thrown=(+1, "1")),
}
_RANGED = {
    "pistol": _ranged("gun", +3, "1d8", range_factor=6, weight=2),
    "rifle": _ranged("gun", +4, "1d10", range_factor=10, weight=8),
    "energy pistol": _ranged("gun", +2, "1d10", range_factor=3, weight=2),
    "energy rifle": _ranged("gun", +3, "1d12", range_factor=5, weight=8),
    "shotgun": _ranged("gun", +2, "2d6", range_factor=1, weight=7),
    "boomerang": _ranged("missile", +2, "1", range_factor=1, weight=1, returns="yes"),
    "bolas": _ranged("missile", +3, "1d3", range_factor=1, weight=2, ensnares="yes"),
    "bow": _ranged("bow", +4, "1", range_factor=3, weight=2),
    "crossbow": _ranged("bow", +5, "1d3", range_factor=4, weight=6),
}
_EXPLOSIVES = {
    "hand grenade": _explosive("1d10", to_hit=+2, radius=2, weight=2),
    "small bomb": _explosive("1d12", to_hit=+3, radius=3, weight=4),
    "medium bomb": _explosive("1d20", to_hit=+4, radius=5, weight=8),
    "large bomb": _explosive("2d20", to_hit=+5, radius=8, weight=15),
    "small nuclear bomb": _explosive("1d100", to_hit=+10, radius=12, weight=35, steady_damage="3d20+40"),
    "medium nuclear bomb": _explosive("2d100", to_hit=+15, radius=528, weight=75, steady_damage="6d20+80"),
    "large nuclear bomb": _explosive("4d100", doomsday="yes", weight=150, steady_damage="3d100+100"),
}
_OTHER_NAMES = {"dagger": _MELEE["knife"], "bludgeon": _MELEE["club"], "hatchet": _MELEE["hand axe"]}

PRESETS = MappingProxyType(_MELEE | _OTHER_NAMES | _RANGED | _EXPLOSIVES)
