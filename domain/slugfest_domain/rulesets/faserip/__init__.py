"""FASERIP: the Universal Table, and the Slam, Stun and Kill checks."""

from slugfest_domain.rulesets.faserip.game import Faserip

RULESET = Faserip()

__all__ = ["RULESET"]
