"""Guns and missile launchers: single shots, bursts and volleys."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from slugfest_domain import kit
from slugfest_domain.kit import Act, Later, Refusal, Scene, Step, Thing, Value, figure
from slugfest_domain.rulesets.rifts import parts, tactics, variations
from slugfest_domain.rulesets.rifts.checks import arms_free, item_works
from slugfest_domain.rulesets.rifts.exchange import Blow, wielder
from slugfest_domain.rulesets.rifts.house_rules import CALLED_SHOT, SHOT_DISARMS
from slugfest_domain.rulesets.rifts.knockdown import disarm
from slugfest_domain.rulesets.rifts.machines import meeting_pilots, struck
from slugfest_domain.rulesets.rifts.moves.blows import does_damage, weapons_in_words
from slugfest_domain.rulesets.rifts.props import BURST_DAMAGE, BURST_USES, GUN, MISSILE, MOUNTED, is_unwieldy, ruin
from slugfest_domain.rulesets.rifts.sheet import NATURAL_AR, reach
from slugfest_domain.rulesets.rifts.variations import AIM, BURST, PART, SHOT_DOWN, VOLLEY, WILD

HITS_ON = 8
_USUAL_VOLLEYS = (2, 4)


class ShotAway(Step, frozen=True, tag="rifts.shot_away"):
    item: Thing

    def run(self, scene: Scene) -> None:
        disarm(scene, self.item)


def _shot(act: Act) -> Blow:
    at_a_hand = wielder(act) is not None
    return Blow(
        act,
        act.item.get(kit.DAMAGE),
        adds_bonus=False,
        blunt=act.item[MISSILE],
        gun=True,
        can_be_parried=False,
        on_hit=Later(ShotAway(act.target)) if at_a_hand and act.actor.option(SHOT_DISARMS) else None,
        aim="half" if act[BURST] else "full",
        hits_on=act.actor.option(CALLED_SHOT) if at_a_hand else HITS_ON,
    )


def _surcharge(act: Act) -> int:
    """A shot at a thing in somebody's hand is paid for as a called shot already."""
    return act[AIM] + (act.get(PART) is not None and not (act.aimed_at and wielder(act)))


