"""The Slam, Stun and Kill checks, as answers to a prompt and on the spot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, ClassVar

from slugfest_domain import kit
from slugfest_domain.kit import Act, Condition, Key, Move, Note, Position, Prompt, Refusal, Scene, Step, Thing, Timing
from slugfest_domain.rulesets.faserip import feats, health, stances
from slugfest_domain.rulesets.faserip.directions import DIRECTION, send_flying
from slugfest_domain.rulesets.faserip.options import WORST_ON
from slugfest_domain.rulesets.faserip.ranks import RANK_NUMBER, TYPICAL, rank_of
from slugfest_domain.rulesets.faserip.sheet import ENDURANCE, HEALTH

# fmt: off
_RESULTS = {
    #        worst            white             green      yellow       red
    "slam": ("10+ Slam",      "Grand Slam",     "1 Area",  "Stagger",   "No Slam"),
    "stun": ("10–100 rounds", "1–10 rounds",    "1 round", "No Stun",   "No Stun"),
    "kill": ("Die",           "Endurance Loss", "E/S",     "No Effect", "No Effect"),
}
# fmt: on

_WORST_SLAM_AREAS = 10
_OWES_KILL_CHECK = Note("owes_kill_check", False)

_BLOW_STRENGTH = Key("strength", RANK_NUMBER, "The Strength behind the blow, for a Grand Slam", TYPICAL.number)
_BLADE_OR_BULLET = kit.flag("edged", "The wound is from a blade in melee or a bullet, so E/S counts")


class Check(Prompt, frozen=True):
    """It keeps what it needs of the blow, so it stands even if the attacker is removed."""

    compulsory: ClassVar[bool] = True
    roll_name: ClassVar[str]

    def wording(self, scene: Scene) -> str:
        return f"{self.who} must make a {self.roll_name.capitalize()} check, and may spend Karma on it."

    def can_be_asked(self, scene: Scene) -> bool:
        """Even an unconscious fighter's player chooses whether to spend Karma."""
        return not self.who.has(health.DEAD)

    def make(self, scene: Scene, act: Act) -> None:
        if self.who.has(health.DEAD):
            return
        feat = feats.roll(scene, self.roll_name, act, ENDURANCE)
        worst, *by_colour = _RESULTS[self.roll_name]
        if max(1, feat.total) <= scene.option(WORST_ON):
            scene.tell(f"The worst result for {self.who}: {worst}.")
            self.suffer(scene, act, worst)
        else:
            feat.tell(scene, by_colour[feat.colour])
            self.suffer(scene, act, by_colour[feat.colour])

    def suffer(self, scene: Scene, act: Act, result: str) -> None:
        raise NotImplementedError


class Slam(Check, frozen=True, tag="faserip.slam"):
    strength: int
    origin: Position | None = None
    hurt: bool = False
    attackers_choice: str | None = None

    fallback: ClassVar[str] = "slam check"
    roll_name: ClassVar[str] = "slam"

    def wording(self, scene: Scene) -> str:
        is_out = self.who.has(health.UNCONSCIOUS)
        return f"{self.who} is out cold, but the blow may still send them flying. " * is_out + super().wording(scene)

    def suffer(self, scene: Scene, act: Act, result: str) -> None:
        grand_slam = rank_of(self.strength).grand_slam
        match result:
            case "10+ Slam":
                self._fly(scene, act, max(_WORST_SLAM_AREAS, grand_slam))
                scene.then(Stun(self.who))
            case "Grand Slam":
                self._fly(scene, act, grand_slam)
            case "1 Area":
                self._fly(scene, act, 1)
            case "Stagger":
                stances.HOLDS.separate(scene, self.who)
                scene.set_condition(self.who, "staggered", Condition(last_round=scene.state.round))

    def _fly(self, scene: Scene, act: Act, areas: int) -> None:
        own_choice = act.get(DIRECTION)
        if self.hurt and own_choice:
            scene.tell(f"Damage got through to {self.who}, so the attacker picks the direction.")
        elif not self.hurt and self.attackers_choice:
            scene.tell(f"No damage got through, so {self.who} picks the direction.")
        stances.HOLDS.separate(scene, self.who)
        send_flying(scene, self.who, areas, self.attackers_choice if self.hurt else own_choice, self.origin)


