"""The first half of an attack: the declaration, the roll to hit, the defence, the damage roll and the aftermath."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, cast

from msgspec import Struct
from msgspec.structs import replace

from slugfest_domain.engine.combat.damage import D, Damage, Dealt
from slugfest_domain.engine.moves.basic import do_nothing
from slugfest_domain.engine.moves.move import Act, Check, Move, target
from slugfest_domain.engine.moves.side_effects import check_before_damage
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Prompt, Step
from slugfest_domain.engine.sheets.power_keys import HITS, IGNORES, ON_SAVE, TYPE
from slugfest_domain.engine.space.checks import out_of_range
from slugfest_domain.model.dice import Dice
from slugfest_domain.model.numbers import Exact
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Factor


class Strike(Struct, frozen=True, omit_defaults=True):
    """What the roll to hit came to. `Strike()` is a plain hit, such as one that needed no roll."""

    hit: bool = True
    natural: int = 0
    total: int = 0
    remark: str = ""
    """A line for the story, told once the attack is settled."""
    grade: str = ""
    """The game's own word for a special result."""
    grazes: bool = False
    """Whether a miss does damage all the same."""


class Attack(Struct, Generic[D], frozen=True, omit_defaults=True):
    """One attack on one target. A game overrides the stages that are its own, and calls `make`."""

    act: Act
    dice: Dice | None
    """The move's usual damage."""

    @property
    def damage(self) -> Dice | None:
        act = self.act
        if act.ability is None:
            return act.damage or self.dice
        return None if act.is_harmless else act.own_damage

    @property
    def is_sure(self) -> bool:
        """Whether it needs no roll to hit, and meets no defence."""
        return self.act.power(HITS) is not None

    @property
    def share_of_armor(self) -> float:
        """For estimates: how much of the target's armor it meets."""
        return {"armor": 0, "half": 0.5}.get(self.act.power(IGNORES) or "", 1)

    def make(self, scene: Scene) -> None:
        self.declare(scene)
        if not self.is_sure and (prompt := self.warning(scene)):
            scene.then(prompt)
        else:
            self.threaten(scene, self.attempt(scene))

    def attempt(self, scene: Scene) -> Strike:
        return Strike() if self.is_sure else self.to_hit(scene)

    def threaten(self, scene: Scene, strike: Strike) -> None:
        if strike.hit and not self.is_sure and (prompt := self.defence(scene, strike)):
            scene.then(prompt)
        else:
            self.settle(scene, strike)

    def settle(self, scene: Scene, strike: Strike, *softening: Factor) -> None:
        """Lands or misses, once no defence is left to make."""
        self.record(scene, strike)
        if not (strike.hit or strike.grazes):
            self.after_miss(scene, strike)
        elif check := self.check(scene, strike, *softening):
            scene.then(check)
        else:
            self.land(scene, strike, *softening)

    def check(self, scene: Scene, strike: Strike, *softening: Factor) -> Prompt | None:
        """The saving throw that comes between the hit and the damage, if the ability or weapon calls for one."""
        if self.act.power(ON_SAVE) is None:
            return None
        return check_before_damage(scene, self.act, lambda act: self.sequel(act, strike, softening), has_hit=strike.hit)

    def sequel(self, act: Act, strike: Strike, softening: tuple[Factor, ...]) -> Step | None:
        """The step that calls `land` once that check is made. None if the attack cannot be built again."""
        return Landing(act, strike, softening) if act.actor.ruleset.action(act.verb).attack_of else None

    def land(self, scene: Scene, strike: Strike, *softening: Factor) -> None:
        self.before_damage(scene, strike)
        damage = None if (dice := self.damage) is None else self.roll_damage(scene, strike, dice)
        self.after_hit(scene, strike, None if damage is None else self.inflict(scene, damage, *softening))

    def miss(self, scene: Scene, remark: str) -> None:
        self.settle(scene, Strike(hit=False, remark=remark))

    def record(self, scene: Scene, strike: Strike) -> None:
        if self.act.aimed_at is not None:
            scene.record_attack(self.act.actor, self.act.target, hit=strike.hit)
        if strike.remark:
            scene.tell(strike.remark)

    def inflict(self, scene: Scene, damage: D, *softening: Factor) -> Dealt[D]:
        act = self.act
        if not (act.ability or act.using or act.half or act.saved):
            return damage.deal(scene, *softening)._replace(rolled=damage)
        shares, kind, ignores = act.shares(damage.victim), act.power(TYPE), act.power(IGNORES)
        if any(share.value == "0" for share in shares):
            scene.tell(f"It does {damage.victim} no harm.")
            return Dealt(damage, damage.summed(scene, *shares, *softening))
        marked = replace(damage, type=kind or "", ignores=ignores or "") if kind or ignores else damage
        return marked.deal(scene, *shares, *softening)._replace(rolled=damage)

    # The stages, in order

    def declare(self, scene: Scene) -> None:
        """What making it does to the attacker, hit or miss."""

    def warning(self, scene: Scene) -> Prompt | None:
        """A defence that is chosen before the roll. Its answers call `attempt`, then `settle`."""
        return None

    def to_hit(self, scene: Scene) -> Strike:
        raise NotImplementedError

    def defence(self, scene: Scene, strike: Strike) -> Prompt | None:
        """A defence against a roll that would hit. Its answers call `settle` or `miss`."""
        return None

    def before_damage(self, scene: Scene, strike: Strike) -> None:
        """What a hit does first."""

    def roll_damage(self, scene: Scene, strike: Strike, dice: Dice) -> D | None:
        actor = self.act.actor
        return cast(D, Damage(self.act.target, scene.roll("damage", dice, actor).total, actor, dice.unit))

    def after_hit(self, scene: Scene, strike: Strike, dealt: Dealt[D] | None) -> None:
        """Knockback, holds and the like. `dealt` is None if no damage was rolled."""

    def after_miss(self, scene: Scene, strike: Strike) -> None:
        """Stray shots and the like."""

    def worth(self, scene: Scene) -> float:
        """To the autopilot: about the damage to expect."""
        return float(self.damage.mean) if self.damage and self.act.target.is_fighter else 0


