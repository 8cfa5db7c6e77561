"""One entry as an audience may see it: its events, its story and the patch to the view."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from slugfest_domain import Audience, Encounter, Event
from slugfest_domain import events as ev
from slugfest_domain.state import Entity, Id
from slugfest_events.narration import Narrator
from slugfest_events.outbound import outbound
from slugfest_events.views import SECTIONS, Json, heading, thing_view


class Report(Struct):
    events: list[Json]
    lines: list[str]
    patch: Json


def report(before: Encounter, after: Encounter, events: Sequence[Event], audience: Audience) -> Report:
    visible = [event for event in events if not event.secret or audience.may_see(event.secret)]
    narrator = Narrator(before, after, audience)
    shown = [seen for event in visible if (seen := outbound(event, narrator)) is not None]
    return Report(shown, narrator.lines(visible), _patch(before, after, events, audience))


def merge_patch(old: Json, new: Json) -> Json:
    """The JSON Merge Patch that turns one into the other."""
    patch: Json = {} if old.keys() <= new.keys() else dict.fromkeys(old.keys() - new.keys())
    for key, value in new.items():
        was = old.get(key)
        if was is not value and was != value:
            patch[key] = merge_patch(was, value) if isinstance(was, dict) and isinstance(value, dict) else value
    return patch


def _patch(before: Encounter, after: Encounter, events: Sequence[Event], audience: Audience) -> Json:
    patch = merge_patch(heading(before, audience), heading(after, audience))
    for id in _touched(before, after, events):
        old, new = before.things.get(id), after.things.get(id)
        was, now = old and thing_view(before, old, audience), new and thing_view(after, new, audience)
        change: Any = merge_patch(was, now) if was and now else now
        if change or (was and not now):
            entity: Entity = new or before.things[id]
            patch.setdefault(SECTIONS[entity.category], {})[id] = change
    return patch


def _touched(before: Encounter, after: Encounter, events: Sequence[Event]) -> Iterable[Id]:
    """The things whose view may have changed, in an order that every node agrees on."""
    touched: dict[Id, None] = {}
    for event in events:
        kind = type(event)
        if kind in _TOUCH_ONE:
            touched[event.who] = None  # type: ignore[union-attr, index]
        elif isinstance(event, ev.Added):
            touched[event.entity.id] = None
        elif isinstance(event, ev.ItemTaken | ev.ItemDropped):
            for state in (before, after):
                touched.update(dict.fromkeys(_with_load_and_bearer(state, event.item)))
        elif kind in _TOUCH_ALL:
            return {**before.things, **after.things}
    return touched


def _with_load_and_bearer(state: Encounter, id: Id) -> list[Id]:
    entity = state.things.get(id)
    ids = [id, entity.holder] if entity and entity.holder else [id]
    load = list(entity.holding) if entity else []
    for held in load:
        load += state.things[held].holding
    return ids + load


_TOUCH_ONE = frozenset(
    {
        ev.SheetChanged,
        ev.PoolChanged,
        ev.ConditionSet,
        ev.ConditionCleared,
        ev.Moved,
        ev.ActionsSet,
        ev.ActionsSpent,
        ev.ActionsLost,
    }
)
_TOUCH_ALL = frozenset({ev.Configured, ev.Removed, ev.Restored})
"""These are rare, and can change what is seen of things that they do not name."""
