"""`KEY+=N` and `KEY-=N` in `set`, and the `KEY=+N` that is so easily typed for them."""

import re
from collections.abc import Mapping
from typing import Any

from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import Key, KeySet, Sheet, pool_named
from slugfest_domain.language import forms
from slugfest_domain.language.phrase import keyed, split_sign
from slugfest_domain.language.typed_commands import written
from slugfest_domain.model.numbers import Exact, stored
from slugfest_domain.model.refusals import Refusal

_AMOUNT = forms.number(None)
_SAYS_BONUS = re.compile(r"^\w*bonus|bonus (to|for|of)|added|modifier", re.IGNORECASE)


def as_values(scene: Scene, thing: Thing, keys: KeySet, texts: Mapping[str, str]) -> dict[str, str]:
    """The command's keys and values, with each change by an amount worked out to the value that it comes to."""
    pairs = []
    for typed, text in texts.items():
        name, sign = split_sign(typed)
        key = keys.known(name)
        if sign:
            amount = _AMOUNT.parse(f"{name}{sign}=", text, scene.limits)
            text = written(stored(_present(scene, thing, key) + (amount if sign == "+" else -amount)))
        elif text.startswith("+") and _is_number(scene, thing, key) and not _is_bonus(scene, key):
            bare = text[1:61]
            raise Refusal("bad_command", f"To add to it, type {name}+={bare}. To replace it, type {name}={bare}.")
        pairs.append((name, text))
    return keyed(pairs)


def _present(scene: Scene, thing: Thing, key: Key[Any]) -> Exact:
    """From the stored sheet, so that what a condition adds for a time does not become permanent."""
    entity = thing.entity
    if not _is_number(scene, thing, key):
        raise Refusal("bad_command", f"{key.name} is not a number, so give its new value: {key.form.hint}.")
    if key.name in ("actions_left", "actions_owed"):
        return int(getattr(entity, key.name))
    if key.kept_as == "pool" or key.name.startswith("max."):
        pool = entity.pools.get(pool_named(key.name))
        return 0 if pool is None else pool.value if key.kept_as == "pool" else pool.maximum
    return _stored(scene, thing, key) or 0


def _stored(scene: Scene, thing: Thing, key: Key[Any]) -> Any:
    value = Sheet(thing.entity.sheet, thing.entity.notes, scene.state.options).get(key)
    return _stored(scene, thing, key.fallback) if value is None and key.fallback else value


def _is_number(scene: Scene, thing: Thing, key: Key[Any]) -> bool:
    """A game may have its own way to write one, as with a rank or a pair of armor classes."""
    return key.form.kind in ("whole", "number") or type(_stored(scene, thing, key)) is int


def _is_bonus(scene: Scene, key: Key[Any]) -> bool:
    """A figure that books write with its sign. It counts from 0 both ways, unless the game's labels name it."""
    if key.kept_as != "value" or key.name.startswith("max."):
        return False
    if any(label.bonus and label.key == key.name for label in scene.ruleset.labels.labels):
        return True
    try:
        key.form.read("-1", scene.limits)
    except ValueError:
        return False
    return key.default == 0 or bool(_SAYS_BONUS.search(f"{key.name} {key.about}"))
