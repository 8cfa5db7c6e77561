"""Who has hold of whom. A grabbed fighter is in the captor's hands; the victim of a power hold stays alongside."""

from fractions import Fraction

from slugfest_domain.kit import Exact, Holds, Key, Note, Route, Scene, Term, Thing
from slugfest_domain.rulesets.rifts.machines import MACHINES
from slugfest_domain.rulesets.rifts.props import is_fixed, weight
from slugfest_domain.rulesets.rifts.sheet import CARRY, ENTANGLE, TEMPER, reach

HELD, ENTANGLED, REELING = "held", "entangled", "reeling"
HOLD_COST = 6
LONGEST_HOLD = 8
_PATIENCE = {"rampage": 2, "brawl": 4, "deliberate": LONGEST_HOLD}

_HUGGING = Note("hugging", "")
_HUGGING_SINCE = Note("hugging_since", 0)
_STRUGGLERS: Note[tuple[str, ...]] = Note("strugglers", ())
_STRUGGLE_ROUND = Note("struggle_round", 0)


class _Grips(Holds):
    def captives(self, scene: Scene, holder: Thing) -> list[Thing]:
        """A power hold may be on a prop, and is the only one that leaves its victim out of the holder's hands."""
        in_hand = (held for held in holder.holding if held.is_fighter)
        return list(dict.fromkeys(filter(None, (hugged(scene, holder), *in_hand))))

    def free(self, scene: Scene, victim: Thing) -> None:
        if (holder := scene.find(victim.recall(self.note))) and holder.recall(_HUGGING) == victim.id:
            scene.note(_HUGGING, "", on=holder)
        scene.note(_STRUGGLERS, (), on=victim)
        super().free(scene, victim)


HOLDS = _Grips(HELD, in_hand=True)
is_held, captor, captives, free = HOLDS.is_held, HOLDS.captor, HOLDS.captives, HOLDS.free
TANGLES = Holds(ENTANGLED, note="entangler")
_GRIP_NOTES = frozenset({HOLDS.note.name, TANGLES.note.name})


def is_unhindered(fighter: Thing) -> bool:
    """Whether the fighter has no condition and no part in any grip. Most have none, and this spares asking of each."""
    entity = fighter.entity
    return not (entity.conditions or entity.holder or _HUGGING.name in entity.notes)


def entangler(scene: Scene, fighter: Thing) -> Thing | None:
    """Whoever has the fighter's arm trapped, for as long as they can keep it so."""
    if not fighter.has(ENTANGLED):
        return None
    holder = TANGLES.captor(scene, fighter)
    keeps = (
        holder and not is_helpless(holder) and scene.space.reaches(holder, fighter, max(reach(holder), reach(fighter)))
    )
    return holder if keeps else None


def is_helpless(fighter: Thing) -> bool:
    return not is_unhindered(fighter) and (fighter.is_down or is_held(fighter) or fighter.has("helpless"))


def hugged(scene: Scene, fighter: Thing) -> Thing | None:
    """What the fighter has in a power hold."""
    victim = scene.find(fighter.recall(_HUGGING))
    return victim if victim is not None and captor(scene, victim) is fighter else None


def is_reeling(fighter: Thing) -> bool:
    """Only from a knockout. A condition of the GM's with the same name does what the GM said."""
    return fighter.has(REELING) and any(not effect.imposed for effect in fighter.effects(REELING))


def combat_bonus(scene: Scene, fighter: Thing, key: Key[int], share: Exact = 1) -> Term:
    """A bonus from the sheet, which a power hold halves and a knockout takes away."""
    if not is_unhindered(fighter):
        share *= Fraction(1, 2) if hugged(scene, fighter) else 0 if is_reeling(fighter) else 1
    whole = fighter.bonus(key)
    return whole if share == 1 else fighter.term(f"reduced {whole.label}", fighter[key] * share // 1)


def seize(scene: Scene, holder: Thing, victim: Thing, *, power_hold: bool) -> None:
    free(scene, victim)
    HOLDS.release(scene, victim)
    scene.note(HOLDS.note, holder.id, on=victim)
    scene.set_condition(victim, HELD)
    if power_hold:
        if earlier := hugged(scene, holder):
            free(scene, earlier)
        scene.note(_HUGGING, victim.id, on=holder)
        scene.note(_HUGGING_SINCE, scene.state.round, on=holder)
    else:
        scene.take(holder, victim)


def let_fall(scene: Scene, held: Thing, how: str = "drops") -> None:
    scene.drop(held, how)
    if held.is_fighter:
        free(scene, held)
        MACHINES.follow(scene, held)


def review(scene: Scene, thing: Thing) -> None:
    """Ends the grips of one who has fallen, and a grip on a thing that the GM has set free."""
    entity = thing.entity
    if not entity.conditions and _GRIP_NOTES.isdisjoint(entity.notes):
        return
    if thing.is_fighter and thing.is_down:
        HOLDS.release(scene, thing)
        if thing.states(ENTANGLE):
            TANGLES.release(scene, thing)
    if thing.recall(HOLDS.note) and not thing.has(HELD):
        free(scene, thing)
    if thing.recall(TANGLES.note) and entangler(scene, thing) is None:
        TANGLES.free(scene, thing)


def is_tired_of_holding(scene: Scene, holder: Thing) -> bool:
    return _rounds_held(scene, holder) >= _PATIENCE[holder[TEMPER]]


def _rounds_held(scene: Scene, holder: Thing) -> int:
    return scene.state.round - holder.recall(_HUGGING_SINCE)


def renew_hold(scene: Scene, holder: Thing) -> None:
    """As a round starts a power hold is paid for again, or it ends."""
    victim = hugged(scene, holder)
    if victim is None:
        return
    if _rounds_held(scene, holder) >= LONGEST_HOLD:
        scene.tell(f"{holder} has held {victim} for {LONGEST_HOLD} rounds, and can hold on no longer.")
    elif holder.entity.auto and is_tired_of_holding(scene, holder):
        scene.tell(f"{holder} tires of holding {victim}.")
    elif holder.actions_left < HOLD_COST:
        scene.tell(f"Holding {victim} costs {HOLD_COST} actions, and {holder} has {holder.actions_left}.")
    else:
        scene.spend_actions(holder, HOLD_COST)
        scene.tell(f"{holder} keeps hold of {victim} ({HOLD_COST} actions).")
        return
    free(scene, victim)


def strugglers(scene: Scene, victim: Thing) -> list[Thing]:
    """Those who have strained against the grip in this round."""
    if victim.recall(_STRUGGLE_ROUND) != scene.state.round:
        return []
    return [fighter for id in victim.recall(_STRUGGLERS) if (fighter := scene.find(id))]


def join_struggle(scene: Scene, victim: Thing, fighter: Thing) -> None:
    ids = dict.fromkeys(each.id for each in (*strugglers(scene, victim), fighter))
    scene.note(_STRUGGLERS, tuple(ids), on=victim)
    scene.note(_STRUGGLE_ROUND, scene.state.round, on=victim)


def bring_along(scene: Scene, route: Route) -> None:
    """What is in a power hold goes where its holder goes, unless it is a prop that will not come."""
    victim = hugged(scene, route.thing)
    if victim is None or not route.length:
        return
    if victim.is_prop and (is_fixed(victim) or weight(victim) > route.thing[CARRY]):
        free(scene, victim)
    else:
        scene.move(victim, route.length, scene.space.alongside(victim, route), "is carried")
