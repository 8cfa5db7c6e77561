"""The power slam."""

from collections.abc import Iterator

from slugfest_domain.kit import (
    D100,
    FIGHTERS,
    Act,
    Dice,
    Later,
    Move,
    Refusal,
    Scene,
    Step,
    Thing,
    dice,
    figure,
    out_of_range,
    target,
)
from slugfest_domain.rulesets.rifts.blows import damage_in_words
from slugfest_domain.rulesets.rifts.exchange import Blow, attack, temper
from slugfest_domain.rulesets.rifts.melee_round import lose_actions, lose_initiative, reroll_initiative
from slugfest_domain.rulesets.rifts.punches import mega_punch
from slugfest_domain.rulesets.rifts.sheet import ORDINARY, PS, is_heavy, reach, stride


class KnockDown(Step, frozen=True, tag="rifts.knock_down"):
    attacker: Thing
    victim: Thing

    def run(self, scene: Scene) -> None:
        attacker, victim = self.attacker, self.victim
        if is_heavy(victim):
            scene.set_condition(victim, "staggered")
            lose_actions(scene, victim, 1)
            drop_held(scene, victim, chance=25)
            reroll_initiative(scene, attacker, victim)
        else:
            drop_held(scene, victim, chance=60)
            scene.knock_back(victim, away_from=attacker, distance=attacker[PS] * _frailty(victim))
            lose_initiative(scene, victim)
            lose_actions(scene, victim, 2)


def drop_held(scene: Scene, victim: Thing, *, chance: int) -> None:
    if not victim.holding:
        return
    if scene.roll("drop", D100, victim).total <= chance:
        for held in victim.holding:
            scene.drop(held)
    else:
        scene.tell(f"{victim} keeps his grip: it takes {chance} or less to lose it.")


def _frailty(victim: Thing) -> int:
    return 2 if victim[ORDINARY] else 1


def _slam_dice(attacker: Thing) -> Dice:
    punch = mega_punch(attacker)
    return punch.repeated(2) if punch else dice("5D6")


def _slam(scene: Scene, act: Act) -> None:
    attacker, victim = act.actor, act.target
    factors = (temper(attacker), victim.factor("ordinary", _frailty(victim)))
    knock_down = Later(KnockDown(attacker, victim))
    attack(scene, Blow(act, _slam_dice(attacker), factors, can_be_parried=False, on_hit=knock_down))


def _within_a_rush(scene: Scene, act: Act) -> Iterator[Refusal]:
    return out_of_range(scene, act, act.target, act.own_range or reach(act.actor) + stride(act.actor))


def _explain(scene: Scene, fighter: Thing) -> str:
    return (
        f"{fighter} does {damage_in_words(fighter, _slam_dice(fighter))} from up to "
        f"{figure(reach(fighter) + stride(fighter))} ft away, and sends a light victim {figure(fighter[PS])} ft."
    )


POWER_SLAM = Move(
    "power slam",
    "power slams",
    "A running body block. A victim under 400 lb flies back, and loses initiative and 2 actions.",
    _slam,
    cost=4,
    slots=(target(FIGHTERS),),
    rolls=("strike", "damage", "drop"),
    checks=(_within_a_rush,),
    aliases=("body block", "slam"),
    attack=True,
    explain=_explain,
)