class Stun(Check, frozen=True, tag="faserip.stun"):
    fallback: ClassVar[str] = "stun check"
    roll_name: ClassVar[str] = "stun"

    def suffer(self, scene: Scene, act: Act, result: str) -> None:
        match result:
            case "10–100 rounds":
                health.stun(scene, self.who, scene.roll("rounds", kit.D10.times(10), self.who).total)
            case "1–10 rounds":
                health.stun(scene, self.who, scene.roll("rounds", kit.D10, self.who).total)
            case "1 round":
                health.stun(scene, self.who, 1)


class Kill(Check, frozen=True, tag="faserip.kill"):
    blade_or_bullet: bool = False

    fallback: ClassVar[str] = "kill check"
    roll_name: ClassVar[str] = "kill"

    def suffer(self, scene: Scene, act: Act, result: str) -> None:
        match result:
            case "Die":
                scene.drain(self.who, self.who[HEALTH], HEALTH)
                health.assess(scene, self.who)
                health.lose_endurance(scene, self.who)
            case "E/S" if not self.blade_or_bullet:
                scene.tell(f"{self.who} is spared: E/S counts only against a blade in melee or a bullet.")
            case "Endurance Loss" | "E/S":
                health.lose_endurance(scene, self.who)


class Collapse(Step, frozen=True, tag="faserip.collapse"):
    """The Kill check of one whose Health ran out with no blow, unless they have been excused it since."""

    who: Thing

    def run(self, scene: Scene) -> None:
        if self.who.recall(_OWES_KILL_CHECK):
            excuse(scene, self.who)
            scene.then(Kill(self.who))


def call_if_fallen(scene: Scene, thing: Thing) -> None:
    if thing.is_fighter and thing[HEALTH] <= 0 and not thing.has(health.UNCONSCIOUS):
        scene.note(_OWES_KILL_CHECK, True, on=thing)
        scene.then(Collapse(thing))


def excuse(scene: Scene, thing: Thing) -> None:
    scene.note(_OWES_KILL_CHECK, False, on=thing)


def _can_check_now(scene: Scene, act: Act) -> Iterator[Refusal]:
    if prompt := scene.prompt:
        yield Refusal("not_your_turn", f"A prompt is open. {prompt.wording(scene)}")
    if act.actor.has(health.DEAD):
        yield Refusal("against_rules", f"{act.actor} is dead.")


def _both_ways(
    kind: type[Check],
    summary: str,
    unprompted: Callable[[Act], Check],
    *,
    rolls: tuple[str, ...],
    args: tuple[Key[Any], ...] = (),
    about_the_blow: tuple[Key[Any], ...] = (),
) -> tuple[Move, Move]:
    """The answer to its prompt, and the check made with none open. Every spelling serves for both."""
    mush_spellings = f"+roll/{kind.roll_name[:2]}", f"+roll/{kind.roll_name}"
    answer = Move(
        kind.fallback,
        f"makes a {kind.roll_name.capitalize()} check",
        summary,
        lambda scene, act: scene.asked(kind).make(scene, act),
        cost=0,
        args=(*feats.ARGS, *args),
        rolls=rolls,
        aliases=(*mush_spellings, "take"),
        answers=kind,
        explain=lambda scene, fighter: feats.in_numbers(fighter, ENDURANCE),
    )
    return answer, replace(
        answer,
        verb=mush_spellings[0],
        summary=f"With no prompt open, makes the {kind.roll_name.capitalize()} check on the spot.",
        resolve=lambda scene, act: unprompted(act).make(scene, act),
        args=(*answer.args, *about_the_blow),
        checks=(_can_check_now,),
        aliases=(kind.fallback, *mush_spellings[1:]),
        answers=None,
        timing=Timing.ANY_TIME,
        while_down=True,
        suits=lambda scene, fighter: False,  # As a button it would only invite players to stun themselves.
    )


MOVES = (
    *_both_ways(
        Slam,
        "Rolls on Endurance against being knocked away: white a Grand Slam, green 1 area, yellow a Stagger.",
        lambda act: Slam(act.actor, act[_BLOW_STRENGTH]),
        rolls=("slam",),
        args=(DIRECTION,),
        about_the_blow=(_BLOW_STRENGTH,),
    ),
    *_both_ways(
        Stun,
        "Rolls on Endurance against being stunned: white for 1–10 rounds, green for 1.",
        lambda act: Stun(act.actor),
        rolls=("stun", "rounds"),
    ),
    *_both_ways(
        Kill,
        "Rolls on Endurance against dying: white starts it, and so does green after a blade or a bullet.",
        lambda act: Kill(act.actor, act[_BLADE_OR_BULLET]),
        rolls=("kill",),
        about_the_blow=(_BLADE_OR_BULLET,),
    ),
)
