"""Plain blows: fists, feet, weapons and guns."""

from collections.abc import Callable, Iterator

from slugfest_domain.kit import DAMAGE, RANGE, Act, Dice, Move, Refusal, Scene, Thing, dice, item, out_of_range, target
from slugfest_domain.rulesets.rifts.exchange import Blow, attack, temper
from slugfest_domain.rulesets.rifts.punches import MD, kicks, punches
from slugfest_domain.rulesets.rifts.sheet import DAMAGE_BONUS, reach

_HEADBUTT = dice("1D4")


def within_reach(scene: Scene, act: Act) -> Iterator[Refusal]:
    return out_of_range(scene, act, act.target, act.own_range or reach(act.actor))


def item_works(scene: Scene, act: Act) -> Iterator[Refusal]:
    for ruin in ("useless", "destroyed"):
        if act.using and act.using.has(ruin):
            yield Refusal("against_rules", f"{act.using} is {ruin}.")


def _does_damage(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.item.get(DAMAGE) is None:
        yield Refusal("against_rules", f"{act.item} has no damage. The GM gives it some with `damage=`.")


def _within_range(scene: Scene, act: Act) -> Iterator[Refusal]:
    if (limit := act.item.get(RANGE)) is not None:
        yield from out_of_range(scene, act, act.target, limit)


def _can_hold_back(scene: Scene, act: Act) -> Iterator[Refusal]:
    if punches(act.actor).restrained is None:
        yield Refusal("against_rules", f"{act.actor} has no Mega-Damage punch to hold back. Use `punch`.")


def damage_in_words(fighter: Thing, blow: Dice) -> str:
    bonus = fighter[DAMAGE_BONUS] if blow.unit != MD else 0
    return f"{blow}{f' + {bonus}' if bonus else ''}{'' if blow.unit else ' S.D.C.'}"


def _bare_handed(
    verb: str, does: str, summary: str, figure: Callable[[Thing], Dice | None], *, power: bool = False
) -> tuple[Move, Callable[[Act], Blow]]:
    def blow(act: Act) -> Blow:
        return Blow(act, figure(act.actor) or punches(act.actor).full, (temper(act.actor),) if power else ())

    def explain(scene: Scene, fighter: Thing) -> str:
        own = figure(fighter)
        return f"{fighter} does {damage_in_words(fighter, own)}" if own else f"{fighter} has no such blow."

    move = Move(
        verb,
        does,
        summary,
        lambda scene, act: attack(scene, blow(act)),
        cost=2 if power else 1,
        slots=(target(),),
        rolls=("strike", "damage"),
        checks=(within_reach, _can_hold_back) if verb.startswith("restrained") else (within_reach,),
        attack=True,
        explain=explain,
    )
    return move, blow


def _weapon_blow(act: Act) -> Blow:
    return Blow(act, act.item[DAMAGE])


def _shot(act: Act) -> Blow:
    return Blow(act, act.item[DAMAGE], adds_bonus=False, blunt=False, gun=True, can_be_parried=False)


STRIKE_MOVE = Move(
    "strike",
    "strikes",
    "Hits with a weapon in hand, for its damage and the damage bonus.",
    lambda scene, act: attack(scene, _weapon_blow(act)),
    slots=(target(), item()),
    rolls=("strike", "damage"),
    checks=(within_reach, item_works, _does_damage),
    aliases=("hit",),
    attack=True,
)
SHOOT = Move(
    "shoot",
    "shoots at",
    "Fires a gun in hand, for its damage and no bonus. It hits on 8, and cannot be parried.",
    lambda scene, act: attack(scene, _shot(act)),
    slots=(target(), item()),
    rolls=("strike", "damage"),
    checks=(_within_range, item_works, _does_damage),
    aliases=("fire",),
    attack=True,
)

SINGLE_ACTION: dict[Move, Callable[[Act], Blow]] = dict(
    [
        _bare_handed("punch", "punches", "A full-strength punch.", lambda who: punches(who).full),
        _bare_handed("kick", "kicks", "A kick.", lambda who: kicks(who).full),
        _bare_handed("headbutt", "headbutts", "A blow that needs no arms.", lambda who: _HEADBUTT),
        _bare_handed("restrained punch", "pulls a punch at", "A punch held back.", lambda who: punches(who).restrained),
        (STRIKE_MOVE, _weapon_blow),
        (SHOOT, _shot),
    ]
)
"""The attacks that can be made as a counter, each with the blow that it makes."""

POWER_PUNCH, _ = _bare_handed(
    "power punch", "power punches", "Twice a punch.", lambda who: punches(who).power, power=True
)
POWER_KICK, _ = _bare_handed("power kick", "power kicks", "Twice a kick.", lambda who: kicks(who).power, power=True)

MOVES = (*SINGLE_ACTION, POWER_PUNCH, POWER_KICK)