class Landing(Step, frozen=True, tag="landing"):
    """A hit that has waited for a check. An attack may hold what cannot be stored, so it is built again."""

    act: Act
    strike: Strike
    softening: tuple[Factor, ...] = ()

    def run(self, scene: Scene) -> None:
        if attack_of := scene.ruleset.action(self.act.verb).attack_of:
            scene.move_secret += scene.secret_for(self.act.actor, self.act.aimed_at)
            attack_of(scene, self.act).land(scene, self.strike, *self.softening)


def attack_move(
    verb: str,
    does: str,
    summary: str,
    attack: Callable[[Act], Attack[Any]],
    *,
    reach: Callable[[Act], Exact | None] | None = lambda act: None,
    approach: Callable[[Scene, Act], None] = do_nothing,
    checks: tuple[Check, ...] = (),
    **details: Any,
) -> Move:
    """A move that makes an attack on each target. `details` are any other fields of `Move`.

    An ability's range replaces `reach`; with `reach=None`, range is left to the `checks`.
    `approach` is what happens only once, before the first target, such as a run-up.
    """

    def within_reach(scene: Scene, act: Act) -> Iterable[Refusal]:
        limit = reach(act) if reach and act.own_range is None else act.own_range
        return () if limit is None else out_of_range(scene, act, act.aimed_at, limit)

    def make(scene: Scene, act: Act) -> None:
        if act.aimed_at is not None:
            attack(act).make(scene)

    def resolve(scene: Scene, act: Act) -> None:
        approach(scene, act)
        make(scene, act)

    def worth(scene: Scene, act: Act) -> float:
        return attack(act).worth(scene) if act.aimed_at else 0

    if "resolve" not in details:
        details.setdefault("attack_of", lambda scene, act: attack(act))
    details = {"resolve": resolve, "slots": (target(),), "rolls": ("strike", "damage"), "worth": worth, **details}
    checks = (within_reach, *checks) if reach else checks
    return Move(verb, does, summary, checks=checks, attack=True, follow_through=make, **details)
