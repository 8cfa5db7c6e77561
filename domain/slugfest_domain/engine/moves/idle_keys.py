"""Warnings about keys that would have no effect. They are not refused, because saved scenes hold such keys."""

from collections.abc import Iterable, Iterator
from typing import Any

from slugfest_domain.engine.moves.conditions import (
    BONUS,
    EFFECT_KEYS,
    FAIL,
    GRANTS,
    HURT,
    INFLICTS,
    UNDER,
    VS,
    check_of,
)
from slugfest_domain.engine.moves.gear import STRIKE
from slugfest_domain.engine.moves.move import Move
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import DAMAGE, RANGE, SPREAD
from slugfest_domain.engine.sheets.keys import Key, Stated
from slugfest_domain.engine.sheets.power_keys import HITS, IGNORES, ON_SAVE, RESIST, SELF, TYPE

_Idle = tuple[Iterable[Key[Any]], str]


def warn_of_idle_keys(scene: Scene, gear: Thing, move: Move | None) -> None:
    for keys, why in _idle(scene, gear, move):
        warn(scene, gear.powers, keys, f"on {gear} {why}")
    has = gear.powers.get
    if (name := has(INFLICTS)) and check_of(gear) and not (has(FAIL) or has(ON_SAVE)):
        scene.confide(f"Warning: the check on {gear} decides nothing. For one that resists it, use fail={name}.")


def warn(scene: Scene, stated: Stated, keys: Iterable[Key[Any]], why: str) -> None:
    families = {key.name.partition(".")[0] for key in keys}
    if names := [f"{name}=" for name, value in stated.values.items() if value and name.partition(".")[0] in families]:
        scene.confide(f"Warning: {', '.join(names)} {'has' if len(names) == 1 else 'have'} no effect {why}.")


def _idle(scene: Scene, gear: Thing, move: Move | None) -> Iterator[_Idle]:
    """Any prop can be swung or thrown, and can resist damage itself."""
    has = gear.powers.get
    attacks, damages = gear.is_prop or bool(move and move.attack), gear.is_prop or has(DAMAGE) is not None
    if not (has(GRANTS) or has(INFLICTS) or has(FAIL)):
        yield (
            (key for key in EFFECT_KEYS if key is not RESIST or gear.is_ability),
            "without grants=, inflicts= or fail=",
        )
    if not check_of(gear):
        yield (VS, UNDER, BONUS, ON_SAVE), "without check="
    elif not has(DAMAGE):
        yield (ON_SAVE,), "without damage="
    if not damages:
        yield (IGNORES,) if has(HURT) else (IGNORES, TYPE), "without damage="
    elif not scene.ruleset.has_armor:
        yield (IGNORES,), f"in {scene.ruleset.title}, where no armor comes off the damage"
    if has(DAMAGE):
        yield (SELF,), "with damage=, which needs a target"
    elif has(SELF):
        yield (HITS, STRIKE, SPREAD, *([] if move and move is scene.ruleset.walk else [RANGE])), "with self=yes"
        return
    if not attacks:
        yield (HITS, STRIKE), "unless it is like= an attack"
    elif has(HITS):
        yield (STRIKE,), "with hits=always"
