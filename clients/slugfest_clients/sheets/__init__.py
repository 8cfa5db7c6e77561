"""Reads stat blocks and rosters. No game is named here: each declares its own `Labels`."""

from slugfest_clients.sheets.result import Creature, Found, Gear, Reading, Remark
from slugfest_clients.sheets.scripting import to_script

__all__ = ["Creature", "Found", "Gear", "Reading", "Remark", "to_script"]
