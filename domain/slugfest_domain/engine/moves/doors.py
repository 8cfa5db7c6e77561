"""Opening and closing doors, and what else the terrain has to say about any move."""

from collections.abc import Iterator

from slugfest_domain.engine.moves.move import PROPS, Act, Move, target
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.space.aftermath import unmask
from slugfest_domain.engine.space.checks import in_the_way, out_of_range
from slugfest_domain.engine.space.geometry import section_in_place
from slugfest_domain.language import forms
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.terrain import GAPS, OPEN, disguised, section_id, section_of


def unfit(scene: Scene, door: Thing, *, opens: bool) -> Iterator[Refusal]:
    """Why not even the GM can open or close it."""
    section = section_of(scene.state, door.id)
    if section is None or (section[1] if scene.sender.role == "gm" else disguised(section[1])).kind != "door":
        yield Refusal("against_rules", f"{door} is not a door on the map.")
    elif ruin := next((name for name in door.entity.conditions if name in GAPS and name != OPEN), ""):
        yield Refusal("against_rules", f"{door} is {ruin}, and no longer opens or closes.")
    elif door.has(OPEN) == opens:
        yield Refusal("against_rules", f"{door} is {'open' if opens else 'shut'} already.")


def swing(scene: Scene, door: Thing, *, opens: bool) -> None:
    """A gate of several sections swings as one."""
    if section := section_of(scene.state, door.id):
        id, wall, _ = section
        if wall.secret:
            unmask(scene, id)
        for index in range(wall.sections):
            scene.mark(scene.ruleset.section(scene, section_id(id, wall, index)), OPEN, opens)


def _move(verb: str, summary: str, *, opens: bool) -> Move:
    def check(scene: Scene, act: Act) -> Iterator[Refusal]:
        yield from unfit(scene, act.target, opens=opens)
        if act.actor.holder is not None:
            yield Refusal("against_rules", f"{act.actor.holder} has hold of {act.actor}.")
        far = list(out_of_range(scene, act, act.target, scene.ruleset.physics.reach(act.actor)))
        yield from far
        if opens and not far and (section := section_of(scene.state, act.target.id)) and section[1].locked:
            yield Refusal("against_rules", f"{act.target} is locked.")

    return Move(
        verb,
        f"{verb}s",
        f"{summary} With no actor, the GM does it for nothing.",
        lambda scene, act: swing(scene, act.target, opens=opens),
        slots=(target(PROPS, label="DOOR"),),
        checks=(check,),
        suits=lambda scene, fighter: scene.state.terrain is not None,
    )


OPEN_DOOR = _move("open", "Opens a door that is within reach.", opens=True)
CLOSE_DOOR = _move("close", "Shuts a door that is within reach.", opens=False)


def terrain_objections(scene: Scene, move: Move, act: Act) -> Iterator[Refusal]:
    """Even a move that has no limit of range needs a clear line, and nobody picks up a wall."""
    if move.attack or act.ability is not None:
        yield from in_the_way(scene, act, act.aimed_at)
    for key in move.args if move.attack else ():
        if key.form in (forms.POSITION, forms.PLACE):
            yield from in_the_way(scene, act, act.get(key))
    if section_in_place(act.using) and GAPS.isdisjoint(act.item.entity.conditions.keys() - {OPEN}):
        yield Refusal("against_rules", f"{act.using} is built in. It must be broken loose first.")
