"""The moves that hit nobody."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from slugfest_domain import kit
from slugfest_domain.kit import Act, Move, Scene, Thing, Timing, Value, figure
from slugfest_domain.rulesets.rifts import checks, grips, harm, tactics
from slugfest_domain.rulesets.rifts.machines import DISABLED, MACHINES, is_stranded
from slugfest_domain.rulesets.rifts.moves.pulls import TEAR_COST
from slugfest_domain.rulesets.rifts.props import ANCHORED, ruin, weight
from slugfest_domain.rulesets.rifts.sheet import CARRY, IN, TEMPER, reach, stride

_MOST_ERRANDS = 3


@kit.per_state
def _errands(scene: Scene, fighter: Thing) -> list[Thing]:
    """The nearest props that could be taken after one move."""
    if fighter.position is None:
        return []
    near = {prop: scene.space.path_length(fighter, prop) for prop in scene.props if prop.holder is None}
    loads = [prop for prop, gap in near.items() if 0 < gap - reach(fighter) < stride(fighter) - 1]
    free = [
        prop for prop in loads if weight(prop) <= fighter[CARRY] and not (prop.has("pinned") or grips.is_held(prop))
    ]
    return sorted(free, key=near.__getitem__)[:_MOST_ERRANDS]


def _destinations(scene: Scene, act: Act) -> Iterator[Mapping[str, Value]]:
    walker = act.actor
    yield from kit.approaches(scene, act, stride(walker), reach(walker))
    for prop in _errands(scene, walker):
        spot = scene.space.up_to(walker, prop, reach(walker)).end
        if spot and _errand_worth(scene, walker, prop):
            yield {kit.TO.name: kit.TO.form.store(spot)}


def _errand_worth(scene: Scene, walker: Thing, prop: Thing) -> float:
    return tactics.worth_fetching(scene, walker, prop, TEAR_COST if prop[ANCHORED] else 1)


def _walk_worth(scene: Scene, act: Act) -> float:
    walker, spot = act.actor, act[kit.TO]
    reached = (prop for prop in _errands(scene, walker) if (prop.distance_to(spot) or 0) <= reach(walker))
    closing = kit.closing_worth(scene, act, reach(walker)) if stride(walker) else 0
    return max([closing, *(_errand_worth(scene, walker, prop) for prop in reached)])


_WALK = kit.walking(stride, reach)
MOVE = replace(
    _WALK,
    checks=(*_WALK.checks, checks.not_entangled),
    resolve=lambda scene, act: scene.space.to(act.actor, act[kit.TO]).walk(),
    variants=_destinations,
    worth=_walk_worth,
)
PICK_UP = replace(
    kit.picking_up(
        reach,
        checks.arms_free,
        lambda scene, act: checks.is_loose(scene, act, act.item),
        lambda scene, act: checks.within_carry(scene, act, act.item),
    ),
    explain=lambda scene, fighter: f"{fighter} carries up to {figure(fighter[CARRY])} lb.",
    worth=lambda scene, act: tactics.worth_taking(scene, act.actor, act.item, 1),
)
PUT_DOWN = replace(
    kit.DROP,
    checks=(checks.item_comes_off,),
    resolve=lambda scene, act: grips.let_fall(scene, act.item, how=""),
    worth=lambda scene, act: tactics.URGENT if act.item.is_prop and ruin(act.item) else 0,
)
HIDE = Move(
    "hide",
    "hides",
    "Keeps down until the fighter next acts.",
    lambda scene, act: scene.set_condition(act.actor, "hiding"),
    cost=0,
    timing=Timing.ANY_TIME,
)
CHANGE_TEMPER = Move(
    "temper",
    "changes temper to",
    "Sets how Power Attacks are used. A brawl halves their damage; deliberate trades 40% of some for better aim.",
    lambda scene, act: kit.edit(scene, act.actor, {TEMPER.name: act.word}),
    cost=0,
    slots=(kit.word("TEMPER", *TEMPER.form.choices),),
    timing=Timing.FREE,
    explain=lambda scene, fighter: f"{fighter}'s temper is {fighter[TEMPER]}.",
)


def _could_enter(scene: Scene, fighter: Thing) -> bool:
    return not fighter.get(IN) and any(map(MACHINES.is_berth, scene.props))


def _worth_entering(scene: Scene, act: Act) -> float:
    """A fighter climbs into a machine that stands empty, if it is tougher than they are."""
    machine = act.target
    is_free = not (machine.has(DISABLED) or MACHINES.occupants_of(scene, machine))
    is_tougher = harm.as_built(machine) > tactics.vigor(scene, act.actor)
    return tactics.URGENT if is_free and is_tougher else 0


ENTER = replace(
    MACHINES.enter_move(reach), summary="Gets into a suit or a robot.", suits=_could_enter, worth=_worth_entering
)
EXIT = replace(
    MACHINES.exit_move(),
    summary="Climbs out of a suit or a robot.",
    suits=lambda scene, fighter: bool(fighter.get(IN)),
    worth=lambda scene, act: tactics.URGENT if is_stranded(scene, act.actor) else 0,
)

MOVES = (MOVE, PICK_UP, PUT_DOWN, ENTER, EXIT, HIDE, CHANGE_TEMPER, kit.WAIT)
