"""Swords & Wizardry with RDR's glances, power armor and vehicles."""

from slugfest_domain.rulesets.rdr.game import Rdr

RULESET = Rdr()

__all__ = ["RULESET"]
