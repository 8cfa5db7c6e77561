"""The arguments that vary an attack: several at once, and holding back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from slugfest_domain.kit import Act, Key, Refusal, Scene, Thing, choice, could_miss, whole
from slugfest_domain.rulesets.faserip import feats, sheet, stances
from slugfest_domain.rulesets.faserip.ranks import AMAZING, REMARKABLE, Colour

ATTACKS = Key("attacks", choice("2", "3"), "Tries for this many attacks, with a Fighting FEAT")
ATTACKS_OR_ALL = replace(ATTACKS, form=choice("2", "3", "all"), about=f"{ATTACKS.about}; or `all` who are adjacent")
PULL = Key("pull", whole(0), "The most damage to do")
HARDEST = Key(
    "hardest", choice("green", "yellow"), "The best colour to accept, so as not to Slam or Stun", suits=could_miss
)
ATTACK_WITH = replace(sheet.ATTACK_WITH, suits=lambda scene, act: False)

IN_A_FLURRY = frozenset({"blunt", "edged", "shoot", "wait"})
"""The moves on which further attacks can be spent."""

_INTENSITY = {"2": REMARKABLE, "3": AMAZING}
_EACH_OF_SEVERAL, _ONE_OF_TOO_MANY, _ALL_ADJACENT = -1, -3, -4
_LEFT_BY_A_COLUMN = 0.91
"""About what remains of a blow's worth for each column that it loses."""
_CLEAR_GAIN = 1.2


def is_sweep(act: Act) -> bool:
    return act.get(ATTACKS_OR_ALL) == "all"


def is_in_flurry(act: Act) -> bool:
    return bool(stances.worth_of(act.actor, stances.FLURRY))


def shift(act: Act) -> int:
    return _ALL_ADJACENT if is_sweep(act) else stances.worth_of(act.actor, stances.FLURRY)


def held_back(act: Act, colour: Colour) -> Colour:
    return min(colour, Colour[hardest.upper()]) if (hardest := act.get(HARDEST)) else colour


def can_attack_again(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.get(ATTACKS) and is_in_flurry(act):
        yield Refusal("against_rules", f"{act.actor} has tried for several attacks in this round already.")
    if is_sweep(act) and (act.using or act.ability):
        yield Refusal("against_rules", "attacks=all is for bare hands. A weapon or an ability takes targets=A,B.")


def gain_by_trying(fighter: Thing, count: str | None) -> float:
    """To the autopilot: how many plain attacks a try for several is worth."""
    if count not in _INTENSITY:
        return 1
    chance = feats.chance(fighter, sheet.FIGHTING, _INTENSITY[count])
    several, one = int(count) * _LEFT_BY_A_COLUMN**-_EACH_OF_SEVERAL, _LEFT_BY_A_COLUMN**-_ONE_OF_TOO_MANY
    return chance * several + (1 - chance) * one


def as_many_as_pay(base: Act, acts: Iterable[Act]) -> Iterable[Act]:
    gain, count = max((gain_by_trying(base.actor, count), count) for count in _INTENSITY)
    if gain < _CLEAR_GAIN or is_in_flurry(base):
        return acts
    return (structs.replace(act, args={ATTACKS.name: count}) for act in acts)


def try_for_several(scene: Scene, act: Act) -> None:
    """The further attacks are further actions, so each can have its own target."""
    fighter, count = act.actor, act.get(ATTACKS) or ""
    if count not in _INTENSITY:
        return
    if feats.succeeds(scene, "feat", Act("feat", fighter), sheet.FIGHTING, _INTENSITY[count]):
        scene.set_actions(fighter, fighter.actions_left + int(count) - 1)
        stances.take_up(scene, fighter, stances.FLURRY, _EACH_OF_SEVERAL)
    else:
        stances.take_up(scene, fighter, stances.FLURRY, _ONE_OF_TOO_MANY)
