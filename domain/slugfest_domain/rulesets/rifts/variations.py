"""The arguments that vary a blow or a shot, whom each is offered to, and what each does to a hit."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from slugfest_domain import kit
from slugfest_domain.kit import Act, Key, Note, Refusal, Scene, Strike, Thing, could_miss
from slugfest_domain.rulesets.rifts import grips, parts, sheet
from slugfest_domain.rulesets.rifts.harm import wears_mega_armor
from slugfest_domain.rulesets.rifts.house_rules import CALLED_SHOT
from slugfest_domain.rulesets.rifts.machines import struck
from slugfest_domain.rulesets.rifts.props import BURST_DAMAGE, MISSILE

T = TypeVar("T")

_PULLS_ON = 11
_ROUNDS_REELING = kit.dice("1D4")
_PULLED = {"half": Fraction(1, 2), "quarter": Fraction(1, 4), "none": Fraction(0)}
SHOT_DOWN = Note("shot_down", 0)
"""On the shooter: how many missiles of the present volley have been stopped."""


def _offered(key: Key[T], suits: Callable[[Scene, Act], object]) -> Key[T]:
    return replace(key, suits=lambda scene, act: bool(suits(scene, act)))


def _with_gear(feature: Key[Any]) -> Callable[[Scene, Act], bool]:
    def suits(scene: Scene, act: Act) -> bool:
        gear = [act.ability] if act.ability else scene.ruleset.at_hand(scene, act.actor)
        return any(each.get(feature) for each in gear)

    return suits


def _by_training(skill: Key[Any]) -> Callable[[Scene, Act], bool]:
    return lambda scene, act: bool(act.actor.get(skill))


def _could_have_parts(scene: Scene, act: Act) -> bool:
    """A closed sheet could, and the menu must not tell."""
    others = (thing for thing in scene.things if thing is not act.actor and not scene.secret_for(thing))
    return any(not scene.knows(thing) or parts.parts_of(thing) for thing in others)


PART = _offered(Key("part", kit.TEXT, "A called shot at the part of this name"), _could_have_parts)

AIM = _offered(kit.flag("aim", "Takes 1 more action, for +2 to strike"), could_miss)
WILD = _offered(kit.flag("wild", "Fires without looking, at -6"), could_miss)
COVERED = _offered(kit.flag("covered", "The target is partly hidden, so the shot needs a 12"), could_miss)
BURST = _offered(kit.flag("burst", "Fires a burst, with half the bonus to strike"), _with_gear(BURST_DAMAGE))
VOLLEY = _offered(Key("volley", kit.whole(1, 100), "How many missiles are fired at once", 1), _with_gear(MISSILE))
OF_A_SHOT: tuple[Key[Any], ...] = (AIM, PART, BURST, VOLLEY, WILD, COVERED)

PULL = Key("pull", kit.choice(*_PULLED), "Holds the blow back to this much of its damage, on a roll of 11")
KNOCKOUT = _offered(kit.flag("knockout", "Tries to leave the target reeling"), _by_training(sheet.KNOCKOUT))
DEATH_BLOW = _offered(kit.flag("death_blow", "Tries to kill, for 1 more action"), _by_training(sheet.DEATH_BLOW))
OF_A_BLOW: tuple[Key[Any], ...] = (PART, PULL, KNOCKOUT, DEATH_BLOW)

SECOND = _offered(Key("second", kit.THING, "A second weapon that strikes too"), _by_training(sheet.PAIRED))


def called_part(scene: Scene, act: Act) -> tuple[Thing, str] | None:
    """The part that is aimed at, and the thing that has it."""
    if not (typed := act.get(PART)) or act.aimed_at is None:
        return None
    body = struck(scene, act.target)
    return (body, part) if (part := parts.part_named(body, typed)) else None


def part_is_there(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.get(PART) is None or act.aimed_at is None:
        return
    body = struck(scene, act.target)
    if (called := called_part(scene, act)) is None:
        known = f" The parts are: {', '.join(parts.parts_of(body)) or 'none'}." if scene.knows(body) else ""
        yield Refusal("against_rules", f"{body} has no such part.{known} The GM gives one with `part.NAME=N`.")
    elif body.has(parts.out(called[1])):
        yield Refusal("against_rules", f"{body}'s {called[1]} is out already.")


def blow_is_sound(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not act.args:
        return
    yield from part_is_there(scene, act)
    for declared, skill in ((KNOCKOUT, sheet.KNOCKOUT), (DEATH_BLOW, sheet.DEATH_BLOW)):
        if act[declared] and act.actor.get(skill) is None:
            yield Refusal("against_rules", f"{act.actor} has not learned that. It takes `{skill.name}=N` on the sheet.")
    if act[DEATH_BLOW] and (act[KNOCKOUT] or PULL.name in act.args or PART.name in act.args):
        yield Refusal("against_rules", "A death blow cannot also be pulled, called or a knockout.")


def missiles(act: Act) -> int:
    """Those of a shot that are still in the air."""
    return act[VOLLEY] - act.actor.recall(SHOT_DOWN)


# What becomes of a hit. One that needed no roll has no `strike`, and does all that was declared.


def part_hit(scene: Scene, act: Act, strike: Strike | None) -> str:
    if (called := called_part(scene, act)) is None:
        return ""
    (body, part), needed = called, scene.option(CALLED_SHOT)
    if strike is None or strike.natural == 20 or strike.total >= needed:
        scene.tell(f"It hits {body}'s {part}.")
        return part
    scene.tell(f"It lands on the main body: {body}'s {part} takes a {needed}.")
    return ""


def pulled(scene: Scene, act: Act) -> tuple[kit.Factor, ...]:
    if (wanted := act.get(PULL)) is None:
        return ()
    if scene.roll("pull", kit.D20, act.actor, act.actor.bonus(sheet.PULL_PUNCH)).total >= _PULLS_ON:
        return (kit.factor("pulled", _PULLED[wanted]),)
    scene.tell(f"{act.actor} cannot hold it back: that takes {_PULLS_ON}.")
    return ()


def is_death_blow(scene: Scene, act: Act, strike: Strike | None) -> bool:
    if not act[DEATH_BLOW]:
        return False
    body = struck(scene, act.target)
    is_armored = body.is_prop or wears_mega_armor(body) or (body.get(sheet.ARMOR) or 0) > 0
    if is_armored or not _is_high_enough(act, strike, sheet.DEATH_BLOW):
        scene.tell("It is only an ordinary blow.")
        return False
    return True


def knock_out(scene: Scene, act: Act, strike: Strike | None) -> None:
    victim = act.target
    if victim.is_prop or victim.states(sheet.IN) or not _is_high_enough(act, strike, sheet.KNOCKOUT):
        scene.tell("It is no knockout.")
        return
    rounds = scene.roll("stun", _ROUNDS_REELING, act.actor).total
    scene.set_condition(victim, grips.REELING, kit.Condition(last_round=scene.state.round + rounds - 1))
    scene.lose_actions(victim, max(0, victim.actions_left - 1))


def _is_high_enough(act: Act, strike: Strike | None, skill: Key[int]) -> bool:
    return strike is None or strike.natural >= (act.actor.get(skill) or 20)
