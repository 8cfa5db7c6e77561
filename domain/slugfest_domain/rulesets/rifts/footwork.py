"""The moves that hit nobody."""

from collections.abc import Iterator
from dataclasses import replace

from slugfest_domain.kit import DROP, WAIT, Act, Move, Refusal, Scene, Timing, edit, figure, picking_up, walking, word
from slugfest_domain.rulesets.rifts.sheet import CARRY, TEMPER, WEIGHT, reach, stride


def _can_carry(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.item[WEIGHT] > act.actor[CARRY]:
        weighs = f"weighs {figure(act.item[WEIGHT])} lb" if scene.knows(act.item) else "is too heavy"
        yield Refusal("too_heavy", f"{act.item} {weighs} and {act.actor} can carry {figure(act.actor[CARRY])}.")


_PICK_UP = picking_up(reach)
PICK_UP = replace(_PICK_UP, checks=(*_PICK_UP.checks, _can_carry))

HIDE = Move(
    "hide",
    "hides",
    "Keeps his head down until he next acts.",
    lambda scene, act: scene.set_condition(act.actor, "hiding"),
    cost=0,
    timing=Timing.ANY_TIME,
)
CHANGE_TEMPER = Move(
    "temper",
    "changes his temper to",
    "Sets how he uses Power Attacks: in a brawl they do half damage.",
    lambda scene, act: edit(scene, act.actor, {TEMPER.name: act.word}),
    cost=0,
    slots=(word("TEMPER", *TEMPER.form.choices),),
    timing=Timing.FREE,
)

MOVES = (walking(stride, reach), PICK_UP, DROP, HIDE, CHANGE_TEMPER, WAIT)
