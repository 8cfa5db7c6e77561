"""The acts that a fighter could make now."""

from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from slugfest_domain.engine.judging import judge, untimely
from slugfest_domain.engine.moves import Act, Move, Slot
from slugfest_domain.engine.scene import Scene
from slugfest_domain.engine.thing import Thing
from slugfest_domain.state import Value


def candidates(scene: Scene, move: Move, base: Act) -> Iterator[Act]:
    """Every way to fill the move's open slots and arguments, legal or not. Hidden things are never offered."""
    slots = [slot for slot in move.slots if not getattr(base, slot.field)]
    for fillings in product(*(_fillings(scene, slot, base.actor) for slot in slots)):
        act = replace(base, **{slot.field: filling for slot, filling in zip(slots, fillings, strict=True)})
        for args in _variants(scene, move, act):
            yield replace(act, args=dict(args)) if args else act


def legal_acts(scene: Scene, move: Move, actor: Thing) -> Iterator[Act]:
    base = Act(move.verb, actor)
    # An open question may let some acts of a move through and not others.
    if (scene.question is not None and move.answers is None) or untimely(scene, move, base) is None:
        yield from (act for act in candidates(scene, move, base) if judge(scene, move, act) is None)


def is_possible(scene: Scene, move: Move, actor: Thing) -> bool:
    return next(legal_acts(scene, move, actor), None) is not None


def worth(scene: Scene, move: Move, act: Act) -> float:
    """How much a sensible fighter wants a legal act. He never attacks a friend or the fallen."""
    foe = act.aimed_at
    if move.attack and foe is not None and foe.is_fighter and (foe.is_down or not act.actor.opposes(foe)):
        return 0
    if move.worth is not None:
        return move.worth(scene, act)
    return 1 if move.attack and foe is not None and foe.is_fighter else 0


def _fillings(scene: Scene, slot: Slot, actor: Thing) -> list[Thing | str | None]:
    if slot.words:
        return list(slot.words)
    things = actor.holding if slot.in_hand else scene.things
    fitting: list[Thing | str | None] = [
        thing
        for thing in things
        if thing.entity.category in slot.among and not scene.veil(thing) and (slot.may_be_self or thing is not actor)
    ]
    return fitting if slot.required and fitting else [None, *fitting]


def _variants(scene: Scene, move: Move, act: Act) -> Iterator[Mapping[str, Value]]:
    complete = all(getattr(act, slot.field) for slot in move.slots if slot.required)
    if move.variants is not None and complete:
        yield from move.variants(scene, act)
        return
    required = [key for key in move.args if key.required]
    for values in product(*(key.form.choices for key in required)):
        yield {key.name: value for key, value in zip(required, values, strict=True)}
