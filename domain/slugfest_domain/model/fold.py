"""From events to state. No rule runs here and no die is rolled, so a change of rules never changes an old fight."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from slugfest_domain.model import events as ev
from slugfest_domain.model.events import Event
from slugfest_domain.model.sight import with_sighting
from slugfest_domain.model.state import Condition, Encounter, Id, SetRoll, UndoRecord
from slugfest_domain.model.terrain import with_change

_E = TypeVar("_E", bound=ev.Outcome)
_V = TypeVar("_V")
_Fold = Callable[[Encounter, _E], Encounter]


def apply(state: Encounter, event: Event) -> Encounter:
    """The state after one event. An event that the fold does not know is a KeyError, never passed over."""
    fold = FOLDS[type(event)]
    return fold(state, event) if fold else state


def advance(state: Encounter, events: Iterable[Event]) -> Encounter:
    """The state after one whole entry."""
    for event in events:
        if fold := FOLDS[type(event)]:
            state = fold(state, event)
    return replace(state, seq=state.seq + 1)


def _edit(state: Encounter, who: Id, /, **changes: object) -> Encounter:
    things = state.things.copy()
    things[who] = replace(things[who], **changes)
    return replace(state, things=things)


def _put(mapping: Mapping[str, _V], key: str, value: _V | None) -> dict[str, _V]:
    if value is None:
        rest = dict(mapping)
        rest.pop(key, None)
        return rest
    return {**mapping, key: value}


def _without(ids: tuple[Id, ...], gone: Id) -> tuple[Id, ...]:
    return tuple(id for id in ids if id != gone)


def _unhand(state: Encounter, item: Id) -> Encounter:
    holder = state.things.get(state.things[item].holder or "")
    if holder is None:
        return state
    return _edit(state, holder.id, holding=_without(holder.holding, item), abilities=_without(holder.abilities, item))


def _rolled(state: Encounter, event: ev.Rolled) -> Encounter:
    """The undo record keeps a declared move's dice, so that `amend` can run it again with the same ones."""
    record = state.trail
    if event.reused or record.declaration is None or record.seqs[-1] != state.seq + 1:
        return state
    values = event.faces or (event.natural,)
    kept = SetRoll(event.name, values, event.who, event.side, dice=event.dice, typed=event.typed)
    return replace(state, trail=replace(record, rolls=(*record.rolls, kept)))


def _created(state: Encounter, event: ev.Created) -> Encounter:
    return replace(
        state, ruleset=event.ruleset, title=event.title, unit=event.unit, options=event.options, down=event.down
    )


def _noted(state: Encounter, event: ev.Noted) -> Encounter:
    if event.who is not None:
        return _edit(state, event.who, notes=_put(state.things[event.who].notes, event.key, event.value))
    if event.shown:
        return replace(state, clock=_put(state.clock, event.key, event.value))
    return replace(state, notes=_put(state.notes, event.key, event.value))


def _added(state: Encounter, event: ev.Added) -> Encounter:
    entity = event.entity
    state = replace(state, things={**state.things, entity.id: entity})
    if entity.category == "ability" and entity.holder is not None:
        return _edit(state, entity.holder, abilities=(*state.things[entity.holder].abilities, entity.id))
    return state


def _removed(state: Encounter, event: ev.Removed) -> Encounter:
    state = _unhand(state, event.who)
    return replace(
        state,
        things=_put(state.things, event.who, None),
        order=_without(state.order, event.who),
        acted=_without(state.acted, event.who),
        turn=None if state.turn == event.who else state.turn,
    )


def _configured(state: Encounter, event: ev.Configured) -> Encounter:
    settings = {name: getattr(event, name) for name in ("name", "side", "defend", "hidden", "open", "auto", "away")}
    return _edit(state, event.who, **{name: value for name, value in settings.items() if value is not None})


def _pool_changed(state: Encounter, event: ev.PoolChanged) -> Encounter:
    return _edit(state, event.who, pools={**state.things[event.who].pools, event.name: event.pool})


def _with_condition(state: Encounter, who: Id, name: str, condition: Condition | None) -> Encounter:
    return _edit(state, who, conditions=_put(state.things[who].conditions, name, condition))


def _moved(state: Encounter, event: ev.Moved) -> Encounter:
    return state if event.to is None else _edit(state, event.who, position=event.to, elevation=event.elevation)


def _item_taken(state: Encounter, event: ev.ItemTaken) -> Encounter:
    state = _edit(_unhand(state, event.item), event.item, holder=event.who, position=None, elevation=0)
    return _edit(state, event.who, holding=(*state.things[event.who].holding, event.item))


def _item_dropped(state: Encounter, event: ev.ItemDropped) -> Encounter:
    return _edit(_unhand(state, event.item), event.item, holder=None, position=event.at, elevation=event.elevation)


def _having_acted(state: Encounter, who: Id) -> tuple[Id, ...]:
    return state.acted if who in state.acted else (*state.acted, who)


def _initiative_lost(state: Encounter, event: ev.InitiativeLost) -> Encounter:
    return replace(
        state,
        order=(*_without(state.order, event.who), event.who),
        acted=_having_acted(state, event.who),
        turn=None if state.turn == event.who else state.turn,
    )


def _actions_set(state: Encounter, event: ev.ActionsSet) -> Encounter:
    return _edit(state, event.who, actions_left=event.left, actions_owed=event.owed)


