"""The power slam, and the ram, which is a slam with a running start."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from slugfest_domain import kit
from slugfest_domain.kit import Act, Check, Dice, Exact, Key, Later, Move, Refusal, Scene, Step, Thing, Value, figure
from slugfest_domain.rulesets.rifts import grips, harm, tactics
from slugfest_domain.rulesets.rifts.exchange import Blow, damage_in_words, temper
from slugfest_domain.rulesets.rifts.knockdown import KnockDown, frailty
from slugfest_domain.rulesets.rifts.moves.blows import blow_move
from slugfest_domain.rulesets.rifts.props import KIND
from slugfest_domain.rulesets.rifts.punches import MD, mega_punch
from slugfest_domain.rulesets.rifts.sheet import PS, reach, stride
from slugfest_domain.rulesets.rifts.strength import might
from slugfest_domain.rulesets.rifts.variations import PULL
from slugfest_domain.rulesets.rifts.wreckage import Breach, Force, Shunt

FROM = Key("from", kit.choice("front", "back", "rear", "side"), "Where a vehicle is hit", "back")

_BODY_BLOCK = kit.dice("5D6")


@dataclass(frozen=True, slots=True)
class _Charge:
    cost: int
    strides: int
    mega_punches: int
    force: int
    """The multiple of a slam's S.D.C. damage and door limit."""

    def range(self, fighter: Thing) -> Exact:
        return reach(fighter) + self.strides * stride(fighter)

    def door_limit(self, fighter: Thing) -> int:
        return might(fighter).door_limit * self.force

    def dice(self, fighter: Thing) -> Dice:
        punch = mega_punch(fighter)
        return punch.repeated(self.mega_punches) if punch else _BODY_BLOCK

    def blow(self, act: Act) -> Blow:
        attacker, victim = act.actor, act.target
        sequel = self._sequel(act)
        gives_way = isinstance(sequel, Force)
        own = _BODY_BLOCK if gives_way else self.dice(attacker)
        ram = kit.factor("ram", 1 if (act.own_damage or own).unit == MD else self.force)
        factors = (temper(attacker), ram, victim.factor("ordinary", frailty(victim)))
        on_hit = Later(sequel) if sequel else None
        return Blow(act, own, factors, adds_bonus=not gives_way, can_be_parried=False, on_hit=on_hit)

    def _sequel(self, act: Act) -> Step | None:
        attacker, victim = act.actor, act.target
        match "fighter" if victim.is_fighter else victim[KIND]:
            case "fighter":
                return KnockDown(attacker, victim)
            case "vehicle":
                return Shunt(attacker, victim, act[FROM], ram=self.force > 1)
            case "door" | "fixture" if harm.as_built(victim) <= self.door_limit(attacker):
                return Force(victim, self.door_limit(attacker))
            case "door" | "fixture" | "wall":
                return Breach(victim)
        return None

    def within_range(self, scene: Scene, act: Act) -> Iterator[Refusal]:
        return kit.out_of_range(scene, act, act.target, act.own_range or self.range(act.actor))

    def move(self, verb: str, does: str, summary: str, *checks: Check, aliases: tuple[str, ...]) -> Move:
        return blow_move(
            verb,
            does,
            summary,
            self.blow,
            cost=self.cost,
            gain=tactics.KNOCKDOWN,
            approach=_rush,
            args=(FROM, PULL),
            rolls=("strike", "damage", "drop", "tip", "pull"),
            checks=(self.within_range, *checks),
            aliases=aliases,
            explain=self.explain,
            variants=_sides,
        )

    def explain(self, scene: Scene, fighter: Thing) -> str:
        own = self.dice(fighter)
        doubled = "twice " if self.force > 1 and own.unit != MD else ""
        return (
            f"From up to {figure(self.range(fighter))} ft away, {fighter} does {doubled}"
            f"{damage_in_words(fighter, own, power=True)} and sends a light victim {figure(fighter[PS])} ft. "
            f"It forces doors of up to {figure(self.door_limit(fighter))} S.D.C., "
            f"and rolls a vehicle {figure(fighter[PS] * might(fighter).vehicle_roll)} ft."
        )


def _rush(scene: Scene, act: Act) -> None:
    if act.own_range is None and (run := scene.space.up_to(act.actor, act.target, reach(act.actor))).length > 0:
        run.walk("charges")


def _has_a_run_up(scene: Scene, act: Act) -> Iterator[Refusal]:
    if captive := next((held for held in grips.captives(scene, act.actor) if held.is_fighter), None):
        yield Refusal("against_rules", f"{act.actor} cannot take a run-up while holding {captive}. `release` first.")


def _sides(scene: Scene, act: Act) -> list[Mapping[str, Value]]:
    is_vehicle = act.target.is_prop and act.target[KIND] == "vehicle"
    return [{FROM.name: side} for side in ("front", "back", "side")] if is_vehicle else [{}]


POWER_SLAM = _Charge(cost=4, strides=1, mega_punches=2, force=1).move(
    "power slam",
    "power slams",
    "A body block. A victim under 400 lb flies back, and loses initiative and 2 actions. "
    "It also rolls or tips vehicles, forces doors and breaches walls.",
    aliases=("body block", "slam"),
)
POWER_RAM = _Charge(cost=6, strides=6, mega_punches=3, force=2).move(
    "power ram",
    "power rams",
    "A slam with a running start: twice the S.D.C. damage and door limit. It stops a small moving vehicle.",
    _has_a_run_up,
    aliases=("running power ram", "ram"),
)

POWER = (POWER_SLAM, POWER_RAM)
