"""Rifts and Heroes Unlimited brawling."""

from slugfest_domain.rulesets.rifts.game import Rifts

RULESET = Rifts()

__all__ = ["RULESET"]
