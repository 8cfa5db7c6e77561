"""The rules: commands in, events out. Nothing here does I/O, reads a clock or shares a source of randomness.

To write a game, import from `slugfest_domain.kit`.
"""

from slugfest_domain.commands.directive import Answer
from slugfest_domain.deciding import Command, Decision, Successor, decide, looks_back, open_encounter
from slugfest_domain.events import Event
from slugfest_domain.fold import advance, apply
from slugfest_domain.language.names import find_fighter
from slugfest_domain.limits import Limits
from slugfest_domain.menu import legal_moves
from slugfest_domain.piloting import autopilot, overdue_answer, standing_sides
from slugfest_domain.refusals import Code, Refusal
from slugfest_domain.registry import installed_rulesets
from slugfest_domain.state import Encounter
from slugfest_domain.table import Table
from slugfest_domain.visibility import Audience

__all__ = [
    "Answer",
    "Audience",
    "Code",
    "Command",
    "Decision",
    "Encounter",
    "Event",
    "Limits",
    "Refusal",
    "Successor",
    "Table",
    "advance",
    "apply",
    "autopilot",
    "decide",
    "find_fighter",
    "installed_rulesets",
    "legal_moves",
    "looks_back",
    "open_encounter",
    "overdue_answer",
    "standing_sides",
]