def can_be_fired(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.item.get(GUN) is False or (act.item.get(GUN) is None and is_unwieldy(act.item)):
        yield Refusal("against_rules", f"{act.item} is no gun. If it should be, the GM sets `gun=yes`.")
    elif not (
        act.item.get(GUN) or act.item[MISSILE] or {BURST_DAMAGE.name, MOUNTED.name} & act.item.entity.sheet.keys()
    ):
        yield from kit.beyond_a_blade(act, reach(act.actor))


def _is_sound(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not act.args:
        return
    gun, is_called = act.item, act.get(PART) is not None
    is_careful = act[AIM] or is_called
    is_at_a_hand = act.aimed_at is not None and wielder(act) is not None
    faults = (
        (act[BURST] and not gun.get(BURST_DAMAGE), f"{gun} fires no bursts. The GM gives it `burst_damage=`."),
        (VOLLEY.name in act.args and not gun[MISSILE], f"{gun} fires no missiles. The GM gives it `missile=yes`."),
        (act[BURST] and (is_careful or is_at_a_hand), "A burst cannot be aimed or called."),
        (act[BURST] and act[VOLLEY] > 1, "A shot is a burst or a volley, and not both."),
        (act[VOLLEY] > 1 and (is_called or is_at_a_hand), "A volley cannot be called. A single missile can."),
        (act[WILD] and act[AIM], "A wild shot cannot be aimed."),
        (act.step and is_careful, "A shot that comes with a step cannot be aimed or called."),
    )
    yield from (Refusal("against_rules", why) for is_so, why in faults if is_so)
    yield from variations.part_is_there(scene, act)
    for name, amount in _ammunition(act).items():
        source = _source(act, name)
        if (pool := source.entity.pools.get(name)) is None or pool.value < amount:
            left = f"has {figure(pool.value)}" if pool else "has no such pool"
            yield Refusal("against_rules", f"That takes {figure(amount)} {name}, and {source} {left}.")


def _ammunition(act: Act) -> Counter[str]:
    """All that the shot spends, by pool."""
    usual = act.item.get(kit.USES)
    if act[BURST] and (stated := act.item.get(BURST_USES)):
        pool, _, amount = stated.rpartition(":")
        return Counter({pool or (usual.pool if usual else "ammo"): int(amount)})
    return Counter({usual.pool: usual.amount * act[VOLLEY]} if usual else {})


def _source(act: Act, pool: str) -> Thing:
    return act.item if pool in act.item.entity.pools else act.actor


def _fire(scene: Scene, act: Act) -> None:
    """One shot's `uses` have been paid. A burst or a volley settles the difference."""
    scene.note(SHOT_DOWN, 0, on=act.actor)
    if act[BURST] or act[VOLLEY] > 1:
        owed = _ammunition(act)
        if usual := act.item.get(kit.USES):
            owed[usual.pool] -= usual.amount
        for name, amount in owed.items():
            scene.change_pool(_source(act, name), name, -amount)
            scene.ruleset.assess(scene, _source(act, name))


def _variants(scene: Scene, act: Act) -> list[Mapping[str, Value]]:
    if act.item[MISSILE]:
        return [{}, *({VOLLEY.name: count} for count in _USUAL_VOLLEYS)]
    return [{}, {BURST.name: True}] if act.item.get(BURST_DAMAGE) else []


def with_care(scene: Scene, acts: Iterable[Act]) -> Iterator[Act]:
    """Adds the shots of 2 actions where they might pay: aimed at a hard mark, or called at a weapon's mount."""
    for act in acts:
        is_at_a_fighter = act.target.is_fighter
        if is_at_a_fighter or wielder(act):
            yield act
        if act.args or not is_at_a_fighter:
            continue
        body = struck(scene, act.target)
        if body.states(NATURAL_AR) or act.actor.entity.conditions or act.target.has_cover_from(act.actor):
            yield replace(act, args={AIM.name: True})
        if (named := parts.parts_of(body)) and (gun := tactics.best_gear(scene, act.target)):
            part = parts.part_named(body, gun.get(MOUNTED) or "")
            if part in named:
                yield replace(act, args={PART.name: part})


def _worth_of_calling(scene: Scene, act: Act, body: Thing, part: str) -> float:
    """To silence a foe's best weapon is worth the share of their vigor by which it weakens them."""
    if not act.target.is_fighter or (left := body.entity.pools[part].value) <= 0:
        return 0
    shot = replace(_shot(act), hits_on=act.actor.option(CALLED_SHOT))
    progress = min(1, tactics.likely_harm(scene, shot) / tactics.part_vigor(body, left))
    gain = progress * tactics.reliance_on_best_gear(scene, act.target) * tactics.vigor(scene, body)
    return tactics.chance_to_hit(scene, shot) * gain / (1 + _surcharge(act))


def _worth(scene: Scene, act: Act) -> float:
    if act.item.is_prop and not tactics.looks_like_a_gun(act.item):
        return 0
    holder, weapon = wielder(act), act.target
    if holder is None and (called := variations.called_part(scene, act) if act.args else None):
        return _worth_of_calling(scene, act, *called)
    if holder is None:
        return tactics.rate(scene, _shot(act), 1 + _surcharge(act))
    if holder.is_down or not act.actor.opposes(holder) or ruin(weapon):
        return 0
    return tactics.worth_of_disarming(scene, _shot(act), holder, weapon) if act.actor.option(SHOT_DISARMS) else 0


SHOOT = meeting_pilots(
    kit.attack_move(
        "shoot",
        "shoots at",
        "Fires a gun in hand, for its damage and no bonus: 1 action, and a strike of 8. Aiming takes 1 more. "
        "Hitting a part, or a thing in somebody's hand, takes 1 more and a 12.",
        _shot,
        reach=lambda act: act.item.get(kit.RANGE),
        approach=_fire,
        cost=lambda scene, act: 2 if act.aimed_at and wielder(act) else 1,
        surcharge=_surcharge,
        slots=(kit.target(), kit.item()),
        args=variations.OF_A_SHOT,
        checks=(arms_free, item_works, can_be_fired, does_damage, _is_sound),
        aliases=("fire",),
        noun="shot",
        explain=lambda scene, fighter: weapons_in_words(scene, fighter, guns=True),
        variants=_variants,
        worth=_worth,
    )
)
