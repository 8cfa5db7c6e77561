"""The reasons that many moves share for a refusal."""

from collections.abc import Iterator

from slugfest_domain.kit import Act, Exact, Refusal, Scene, Thing, figure, out_of_range
from slugfest_domain.rulesets.rifts import grips, parts
from slugfest_domain.rulesets.rifts.machines import MACHINES
from slugfest_domain.rulesets.rifts.props import ANCHORED, is_weapon, ruin, weight
from slugfest_domain.rulesets.rifts.sheet import CARRY, LIFT, reach
from slugfest_domain.rulesets.rifts.strength import NORMAL, might


def within_reach(scene: Scene, act: Act) -> Iterator[Refusal]:
    return out_of_range(scene, act, act.target, act.own_range or reach(act.actor))


def item_within_reach(scene: Scene, act: Act) -> Iterator[Refusal]:
    return out_of_range(scene, act, act.item, reach(act.actor))


def item_works(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.using and act.using.is_prop and (state := ruin(act.using)):
        yield Refusal("against_rules", f"{act.using} is {state}.")


def item_comes_off(scene: Scene, act: Act) -> Iterator[Refusal]:
    if parts.is_mounted(scene, act.item) and (host := act.item.holder or MACHINES.mount_of(scene, act.item)):
        yield Refusal("against_rules", f"{act.item} is built into {host}, and stays there.")


def fit_to_throw(scene: Scene, act: Act) -> Iterator[Refusal]:
    """A wreck still has its weight, but a ruined weapon cannot be used."""
    yield from item_comes_off(scene, act)
    if is_weapon(act.item):
        yield from item_works(scene, act)


def arms_free(scene: Scene, act: Act) -> Iterator[Refusal]:
    if grips.is_unhindered(act.actor):
        return
    if victim := grips.hugged(scene, act.actor):
        others = "They can kick, headbutt, move or leap, or `release`."
        yield Refusal("against_rules", f"{act.actor}'s arms are locked round {victim}. {others}")
    yield from not_entangled(scene, act)


def not_entangled(scene: Scene, act: Act) -> Iterator[Refusal]:
    if holder := grips.entangler(scene, act.actor):
        yield Refusal("against_rules", f"{holder} has {act.actor}'s arm trapped. {act.actor} can kick, or `untangle`.")


def above_normal_strength(scene: Scene, act: Act) -> Iterator[Refusal]:
    if might(act.actor) is NORMAL:
        yield Refusal("against_rules", f"A {act.verb} needs extraordinary strength or more, and {act.actor} lacks it.")


def nobody_else_has(scene: Scene, act: Act, thing: Thing) -> Iterator[Refusal]:
    holder = thing.holder or grips.captor(scene, thing)
    if holder is not None and holder is not act.actor:
        yield Refusal("against_rules", f"{holder} is holding {thing}.")
    if thing.has("pinned"):
        yield Refusal("against_rules", f"{thing} is pinned until the round ends.")


def is_loose(scene: Scene, act: Act, thing: Thing) -> Iterator[Refusal]:
    yield from nobody_else_has(scene, act, thing)
    if machine := MACHINES.mount_of(scene, thing):
        yield Refusal("against_rules", f"{thing} is built into {machine}, and stays there.")
    if MACHINES.is_berth(thing) and MACHINES.occupants_of(scene, thing):
        yield Refusal("against_rules", f"Somebody is in {thing}. A `grab` or a `toss` of its pilot lifts them both.")
    if thing[ANCHORED] and thing.holder is None:
        yield Refusal("against_rules", f"{thing} is anchored. `tear down` or `power tear` gets it loose.")


def over_weight(scene: Scene, act: Act, thing: Thing, limit: Exact, feat: str, hint: str = "") -> Iterator[Refusal]:
    if weight(thing) > limit and not (act.actor.holds(thing) and parts.is_mounted(scene, thing)):
        weighs = f"weighs {figure(weight(thing))} lb and" if scene.knows(thing) else "is too heavy:"
        yield Refusal("too_heavy", f"{thing} {weighs} {act.actor} can {feat} {figure(limit)}. {hint}".strip())


def within_carry(scene: Scene, act: Act, thing: Thing) -> Iterator[Refusal]:
    can_heave = scene.knows(thing) and might(act.actor) is not NORMAL and weight(thing) <= act.actor[LIFT]
    hint = f"A {'toss' if thing.is_fighter else 'power throw'} can lift it." if can_heave else ""
    return over_weight(scene, act, thing, act.actor[CARRY], "carry", hint)


def within_lift(scene: Scene, act: Act, thing: Thing) -> Iterator[Refusal]:
    return over_weight(scene, act, thing, act.actor[LIFT], "lift")
