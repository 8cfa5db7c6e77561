"""The attacks of a trained fighter: disarming, the body flip and the leap kick. Also the way out of a tangle."""

from collections.abc import Iterator

from slugfest_domain import kit
from slugfest_domain.kit import Act, Dice, Later, Move, Refusal, Scene, Step, Thing
from slugfest_domain.rulesets.rifts import checks, grips, parts, tactics
from slugfest_domain.rulesets.rifts.exchange import Blow, damage_in_words
from slugfest_domain.rulesets.rifts.knockdown import disarm
from slugfest_domain.rulesets.rifts.melee_round import lose_actions, lose_initiative
from slugfest_domain.rulesets.rifts.moves.blows import STRIKE, blow_move
from slugfest_domain.rulesets.rifts.props import ruin
from slugfest_domain.rulesets.rifts.punches import kicks, mega_punch, punches
from slugfest_domain.rulesets.rifts.sheet import DODGE, ENTANGLE, LEAP_KICK, TRAINED
from slugfest_domain.rulesets.rifts.variations import PULL

_FLIP, _LEAP_KICK = kit.dice("1D6"), kit.dice("3D8")
_LEAP_KICK_COST = 2


class Disarmed(Step, frozen=True, tag="rifts.disarmed"):
    victim: Thing

    def run(self, scene: Scene) -> None:
        for held in self.victim.holding:
            disarm(scene, held)


def _disarming(act: Act) -> Blow:
    return Blow(act, None, blunt=False, on_hit=Later(Disarmed(act.target)))


def _has_something_to_drop(scene: Scene, act: Act) -> Iterator[Refusal]:
    if all(scene.secret_for(held) for held in parts.loose_in_hand(scene, act.target)):
        yield Refusal("against_rules", f"{act.target} holds nothing that could be knocked away.")


def _disarm_worth(scene: Scene, act: Act) -> float:
    """What the foe's best loose weapon does beyond the best that they would be left with."""
    foe = act.target
    loose, armory = parts.loose_in_hand(scene, foe), (*scene.ruleset.at_hand(scene, foe), *foe.abilities)

    def harm(dice: Dice | None) -> float:
        return tactics.likely_harm(scene, Blow(Act(STRIKE.verb, foe, act.actor), dice))

    kept = max(map(harm, (punches(foe).full, *(each.get(kit.DAMAGE) for each in armory if each not in loose))))
    lost = max((harm(each.get(kit.DAMAGE)) for each in loose if not ruin(each)), default=0)
    return tactics.chance_to_hit(scene, _disarming(act)) * max(0, lost - kept) / 4


DISARM = blow_move(
    "disarm",
    "tries to disarm",
    "A strike that does no damage, and makes the target drop what they hold.",
    _disarming,
    slots=(kit.target(kit.FIGHTERS),),
    rolls=("strike",),
    checks=(_has_something_to_drop, checks.within_reach, checks.arms_free),
    worth=_disarm_worth,
)


class Flipped(Step, frozen=True, tag="rifts.flipped"):
    victim: Thing

    def run(self, scene: Scene) -> None:
        lose_initiative(scene, self.victim)
        lose_actions(scene, self.victim, 1)


def _flip(act: Act) -> Blow:
    return Blow(act, _FLIP, on_hit=Later(Flipped(act.target)))


def _flip_worth(scene: Scene, act: Act) -> float:
    """It trades one action for another, which pays only against somebody who hits harder."""
    fighter, foe = act.actor, act.target
    if not tactics.likely_harm(scene, _flip(act)):
        return 0  # It would only put off the end.
    spared = tactics.chance_to_hit(scene, _flip(act)) * tactics.bare_handed(scene, foe, fighter) / 2
    return tactics.rate(scene, _flip(act)) + spared if spared > tactics.bare_handed(scene, fighter, foe) else 0


BODY_FLIP = blow_move(
    "body flip",
    "body flips",
    "Throws a fighter to the ground for 1D6. The victim loses initiative and 1 action.",
    _flip,
    slots=(kit.target(kit.FIGHTERS),),
    args=(PULL,),
    rolls=("strike", "damage", "pull"),
    checks=(checks.within_reach, checks.arms_free, lambda scene, act: checks.within_carry(scene, act, act.target)),
    explain=lambda scene, fighter: f"{fighter} does {damage_in_words(fighter, _FLIP)}",
    suits=lambda scene, fighter: fighter[TRAINED],
    worth=_flip_worth,
)


def _leap_kick_dice(fighter: Thing) -> Dice:
    return kicks(fighter).power if mega_punch(fighter) else _LEAP_KICK


def _leap_kick(act: Act) -> Blow:
    return Blow(act, _leap_kick_dice(act.actor))


def _knows_the_leap_kick(scene: Scene, act: Act) -> Iterator[Refusal]:
    if not (act.actor[LEAP_KICK] or act.ability):
        yield Refusal("against_rules", f"{act.actor} has not learned that. It takes `leap_kick=yes` on the sheet.")


LEAP_KICK_MOVE = blow_move(
    "leap kick",
    "leap kicks",
    "A flying kick for 3D8.",
    _leap_kick,
    cost=_LEAP_KICK_COST,
    varied=True,
    checks=(_knows_the_leap_kick, checks.within_reach),
    explain=lambda scene, fighter: f"{fighter} does {damage_in_words(fighter, _leap_kick_dice(fighter))}",
    suits=lambda scene, fighter: fighter[LEAP_KICK],
    worth=lambda scene, act: tactics.rate(scene, _leap_kick(act), _LEAP_KICK_COST),
)


def _is_entangled(scene: Scene, act: Act) -> Iterator[Refusal]:
    if grips.entangler(scene, act.actor) is None:
        yield Refusal("against_rules", f"Nobody has {act.actor} entangled.")


def _untangle(scene: Scene, act: Act) -> None:
    victim, holder = act.actor, grips.entangler(scene, act.actor) or act.actor
    slip = scene.roll("dodge", kit.D20, victim, grips.combat_bonus(scene, victim, DODGE)).total
    if slip >= scene.roll("entangle", kit.D20, holder, holder.bonus(ENTANGLE)).total:
        grips.TANGLES.free(scene, victim)
    else:
        scene.tell(f"{holder} keeps {victim} entangled.")


UNTANGLE = Move(
    "untangle",
    "tries to slip free",
    "Frees a trapped arm, if a dodge matches a new roll to entangle.",
    _untangle,
    rolls=("dodge", "entangle"),
    checks=(_is_entangled,),
    suits=lambda scene, fighter: grips.entangler(scene, fighter) is not None,
    worth=lambda scene, act: tactics.worth_of_free_hands(scene, act.actor),
)
