"""A night's sleep between two fights."""

import re

from msgspec.structs import replace

from slugfest_domain.engine.ruleset import Ruleset
from slugfest_domain.model.effects import combined
from slugfest_domain.model.state import Effect, Entity

_EQUIPMENT = re.compile(
    r"(?<![a-z])(armou?r|ammo|ammunition|(?:arrow|bolt|bullet|e?clip|grenade|missile|rocket|round|shell|shot)s?|fuel)"
    r"(?![a-z])"
)
"""The GM names pools freely, so only its name can tell a fighter's ammunition from their spell points."""


def after_sleep(ruleset: Ruleset, entity: Entity) -> Entity:
    """Fighters and their abilities get their strength back. Props, which are machines and weapons too, do not."""
    if entity.category == "prop" or not ruleset.dead.isdisjoint(entity.conditions):
        return entity
    of_the_game = {key.name for key in ruleset.keys_of(entity.category).keys}
    own = {name for name in entity.pools if name in of_the_game or f"pool.{name}" in entity.sheet}  # No robot's parts.
    restored = {name for name in own - ruleset.unrested if not _EQUIPMENT.search(name)}
    pools = {name: replace(it, value=it.maximum) if name in restored else it for name, it in entity.pools.items()}
    conditions = {
        name: left
        for name, condition in entity.conditions.items()
        if name not in ruleset.down and (left := combined(filter(_outlasts_sleep, condition.effects)))
    }
    return replace(entity, pools=pools, conditions=conditions, notes={})


def _outlasts_sleep(effect: Effect) -> bool:
    """What the GM put on for good, such as blindness, is for the GM to take off."""
    has_clock = effect.last_round is not None or effect.turns or effect.until_user or effect.upkeep
    return effect.imposed and effect.source in ("", "set") and not has_clock
