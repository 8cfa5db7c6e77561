"""Reads stat blocks and rosters. No game is named here: each declares its own `Labels`."""

from slugfest_clients.sheets.reading import MAX_SHEET_BYTES, WhichGame, read_sheet_file, read_sheets
from slugfest_clients.sheets.result import Creature, Found, Gear, Reading, Remark
from slugfest_clients.sheets.scripting import to_script
from slugfest_clients.sheets.showing import preview

__all__ = [
    "MAX_SHEET_BYTES",
    "Creature",
    "Found",
    "Gear",
    "Reading",
    "Remark",
    "WhichGame",
    "preview",
    "read_sheet_file",
    "read_sheets",
    "to_script",
]
