"""Whether an act may be made now. Validation and the list of legal moves both ask here, so they cannot disagree."""

from collections.abc import Iterator

from slugfest_domain.engine.moves import approach
from slugfest_domain.engine.moves.doors import terrain_objections
from slugfest_domain.engine.moves.gear import shortage
from slugfest_domain.engine.moves.move import Act, Move, Slot, Timing
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.space.checks import out_of_a_runners_reach, out_of_sight
from slugfest_domain.model.refusals import Refusal, foremost

_OVERRULED = frozenset({"not_your_turn", "not_enough_actions", "too_heavy", "out_of_range"})


def judge(scene: Scene, move: Move, act: Act, *, forced: bool = False) -> Refusal | None:
    """The refusal to give, if any. `forced` is the GM's override of turn, cost, weight and range."""
    if reason := why_not_now(scene, move, act, forced):
        return Refusal("not_your_turn", reason)
    refusals = list(objections(scene, move, act))
    return foremost(each for each in refusals if not (forced and each.code in _OVERRULED)) if refusals else None


def is_legal(scene: Scene, move: Move, act: Act) -> bool:
    """Whether `judge` would let it through. It stops at the first objection, since it need not rank them."""
    return not why_not_now(scene, move, act) and first_objection(scene, move, act) is None


def first_objection(scene: Scene, move: Move, act: Act) -> Refusal | None:
    return next(objections(scene, move, act), None)


def not_running(scene: Scene) -> str:
    if scene.state.status == "running":
        return ""
    if scene.state.status == "ended":
        return "The fight has ended."
    return "The fight has not started. The GM begins it with `start`."


def why_not_now(scene: Scene, move: Move, act: Act, forced: bool = False) -> str:
    actor, prompt = act.actor, scene.prompt
    if move.answers is not None:
        if prompt is None or not isinstance(prompt, move.answers):
            return not_running(scene) or f"`{move.verb}` answers a prompt, and no such prompt is open."
        return "" if prompt.who is actor else f"The prompt is for {prompt.who}, not {actor}."
    if scene.state.status != "running" or forced:
        return not_running(scene)
    if not (move.while_down or scene.ruleset.can_act(actor)):
        return f"{actor} cannot act: {', '.join(actor.entity.conditions) or 'out of the fight'}."
    if move.timing is Timing.ANY_TIME:
        return ""
    if prompt is not None:
        allowed = actor.is_ready and prompt.allows(scene, act)
        return "" if allowed else f"{prompt.who} must answer first: {prompt.wording(scene)}"
    turn = scene.find(scene.state.turn)
    return "" if turn is actor else f"The turn belongs to {turn or 'nobody just now'}, not {actor}."


def fits_its_slots(scene: Scene, move: Move, act: Act) -> bool:
    return not any(_misfit(scene, move, slot, act) for slot in move.slots)


def objections(scene: Scene, move: Move, act: Act) -> Iterator[Refusal]:
    return _objections_with_step(scene, move, act) if act.step else _objections_here(scene, move, act)


def _objections_with_step(scene: Scene, move: Move, act: Act) -> Iterator[Refusal]:
    spot = approach.destination(scene, move, act) if fits_its_slots(scene, move, act) else None
    if spot is None:
        yield from _objections_here(scene, move, approach.without_step(act))
        return
    yield from approach.objections(scene, move, act, spot)
    with approach.as_if_stepped(scene, act, spot):
        from_there = list(_objections_here(scene, move, act))
    yield from from_there


def _objections_here(scene: Scene, move: Move, act: Act) -> Iterator[Refusal]:
    fits = True
    for slot in move.slots:
        if why := _misfit(scene, move, slot, act):
            fits = False
            yield Refusal("against_rules", why)
    if scene.state.sight and scene.sender.role != "gm":
        yield from out_of_sight(scene, act)
    # A cost or a check may count on its slots being properly filled.
    cost = move.price(scene, act) if fits or isinstance(move.cost, int) else 0
    if not move.outside_rules:
        yield from scene.ruleset.objections(scene, move, act, cost)
    if gear := move.gear(act):
        yield from shortage(scene, act.actor, gear)
    if act.ability is not None and not _has_at_hand(scene, act.actor, act.ability):
        yield Refusal("against_rules", f"{act.actor} is not holding {act.ability}.")
    if fits:
        for check in move.checks:
            yield from check(scene, act)
        if move.verb in scene.ruleset.physics.charges:
            yield from out_of_a_runners_reach(scene, act)
        if scene.state.terrain is not None:
            yield from terrain_objections(scene, move, act)


def _misfit(scene: Scene, move: Move, slot: Slot, act: Act) -> str:
    if slot.field == "word":
        return ""
    thing: Thing | None = getattr(act, slot.field)
    if thing is None:
        lacking = f"nothing in hand for `{move.verb}`" if slot.in_hand else "no opponent left standing"
        return f"{act.actor} has {lacking}." if slot.required else ""
    if thing is act.actor and not slot.may_be_self:
        return f"{act.actor} cannot be the {slot.label} of their own {move.verb}."
    if thing is not act.ability and (category := thing.entity.category) not in slot.among:
        if category == "ability":
            return f"{thing} is an ability, which only `use` takes."
        return f"The {slot.label} of `{move.verb}` is a {' or '.join(slot.among)}, and {thing} is not."
    if slot.in_hand and not (_has_at_hand(scene, act.actor, thing) or thing in act.actor.abilities):
        return f"{act.actor} is not holding {thing}. It must be picked up or given first."
    if slot.field == "aimed_at" and thing is act.using:
        return f"{thing} cannot be used on itself."
    return ""


def _has_at_hand(scene: Scene, fighter: Thing, thing: Thing) -> bool:
    return fighter.holds(thing) or thing in scene.ruleset.at_hand(scene, fighter)
