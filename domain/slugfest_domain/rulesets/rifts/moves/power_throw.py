"""The power throw, the opening that it leaves, and the two answers that only it allows."""

import math
from collections.abc import Iterator

from slugfest_domain import kit
from slugfest_domain.kit import Act, Exact, Move, Note, Refusal, Scene, Step, Strike, Term, Thing, figure
from slugfest_domain.rulesets.rifts import checks, grips, strength, tactics
from slugfest_domain.rulesets.rifts.exchange import Blow, Threat, temper
from slugfest_domain.rulesets.rifts.machines import meeting_pilots
from slugfest_domain.rulesets.rifts.moves.throw import fly
from slugfest_domain.rulesets.rifts.props import KIND, is_gun, is_weapon
from slugfest_domain.rulesets.rifts.sheet import COVER, LIFT, stride

_COST = 4
_HITS_ON = 6
_FREE_ATTACKS = 2
_EXPOSED = "exposed"
_OPENER = Note("opener", "")
_OPENINGS_TAKEN = Note("openings_taken", 0)


class Heave(Threat, frozen=True, tag="rifts.heave"):
    """The target sees the throw coming, and so answers before its strike is rolled."""

    compulsory = True

    @property
    def thrower(self) -> Thing:
        return self.blow.act.actor

    @property
    def is_stopped(self) -> bool:
        return grips.is_helpless(self.thrower) or self.thrower.entity.hidden

    def wording(self, scene: Scene) -> str:
        return f"{self.thrower} heaves {self.blow.act.item} up to throw at {self.who}, and is open to two attacks."

    def can_be_asked(self, scene: Scene) -> bool:
        return super().can_be_asked(scene) and not self.is_stopped

    def allows(self, scene: Scene, act: Act) -> bool:
        thrower = self.thrower
        if act.aimed_at is not thrower or not act.actor.opposes(thrower):
            return False
        if thrower.recall(_OPENER) not in ("", act.actor.id) or thrower.recall(_OPENINGS_TAKEN) >= _FREE_ATTACKS:
            return False
        moves = (move for move in scene.ruleset.all_moves if move.verb == act.verb and move.attack)
        return any(move.price(scene, act) == 1 for move in moves)

    def interrupted(self, scene: Scene, act: Act) -> None:
        scene.note(_OPENER, act.actor.id, on=self.thrower)
        scene.note(_OPENINGS_TAKEN, self.thrower.recall(_OPENINGS_TAKEN) + 1, on=self.thrower)

    def leaves_open(self, act: Act) -> bool:
        return act.aimed_at is self.thrower

    def dodge_modifier(self) -> Term:
        return kit.term("seen coming", 2)

    def arrive(self, scene: Scene) -> Strike | None:
        if self.is_stopped:
            scene.drop(self.blow.act.item)
            scene.tell("Nothing is thrown.")
            return None
        fly(scene, self.blow.act, _range(self.blow.act))
        return self.blow.roll_ahead(scene)


class Recover(Step, frozen=True, tag="rifts.recover"):
    """Apart from the prompt, so that it still runs if the target is removed."""

    thrower: Thing

    def run(self, scene: Scene) -> None:
        scene.clear_condition(self.thrower, _EXPOSED)


def _range(act: Act) -> Exact:
    return act.own_range or strength.power_throw_range(act.actor, act.item)


def _blow(act: Act) -> Blow:
    factors = (temper(act.actor),)
    dice = strength.damage_by_weight(act.item)
    return Blow(act, dice, factors, adds_bonus=False, can_be_parried=False, aim="bare", hits_on=_HITS_ON)


def _power_throw(scene: Scene, act: Act) -> None:
    scene.take(act.actor, act.item)
    if act.aimed_at is None:
        fly(scene, act, _range(act))
    else:
        scene.note(_OPENER, "", on=act.actor)
        scene.note(_OPENINGS_TAKEN, 0, on=act.actor)
        _heave(scene, act)


def _heave(scene: Scene, act: Act) -> None:
    """A throw at several targets leaves one opening in all."""
    heave = Heave(act.target, _blow(act))
    if heave.can_be_asked(scene) and scene.standing_order(act.target) == "ask":
        scene.set_condition(act.actor, _EXPOSED)
    scene.then(heave, Recover(act.actor))


