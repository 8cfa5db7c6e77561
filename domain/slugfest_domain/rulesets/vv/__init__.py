"""Villains & Vigilantes, 2nd edition: its weapons, and enough of the turn to use them."""

from slugfest_domain.rulesets.vv.game import VillainsAndVigilantes

RULESET = VillainsAndVigilantes()

__all__ = ["RULESET"]