def _actions_taken(state: Encounter, event: ev.ActionsSpent | ev.ActionsLost) -> Encounter:
    fighter = state.things[event.who]
    left = fighter.actions_left - (event.count - event.borrowed)
    return _edit(state, event.who, actions_left=left, actions_owed=fighter.actions_owed + event.borrowed)


def _exchange_opened(state: Encounter, event: ev.ExchangeOpened) -> Encounter:
    seqs = (state.seq + 1,)
    record = UndoRecord(seqs, event.exchange, event.replaced, before=event.before, declaration=event.declaration)
    return replace(state, trail=replace(record, outer=_outermost(state.trail)) if event.nested else record)


def _outermost(record: UndoRecord) -> UndoRecord:
    return replace(record.outer, seqs=record.outer.seqs + record.seqs) if record.outer else record


def _exchange_continued(state: Encounter, event: ev.ExchangeContinued) -> Encounter:
    record = _outermost(state.trail) if event.outer else state.trail
    return replace(state, trail=replace(record, seqs=(*record.seqs, state.seq + 1), redo=None))


def _proposal_closed(state: Encounter, event: ev.ProposalClosed) -> Encounter:
    waiting = tuple(each for each in state.proposals if each.number != event.proposal.number)
    return replace(state, proposals=waiting, accepted=event.proposal if event.outcome == "accepted" else state.accepted)


def _restored(state: Encounter, event: ev.Restored) -> Encounter:
    things = {**state.things, **event.state.things}
    if event.roster is not None:
        things = {id: things[id] for id in event.roster}
    return replace(event.state, things=things, seq=state.seq, moment=state.moment, terrain=state.terrain)


def _set_options(state: Encounter, event: ev.OptionsSet) -> Encounter:
    kept = {name: value for name, value in state.options.items() if name not in event.cleared}
    return replace(state, options=kept | event.options)


def _on(kind: type[_E], fold: _Fold[_E] | None) -> tuple[type, _Fold[Any] | None]:
    """A row of the table, in which the type checker matches the fold with its event. With None it changes nothing."""
    return kind, fold


_STORY = (ev.Declared, ev.Reckoned, ev.Attacked, ev.Ambushed, ev.Damaged, ev.Told, ev.Ruled, ev.Said, ev.Improvised)
FOLDS = dict(
    [
        *(_on(kind, None) for kind in _STORY),
        _on(ev.Rolled, _rolled),
        _on(ev.Created, _created),
        _on(ev.OptionsSet, _set_options),
        _on(ev.StatusChanged, lambda state, event: replace(state, status=event.status, turn=None, winner=event.winner)),
        _on(ev.SidesSet, lambda state, event: replace(state, sides=event.sides)),
        _on(ev.Proposed, lambda state, event: replace(state, proposals=(*state.proposals, event.proposal))),
        _on(ev.ProposalClosed, _proposal_closed),
        _on(ev.TitleSet, lambda state, event: replace(state, title=event.title)),
        _on(ev.PauseSet, lambda state, event: replace(state, paused=event.paused)),
        _on(ev.Continued, lambda state, event: replace(state, next=event.next)),
        _on(ev.Noted, _noted),
        _on(ev.Added, _added),
        _on(ev.Removed, _removed),
        _on(ev.SheetChanged, lambda state, event: _edit(state, event.who, sheet=event.sheet, derived=event.derived)),
        _on(ev.Configured, _configured),
        _on(ev.PoolChanged, _pool_changed),
        _on(ev.ConditionSet, lambda state, event: _with_condition(state, event.who, event.name, event.condition)),
        _on(ev.ConditionCleared, lambda state, event: _with_condition(state, event.who, event.name, None)),
        _on(ev.Moved, _moved),
        _on(ev.Collided, None),
        _on(ev.TerrainChanged, with_change),
        _on(ev.Sighted, with_sighting),
        _on(ev.ItemTaken, _item_taken),
        _on(ev.ItemDropped, _item_dropped),
        _on(ev.RoundStarted, lambda state, event: replace(state, round=event.round, acted=(), turn=None)),
        _on(ev.OrderSet, lambda state, event: replace(state, order=event.order)),
        _on(ev.PassStarted, lambda state, event: replace(state, acted=event.acted)),
        _on(ev.TurnStarted, lambda state, event: replace(state, turn=event.who)),
        _on(ev.TurnEnded, lambda state, event: replace(state, turn=None, acted=_having_acted(state, event.who))),
        _on(ev.InitiativeLost, _initiative_lost),
        _on(ev.ActionsSet, _actions_set),
        _on(ev.ActionsSpent, _actions_taken),
        _on(ev.ActionsLost, _actions_taken),
        _on(ev.Prompted, lambda state, event: replace(state, prompt=event.prompt)),
        _on(ev.PromptClosed, lambda state, event: replace(state, prompt=None)),
        _on(ev.AgendaSet, lambda state, event: replace(state, agenda=event.agenda)),
        _on(ev.ExchangeOpened, _exchange_opened),
        _on(ev.ExchangeContinued, _exchange_continued),
        _on(ev.RollsSpared, lambda state, event: replace(state, trail=replace(state.trail, spare=event.rolls))),
        _on(ev.MomentPassed, lambda state, event: replace(state, moment=f"m{state.seq + 1}")),
        _on(ev.Restored, _restored),
    ]
)