def _can_heave(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.item.is_prop:
        yield from checks.above_normal_strength(scene, act)
    yield from checks.fit_to_throw(scene, act)
    yield from checks.is_loose(scene, act, act.item)
    yield from checks.within_lift(scene, act, act.item)
    yield from kit.out_of_range(scene, act, act.aimed_at, _range(act))


def _worth(scene: Scene, act: Act) -> float:
    if is_weapon(act.item) or act.item[KIND] == "wall" or act.aimed_at is None or not act.target.is_fighter:
        return 0
    would_escape = not grips.is_helpless(act.target) and (_has_cover(act.target) or _can_outrun(act.target, act))
    return 0 if would_escape else tactics.rate_power_attack(scene, _blow(act), _COST)


def _explain(scene: Scene, fighter: Thing) -> str:
    if strength.might(fighter) is strength.NORMAL:
        return f"{fighter} is not strong enough."
    feet = int(strength.hurl(fighter) * strength.power_throw_multiple(fighter))
    return f"{fighter} throws up to {figure(fighter[LIFT])} lb, and the heaviest things {figure(feet)} ft."


_POWER_THROW = Move(
    "power throw",
    "power throws",
    "Lifts something and throws it twice as far, for damage by weight. It hits on a bare 6, "
    "and until the target answers, one opponent may make two undefended attacks on the thrower.",
    _power_throw,
    cost=_COST,
    slots=(kit.item(after="", in_hand=False), kit.target(after="at", required=False)),
    rolls=("strike", "damage"),
    checks=(checks.arms_free, checks.item_within_reach, _can_heave),
    attack=True,
    explain=_explain,
    worth=_worth,
    follow_through=_heave,
    misuses=is_gun,
)
POWER_THROW = meeting_pilots(_POWER_THROW)


def _sees_it_coming(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not isinstance(scene.prompt, Heave):
        yield Refusal("against_rules", f"Only a power throw leaves time to {act.verb}. Dodge it, or take it.")


def _is_hit_anyway(scene: Scene, heave: Heave, why: str) -> None:
    scene.tell(why)
    if strike := heave.arrive(scene):
        heave.blow.settle(scene, strike)


def _has_cover(fighter: Thing) -> bool:
    return fighter[COVER] or fighter.has(COVER.name)


def _take_cover(scene: Scene, act: Act) -> None:
    heave = scene.asked(Heave)
    if _has_cover(act.actor):
        fly(scene, heave.blow.act, _range(heave.blow.act))
        heave.blow.miss(scene, f"It misses: {act.actor} is behind cover.")
    else:
        _is_hit_anyway(scene, heave, f"{act.actor} finds no cover.")


def _dash(fighter: Thing) -> int:
    return math.floor(stride(fighter))


def _can_outrun(runner: Thing, throw: Act) -> bool:
    """With no positions, the target starts from beside the thrower."""
    return (throw.actor.distance_to(runner) or 0) + _dash(runner) > _range(throw)


def _run(scene: Scene, act: Act) -> None:
    heave, runner = scene.asked(Heave), act.actor
    escapes = _can_outrun(runner, heave.blow.act)
    scene.space.away(runner, heave.thrower, _dash(runner)).walk("runs")
    if escapes:
        fly(scene, heave.blow.act, _range(heave.blow.act), falls_short=True)
        heave.blow.miss(scene, f"It misses: {runner} is out of range.")
    else:
        _is_hit_anyway(scene, heave, f"{runner} is still within range.")


TAKE_COVER = Move(
    "take cover",
    "dives for cover",
    "Against a power throw: it misses if the GM has given the target `cover=yes`.",
    _take_cover,
    checks=(_sees_it_coming,),
    answers=Threat,
    explain=lambda scene, fighter: f"{fighter} has {'' if _has_cover(fighter) else 'no '}cover.",
    worth=lambda scene, act: 1 if _has_cover(act.actor) else 0,
)
RUN = Move(
    "run",
    "runs for it",
    "Against a power throw: it misses if one action's move takes the target out of its range.",
    _run,
    checks=(_sees_it_coming,),
    answers=Threat,
    explain=lambda scene, fighter: f"{fighter} covers {figure(_dash(fighter))} ft.",
    worth=lambda scene, act: 0.9 if _can_outrun(act.actor, scene.asked(Heave).blow.act) else 0,
)
