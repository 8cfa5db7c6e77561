"""The things that `like=` names. Their weights, and the S.D.C. of the clubs, are plausible guesses."""

from collections.abc import Mapping
from types import MappingProxyType

_Keys = Mapping[str, object]

_OBJECT: _Keys = {}
_DOOR: _Keys = {"kind": "door"}
_FIXTURE: _Keys = {"kind": "fixture"}
_VEHICLE: _Keys = {"kind": "vehicle", "size": "small"}
_WEAPON: _Keys = {"kind": "weapon"}
_GUN: _Keys = {**_WEAPON, "gun": "yes"}
_BLUDGEON: _Keys = {**_WEAPON, "gun": "no"}
_BLADE: _Keys = {**_BLUDGEON, "edged": "yes"}

# fmt: off
_MISSILES = (
    # name, damage, pounds
    ("dart",         "1D4", 0.5),
    ("throwing axe", "1D6", 3),
    ("javelin",      "1D6", 4),
    ("spear",        "1D6", 5),
    ("knife",        "1D6", 1),
    ("sword",        "1D8", 4),
)
_CLUBS = (
    # name, sort, damage, pounds, S.D.C.
    ("small car",    _VEHICLE, "1D4x10", 2000, 250),
    ("tank turret",  _OBJECT,  "1D4x10", 4000, 600),
    ("cannon",       _OBJECT,  "1D4x10", 2000, 400),
    ("mid-size car", _VEHICLE, "1D6x10", 3000, 350),
    ("lamp post",    _FIXTURE, "6D6",    300,  100),
    ("tree",         _FIXTURE, "6D6",    800,  150),
    ("desk",         _OBJECT,  "5D6",    150,  60),
    ("large table",  _OBJECT,  "4D6",    120,  50),
    ("couch",        _OBJECT,  "3D6",    150,  40),
    ("bed",          _OBJECT,  "3D6",    120,  40),
    ("easy chair",   _OBJECT,  "3D6",    70,   30),
    ("door",         _DOOR,    "3D6",    60,   100),
    ("mailbox",      _FIXTURE, "3D6",    150,  80),
    ("phone booth",  _FIXTURE, "3D6",    400,  100),
)
_MEGA = (
    # name, sort, M.D.C., pounds
    ("mini-missile",              _WEAPON,   1,   2),
    ("hand grenade",              _WEAPON,   2,   1),
    ("wilks laser torch",         _WEAPON,   4,   1),
    ("fusion block",              _WEAPON,   5,   8),
    ("short range missile",       _WEAPON,   5,   35),
    ("bionic hand",               _OBJECT,   5,   3),
    ("bionic claw",               _BLADE,    5,   3),
    ("mdc tire",                  _OBJECT,   5,   40),
    ("mdc window",                _OBJECT,   5,   30),
    ("wilks pistol",              _GUN,      6,   2),
    ("mdc handcuffs",             _OBJECT,   6,   1),
    ("coalition pistol",          _GUN,      8,   4),
    ("triax pistol",              _GUN,      10,  3),
    ("medium range missile",      _WEAPON,   10,  200),
    ("bionic forearm blaster",    _GUN,      10,  5),
    ("bionic retractable blades", _BLADE,    10,  3),
    ("black market pistol",       _GUN,      12,  4),
    ("vibro-blade",               _BLADE,    12,  2),
    ("neural mace",               _BLUDGEON, 12,  8),
    ("northern gun pistol",       _GUN,      12,  5),
    ("wilks rifle",               _GUN,      12,  5),
    ("bionic vibro-blades",       _BLADE,    12,  3),
    ("coalition rifle",           _GUN,      18,  7),
    ("triax rifle",               _GUN,      20,  7),
    ("long range missile",        _WEAPON,   20,  1000),
    ("bionic tentacle",           _OBJECT,   20,  20),
    ("mdc door",                  _DOOR,     20,  150),
    ("black market rifle",        _GUN,      24,  7),
    ("l-20",                      _GUN,      24,  7),
    ("northern gun rifle",        _GUN,      24,  12),
    ("bionic arm",                _OBJECT,   25,  25),
    ("heavy weapon",              _GUN,      26,  30),
    ("juicer rifle",              _GUN,      28,  7),
    ("ja-9",                      _GUN,      28,  6),
    ("ja-11",                     _GUN,      28,  7),
    ("mdc heavy handcuffs",       _OBJECT,   30,  5),
    ("samas rail gun",            _GUN,      32,  90),
    ("rail gun",                  _GUN,      32,  100),
    ("mdc security door",         _DOOR,     100, 500),
    ("mdc safe",                  _OBJECT,   150, 1000),
    ("mdc high security door",    _DOOR,     200, 1500),
    ("mdc bunker door",           _DOOR,     400, 4000),
)
# fmt: on

CLUBS = {name: {**sort, "damage": damage, "weight": lb, "sdc": sdc} for name, sort, damage, lb, sdc in _CLUBS}

PRESETS: Mapping[str, _Keys] = MappingProxyType(
    {
        **{name: {**_BLADE, "damage": damage, "weight": lb} for name, damage, lb in _MISSILES},
        **CLUBS,
        **{name: {**sort, "mdc": mdc, "weight": lb} for name, sort, mdc, lb in _MEGA},
    }
)
