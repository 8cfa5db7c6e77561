"""The acts that a fighter could make now."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from slugfest_domain.engine.moves.abilities import is_usable, needs_aiming, use_of
from slugfest_domain.engine.moves.approach import NEAR, STEP, is_worth_a_step
from slugfest_domain.engine.moves.areas import would_hurt_friends
from slugfest_domain.engine.moves.gear import USED_FREELY_IN
from slugfest_domain.engine.moves.move import Act, Move, Slot
from slugfest_domain.engine.moves.power_worth import share_that_tells, worth_of_use
from slugfest_domain.engine.moves.upkeep import stopping
from slugfest_domain.engine.moves.validation import first_objection, is_legal, judge, objections, why_not_now
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.keys import Key
from slugfest_domain.language import forms
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Value

_Options = list[tuple[Slot, list[Thing | str | None]]]


def verdicts(scene: Scene, move: Move, base: Act, most: int) -> Iterator[tuple[Act, Refusal | None]]:
    """Each way to fill the move's open slots and arguments, with its refusal.

    Where the slots can be filled in more than `most` ways, only the nearest things are tried.
    """
    if reason := _wholly_untimely(scene, move, base):
        yield base, Refusal("not_your_turn", reason)
    else:
        acts: Iterable[Act] = (base,)
        for slot, fillings in _options(scene, move, base, _shortlist(scene, move, base, most)):
            acts = _filled(acts, slot.field, fillings)
        for act in _with_arguments(scene, move, acts):
            refusal = judge(scene, move, act)
            stepped = _with_a_step(scene, move, act, refusal)
            yield (stepped, None) if stepped else (act, refusal)


def _with_a_step(scene: Scene, move: Move, act: Act, refusal: Refusal | None) -> Act | None:
    """The act with the walk that would make it legal, if there is one."""
    if is_worth_a_step(scene, move, act, refusal) and is_legal(scene, move, stepped := replace(act, step=NEAR)):
        return stepped
    return None


def _shortlist(scene: Scene, move: Move, base: Act, most: int) -> list[Thing] | None:
    actor = base.actor

    def ways(among: list[Thing] | None) -> int:
        return prod(len(fillings) for _, fillings in _options(scene, move, base, among))

    def rank(thing: Thing) -> tuple[bool, bool, float]:
        is_foe = thing.is_fighter and actor.opposes(thing) and not thing.is_down
        return not actor.holds(thing), not is_foe, float(actor.distance_to(thing) or 0)

    if ways(None) <= most:
        return None
    fighters, props = sorted(scene.fighters, key=rank), sorted(scene.props, key=rank)
    each = most
    while each > 1 and ways(fighters[:each] + props[:each]) > most:
        each = each * 2 // 3
    return fighters[:each] + props[:each]


def legal_acts(scene: Scene, move: Move, base: Act, among: Sequence[Thing] | None = None) -> Iterator[Act]:
    """`among` narrows the things, other than those in hand, that may fill a slot."""
    is_opening = _is_opening(scene, move)
    for act in _ways(scene, move, base, among):
        if is_opening and why_not_now(scene, move, act):
            continue
        if (refusal := first_objection(scene, move, act)) is None:
            yield act
        elif stepped := _with_a_step(scene, move, act, refusal):
            yield stepped


def contenders(scene: Scene, move: Move, base: Act, among: Sequence[Thing] | None = None) -> Iterable[Act]:
    """The acts that are safe to rate: what the game proposes, or else those that are legal but for a step at most."""
    acts = _ways(scene, move, base, among)
    proposed = scene.ruleset.tactics.proposals(scene, move, base, acts)
    if proposed is not None:
        return proposed
    test = in_reach if _is_opening(scene, move) else _in_reach_if_timely
    return (act for act in acts if test(scene, move, act) is not None)


def in_reach(scene: Scene, move: Move, act: Act) -> bool | None:
    """True if the act is legal, False if a step might make it so, and None if it is out of the question."""
    return None if why_not_now(scene, move, act) else _in_reach_if_timely(scene, move, act)


def _in_reach_if_timely(scene: Scene, move: Move, act: Act) -> bool | None:
    is_legal_here = True
    for refusal in objections(scene, move, act):
        if act.step or not is_worth_a_step(scene, move, act, refusal):
            return None
        is_legal_here = False
    return is_legal_here


def _ways(scene: Scene, move: Move, base: Act, among: Sequence[Thing] | None) -> Iterator[Act]:
    if _wholly_untimely(scene, move, base):
        return
    acts: Iterable[Act] = (base,)
    for slot in move.slots:
        if not getattr(base, slot.field):
            if (fillings := _fillings(scene, slot, base.actor, among)) != [None]:
                acts = _filled(acts, slot.field, fillings)
            elif slot.required:
                return
    yield from _with_arguments(scene, move, acts)


def _wholly_untimely(scene: Scene, move: Move, base: Act) -> str:
    return "" if _is_opening(scene, move) else why_not_now(scene, move, base)


def _is_opening(scene: Scene, move: Move) -> bool:
    """An opening may let some acts of a move through and not others. At any other time, all are alike."""
    return move.answers is None and (prompt := scene.prompt) is not None and prompt.has_opening


def _options(scene: Scene, move: Move, base: Act, among: Sequence[Thing] | None) -> _Options:
    """What could fill each open slot. Hidden things are never offered."""
    return [(slot, _fillings(scene, slot, base.actor, among)) for slot in move.slots if not getattr(base, slot.field)]


def _filled(acts: Iterable[Act], field: str, fillings: list[Thing | str | None]) -> Iterator[Act]:
    return (replace(act, **{field: filling}) for act in acts for filling in fillings)


def _with_arguments(scene: Scene, move: Move, acts: Iterable[Act]) -> Iterator[Act]:
    is_varied = move.variants is not None or move.required_args
    for filled in acts:
        for args in _variants(scene, move, filled) if is_varied else ({},):
            act = replace(filled, args=dict(args)) if args else filled
            # Typed out, such an act would be aimed at an opponent, or refused for not saying which.
            if not (act.ability and act.aimed_at is None and needs_aiming(move, act) and scene.opponents(act.actor)):
                yield act


def is_possible(scene: Scene, move: Move, actor: Thing) -> bool:
    return next(legal_acts(scene, move, Act(move.verb, actor)), None) is not None


def repertoire(scene: Scene, actor: Thing) -> Iterator[tuple[Move, Act]]:
    """Each move that suits the actor, with the act to start from. Answers count only while they fit the open prompt."""
    prompt = scene.prompt
    for move in scene.ruleset.all_moves:
        fits = move.answers is None or (prompt is not None and prompt.who is actor and isinstance(prompt, move.answers))
        if fits and (move.suits is None or move.suits(scene, actor)):
            yield move, Act(move.verb, actor)
    own = (*actor.abilities, *scene.ruleset.at_hand(scene, actor))
    if stop := stopping(scene, actor, own):
        yield stop, Act(stop.verb, actor)
    for gear in own:
        if is_usable(gear) and not gear.entity.hidden:
            yield use_of(scene, actor, gear)


def worth(scene: Scene, move: Move, act: Act) -> float:
    """How much a sensible fighter wants a legal act. Nobody attacks a friend or the fallen."""
    foe = act.aimed_at
    if move.attack and foe is not None and foe.is_fighter and (foe.is_down or not act.actor.opposes(foe)):
        return 0
    if (gear := move.gear(act)) and gear.recall(USED_FREELY_IN) == scene.state.round:
        return 0  # What costs no action would otherwise be used without end.
    if gear and would_hurt_friends(scene, move, act):
        return 0
    if move.attack and act.is_harmless:
        return worth_of_use(scene, act)
    if move.worth is not None:
        return move.worth(scene, act) * (share_that_tells(act) if gear else 1)
    return 1 if move.attack and foe is not None and foe.is_fighter else 0


def command_for(move: Move, act: Act) -> str:
    """Text that declares exactly this act."""
    words = [f"@{act.actor.id}:", move.verb]
    if act.ability is not None:
        words[1:] = ["use", f"@{act.ability.id}", f"on @{act.aimed_at.id}" if act.aimed_at else ""]
    for slot in move.slots if act.ability is None else ():
        if filling := getattr(act, slot.field):
            words += [slot.after, f"@{filling.id}" if isinstance(filling, Thing) else filling]
    if act.args:
        words += [f'{key.name}="{_typed(key, act.args[key.name])}"' for key in move.args if key.name in act.args]
    return " ".join(filter(None, [*words, act.step and f'{STEP.name}="{act.step}"']))


def _typed(key: Key[Any], value: Value) -> str:
    text = forms.spelled(value)
    return "@" + text.replace(",", ",@") if key.form in (forms.THING, forms.THINGS) else text


def _fillings(scene: Scene, slot: Slot, actor: Thing, among: Sequence[Thing] | None) -> list[Thing | str | None]:
    if slot.words:
        return list(slot.words)
    things = scene.ruleset.at_hand(scene, actor) if slot.in_hand else scene.things if among is None else among
    if slot.in_hand and "ability" in slot.among:
        things = [*things, *actor.abilities]
    fitting: list[Thing | str | None] = []
    for thing in things:
        entity = scene.state.things[thing.id]
        is_secret = (entity.hidden or entity.holder) and scene.secret_for(thing)
        if entity.category in slot.among and not is_secret and (slot.may_be_self or thing is not actor):
            fitting.append(thing)
    return fitting if slot.required and fitting else [None, *fitting]


def _variants(scene: Scene, move: Move, act: Act) -> Sequence[Mapping[str, Value]]:
    offered = []
    if move.variants is not None and all(getattr(act, slot.field) for slot in move.slots if slot.required):
        offered = list(move.variants(scene, act))
    required = move.required_args
    if offered or not required:
        return offered or [{}]
    names = [key.name for key in required]
    return [dict(zip(names, values, strict=True)) for values in product(*(_examples(key, act) for key in required))]


def _examples(key: Key[Any], act: Act) -> Sequence[Value]:
    """Values that show whether a move with this argument can be made at all."""
    if key.form.kind == "position":
        return [key.form.store(act.actor.position or (0, 0))]
    if key.form is forms.FLAG:
        return [True, False]
    return [1] if key.form.kind in ("whole", "number") else key.form.choices
