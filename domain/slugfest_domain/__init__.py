"""The rules: commands in, events out. Nothing here does I/O, reads a clock or owns a source of randomness."""

from slugfest_domain.events import Event
from slugfest_domain.fold import advance, apply
from slugfest_domain.limits import Limits
from slugfest_domain.refusals import Code, Refusal
from slugfest_domain.state import Encounter
from slugfest_domain.visibility import Audience

__all__ = ["Audience", "Code", "Encounter", "Event", "Limits", "Refusal", "advance", "apply"]
