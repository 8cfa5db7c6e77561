"""Taking a hold, and getting out of one."""

from dataclasses import replace

from slugfest_domain.kit import FIGHTERS, Act, Dice, Move, Scene, Strike, Timing, attack_move, target
from slugfest_domain.rulesets.faserip import blows, feats, stances, styles, talents, variations
from slugfest_domain.rulesets.faserip.attacks import reach
from slugfest_domain.rulesets.faserip.ranks import Colour
from slugfest_domain.rulesets.faserip.sheet import STRENGTH, rank_in
from slugfest_domain.rulesets.faserip.tactics import usual_damage

_HOLDS = {Colour.YELLOW: (stances.PARTIAL_HOLD, "a partial hold"), Colour.RED: (stances.FULL_HOLD, "a full hold")}
_SPOILED_BY_A_HOLD, _SPOILED_BY_A_FULL_HOLD = 0.6, 3
"""To the autopilot, in actions of the one who is held."""


class _Grapple(blows.Blow, frozen=True):
    """A hold does no damage, unless it is an ability's."""

    def judge(self, scene: Scene, feat: feats.Feat) -> Strike:
        hold, result = _HOLDS.get(feat.colour, ("", "no hold"))
        feat.tell(scene, result)
        return Strike(bool(hold), grade=hold)

    def before_damage(self, scene: Scene, strike: Strike) -> None:
        stances.seize(scene, self.act.actor, self.act.target, strike.grade or stances.PARTIAL_HOLD)

    def needs_rolling(self, dice: Dice) -> bool:
        return True


def _worth_grappling(scene: Scene, act: Act) -> float:
    """A hold pays against a strong foe, when there is a friend to make use of it."""
    friends = (each for each in scene.fighters if each is not act.actor and not act.actor.opposes(each))
    if stances.HOLDS.is_held(act.target) or not any(friend.is_ready for friend in friends):
        return 0
    rank = rank_in(act.actor, STRENGTH)
    spoiled = _SPOILED_BY_A_HOLD * rank.chance(Colour.YELLOW) + _SPOILED_BY_A_FULL_HOLD * rank.chance(Colour.RED)
    return spoiled * usual_damage(act.target)


def _worth_escaping(scene: Scene, act: Act) -> float:
    """One who is only partly held does better to fight on, if anybody is in reach."""
    spoiled = _SPOILED_BY_A_FULL_HOLD if act.actor.has(stances.FULL_HOLD) else _SPOILED_BY_A_HOLD
    return max(1, spoiled * usual_damage(act.actor) * rank_in(act.actor, STRENGTH).chance(Colour.YELLOW))


def _escape(scene: Scene, act: Act) -> None:
    feat = feats.roll(scene, "escape", act, STRENGTH, talents.shifts(act.actor, "escape"))
    escaped = feat.colour >= Colour.YELLOW
    feat.tell(scene, "an escape" if escaped else "the hold stays")
    if escaped:
        stances.HOLDS.free(scene, act.actor)


GRAPPLE = attack_move(
    "grapple",
    "grabs at",
    "Tries for a hold, on Strength. Yellow costs the target 2 columns; red leaves only `escape`.",
    lambda act: _Grapple(act, None, styles.GRIP),
    reach=reach,
    slots=(target(FIGHTERS),),
    args=(*feats.ARGS, variations.ATTACK_WITH),
    explain=lambda scene, fighter: feats.in_numbers(fighter, STRENGTH),
    worth=_worth_grappling,
)

ESCAPE = Move(
    "escape",
    "struggles",
    "Gets out of a hold on yellow or red, on Strength.",
    _escape,
    args=feats.ARGS,
    rolls=("escape",),
    checks=(stances.HOLDS.must_be_held,),
    explain=lambda scene, fighter: feats.in_numbers(fighter, STRENGTH),
    worth=_worth_escaping,
)

RELEASE = replace(stances.HOLDS.release_move(), does="lets go", slots=(), aliases=(), timing=Timing.FREE)

MOVES = (GRAPPLE, ESCAPE, RELEASE)
