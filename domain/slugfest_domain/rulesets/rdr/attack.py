"""The `attack` move: when it is allowed, and what it is worth."""

import math
from collections.abc import Iterator

from slugfest_domain import kit
from slugfest_domain.kit import Act, Exact, Move, Refusal, Scene, Thing, Timing, figure
from slugfest_domain.rulesets.rdr import pilots
from slugfest_domain.rulesets.rdr.blow import arms_of, blow_of, strike, strike_on
from slugfest_domain.rulesets.rdr.machines import DISABLED, at_hand, is_broken, shell_of
from slugfest_domain.rulesets.rdr.sheet import AC, COVER, HP, SCALE
from slugfest_domain.rulesets.rdr.tables import Outcome, multiplier, outcome_of

REACH = 10
_LEAST_WORTH = 0.1
"""Even a hopeless attack beats waiting."""
_FINISHING = 1
"""What an attack gains by felling its target. It gains part of that for taking part of the hit points that are left."""


def range_of(weapon: Thing | None) -> Exact:
    stated = weapon.get(kit.RANGE) if weapon else None
    return REACH if stated is None else stated


def working(weapons: list[Thing]) -> list[Thing]:
    return [weapon for weapon in weapons if weapon.get(kit.DAMAGE) and not is_broken(weapon)]


def _check(scene: Scene, act: Act) -> Iterator[Refusal]:
    attacker, weapon, shell = act.actor, act.using or act.ability, shell_of(scene, act.target)
    if why := pilots.why_helpless(scene, attacker):
        yield Refusal("against_rules", f"{attacker} cannot attack: {why}. They can `exit` or `wait`.")
    if shell is shell_of(scene, attacker):
        yield Refusal("against_rules", f"{attacker} is inside {shell}, and must `exit` to attack {act.target}.")
    if act.target.get(COVER) == "full":
        yield Refusal("against_rules", f"{act.target} is wholly behind cover, and cannot be hit.")
    if weapon is not None and is_broken(weapon):
        others = ", ".join(map(str, working(at_hand(scene, attacker)))) or "no other weapon"
        yield Refusal("against_rules", f"{weapon} is damaged and cannot be used. {attacker} has {others}.")
    if weapon is not None and not (act.own_damage or weapon.get(kit.DAMAGE)):
        yield Refusal("against_rules", f"{weapon} is no weapon: it has no `damage`. The GM can `set` one.")
    reach = range_of(weapon) if act.own_range is None else act.own_range
    yield from kit.out_of_range(scene, act, shell if shell.position else act.target, reach)


def _worth(scene: Scene, act: Act) -> float:
    if not act.target.is_fighter:
        return 0
    shell, bonus = shell_of(scene, act.target), pilots.bonus_of(scene, act.actor)
    defence = act.target if shell.has(DISABLED) else shell
    dice, source = arms_of(scene, act)
    outcomes = (outcome_of(face + bonus, shell[AC]) for face in range(1, kit.D20.sides + 1))
    times = sum(multiplier(each, source[SCALE], defence[SCALE]) for each in outcomes if each is not Outcome.MISS)
    damage = max(0, float(dice.mean * times / kit.D20.sides))
    left = max(1, defence.get(HP) or math.inf)
    return _LEAST_WORTH + damage * (1 + _FINISHING * min(1, damage / left))


def _explain(scene: Scene, fighter: Thing) -> str:
    if why := pilots.why_helpless(scene, fighter):
        return f"{fighter} cannot attack: {why}."
    ways = []
    for weapon in (None, *working(at_hand(scene, fighter))):
        if weapon is None or scene.knows(weapon):
            dice, source = arms_of(scene, Act(ATTACK.verb, fighter, using=weapon))
            if scene.knows(source):
                ways.append(f" {weapon or 'Unarmed'}: {dice}, {source[SCALE]}, {figure(range_of(weapon))} ft.")
    attacks = kit.counted(pilots.attacks_of(scene, fighter), "attack")
    return f"{fighter} has {attacks} a round at {pilots.bonus_of(scene, fighter):+}.{''.join(ways)}"


ATTACK = Move(
    "attack",
    "attacks",
    "Rolls d20 + bonus: a hit at the target's AC, or else a glance at 10. Damage goes by the two scales.",
    strike,
    slots=(kit.target(), kit.item(required=False)),
    rolls=("strike", "damage", "accessory", "location"),
    checks=(_check,),
    aliases=("shoot", "strike"),
    timing=Timing.FREE,  # The turn goes on until the fighter's attacks run out.
    attack=True,
    explain=_explain,
    worth=_worth,
    follow_through=strike_on,
    attack_of=blow_of,
)
