"""Champions, 1st edition."""

from slugfest_domain.rulesets.champions.game import Champions

RULESET = Champions()

__all__ = ["RULESET"]
