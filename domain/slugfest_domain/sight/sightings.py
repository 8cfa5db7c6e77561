"""Works out what has come into the watching side's sight and what has left it, as one event."""

from collections.abc import Collection

from slugfest_domain.directives.next_encounter import with_belongings
from slugfest_domain.engine.space.lookout import Lookout, bearer_of, watching_side
from slugfest_domain.engine.turns.outcome import sides_of
from slugfest_domain.model.events import Sighted
from slugfest_domain.model.state import Encounter, Entity, Id, Point, Side, Sight
from slugfest_domain.model.terrain import GAPS, is_in_place, section_of

_CELL = 5
"""Feet. Each square of this size keeps one viewpoint, or two if a wall runs through it."""


def sighting(state: Encounter, lookout: Lookout, new: Collection[Id] = (), mover: Id | None = None) -> Sighted | None:
    """None if there is nothing new. Nobody has been shown the `new` things yet.

    With a `mover`, nothing else has changed since the last look, so only the lines that end at it are traced again.
    """
    if not watching_side(state):
        unseen = tuple(id for id, entity in state.things.items() if entity.unseen)
        return Sighted(seen=unseen, ends=True) if state.sight else None
    sight, in_sight = state.sight or Sight(), _in_sight(state, lookout, mover)
    seen, lost, unknown, opened = (list[Id]() for _ in range(4))
    for id, entity in state.things.items():
        if id in in_sight:
            if entity.unseen:
                seen.append(id)
            if entity.conditions and not GAPS.isdisjoint(entity.conditions) and section_of(state, id):
                opened.append(id)
        elif not entity.unseen:
            (lost if id not in new and _keeps_a_card(state, entity) else unknown).append(id)
        elif entity.category == "prop" and _is_missed(state, lookout, entity):
            lost.append(id)
            opened.append(id)
    event = Sighted(
        tuple(seen),
        tuple(lost),
        tuple(unknown),
        None if (eyes := tuple(lookout.eyes)) == sight.eyes else eyes,
        _viewpoints(state, sight, lookout, mover),
        tuple(id for id in opened if id not in sight.opened),
    )
    return None if state.sight and event == _NOTHING else event


_NOTHING = Sighted()


def known_sides(state: Encounter) -> tuple[Side, ...]:
    """The record of sides as the players would keep it: a foe who fell out of sight is still standing."""
    if state.sight is None or not state.sides:
        return ()
    known = (it if it.hidden or not it.unseen else it.last_seen or _as_hidden(it) for it in state.things.values())
    return sides_of(state.sight.sides, known, frozenset(state.down))


def _as_hidden(entity: Entity) -> Entity:
    return Entity(entity.id, entity.name, entity.category, conditions=entity.conditions, side=entity.side, hidden=True)


def _in_sight(state: Encounter, lookout: Lookout, mover: Id | None) -> set[Id]:
    """A side always knows where its own fighters are. What is held is seen with its holder."""
    things, found, unplaced = state.things, set(lookout.members), False
    moved = [at for id, at in lookout.eyes.items() if id == mover or (things[id].holder and _bears(state, mover, id))]
    for id, entity in things.items():
        if entity.holder or entity.hidden or id in found:
            continue
        is_still = mover is not None and id != mover
        if entity.position is None:
            unplaced, is_seen = True, lookout.sees(id, None)
        elif is_still and not moved:
            is_seen = not entity.unseen
        elif entity.category == "prop" and is_in_place(state, entity) and (section := section_of(state, id)):
            is_seen = lookout.sees_section(id, *section[1:], moved if is_still and entity.unseen else None)
        else:
            at = (*entity.position, entity.elevation)
            is_seen = lookout.sees(id, at, moved if is_still and entity.unseen else None)
        if is_seen:
            found.add(id)
    carriers = [id for id in found if things[id].holding or things[id].abilities]
    for id in carriers:
        held = [each for each in (*things[id].holding, *things[id].abilities) if not things[each].hidden]
        carriers += [each for each in held if each not in found]
        found.update(held)
    if unplaced:  # A suit, or a gun that is built into one, has no position of its own.
        built_in = (things[id] for id in with_belongings(state, list(found)))
        found.update(it.id for it in built_in if it.position is None and not (it.hidden or it.holder))
    return found


def _bears(state: Encounter, bearer: Id | None, id: Id) -> bool:
    return bearer_of(state, state.things[id]).id == bearer


def _keeps_a_card(state: Encounter, entity: Entity) -> bool:
    """When sight is first turned on, nobody has been seen yet, and the doors are known as they stand."""
    if entity.hidden:
        return False
    if section_of(state, entity.id):
        return True
    is_loose = entity.holder is None and entity.position is not None
    return state.sight is not None and (entity.category == "fighter" or is_loose)


def _is_missed(state: Encounter, lookout: Lookout, prop: Entity) -> bool:
    """Whether the hole that a section left is now seen for the first time, though the section is somewhere else."""
    if GAPS.isdisjoint(prop.conditions) or (prop.last_seen and not GAPS.isdisjoint(prop.last_seen.conditions)):
        return False
    section = section_of(state, prop.id)
    return bool(
        section and not (prop.hidden or is_in_place(state, prop)) and lookout.sees_section(prop.id, *section[1:])
    )


def _viewpoints(state: Encounter, sight: Sight, lookout: Lookout, mover: Id | None) -> dict[str, Point]:
    """The places of eyes that add to what has been explored."""
    size, found = _CELL / (state.terrain.feet if state.terrain else 1), dict[str, Point]()
    for id, at in lookout.eyes.items():
        if state.terrain and (mover in (None, id) or state.things[id].holder):
            cell = ",".join(str(int(each // size)) for each in at)
            if (earlier := found.get(cell) or sight.explored.get(cell)) is None:
                found[cell] = at
            elif earlier != at and f"{cell}b" not in sight.explored and not lookout.sees(id, at, [earlier]):
                found[f"{cell}b"] = at
    return found
