"""The second half of an attack: the sum, shields, armor, then pools. Recoil and collisions take this half alone."""

from collections.abc import Mapping
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from slugfest_domain.engine.scene.resistance import resistance
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.steps import Step
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.model.state import Factor, Term

Armor = Mapping[str, int]
"""Points or ratings, by name."""

D = TypeVar("D", bound="Damage")


class Dealt(NamedTuple, Generic[D]):
    """The damage as rolled and as summed, and then the points that armor stopped and that reached the pools."""

    rolled: D
    total: D
    stopped: int = 0
    taken: int = 0


class Damage(Step, frozen=True):
    """Damage on its way to one victim. A game overrides the stages that are its own, and calls `deal`."""

    victim: Thing
    amount: int
    by: Thing | None
    unit: str = ""
    terms: tuple[Term, ...] = ()
    factors: tuple[Factor, ...] = ()
    behind: tuple[Thing, ...] = ()
    """Other things whose shields it meets before the victim's."""
    type: str = ""
    ignores: str = ""

    records_first: ClassVar[bool] = False
    """Whether the story gives the whole blow, and not what gets through."""
    armor_adds_up: ClassVar[bool] = True
    """Whether the parts of `armor` are points of one sum, and not ratings that each stand alone."""
    waits: ClassVar[bool] = False
    """Whether it goes on from its sum as a step, so that victims who are asked something are asked one by one."""

    def deal(self, scene: Scene, *factors: Factor) -> Dealt[Self]:
        total = self.summed(scene, *factors)
        if self.type and (points := resistance(self.victim, self.type).points).value:
            total = total.resisted(scene, points)
        if self.waits:
            scene.then(total)
            return Dealt(self, total)
        return Dealt(self, total, *total._arrive(scene))

    def apply(self, scene: Scene) -> None:
        """Goes straight to the pools, as the GM's `damage` does."""
        self.record(scene)
        self.wound(scene)

    def run(self, scene: Scene) -> None:
        self._arrive(scene)

    def _arrive(self, scene: Scene) -> tuple[int, int]:
        if self.records_first:
            self.record(scene)
        unshielded = self.past_shields(scene)
        through = unshielded.past_armor(scene, self._armor_met())
        if through is None:
            return unshielded.amount, 0
        if not self.records_first:
            through.record(scene)
        through.wound(scene)
        return unshielded.amount - through.amount, through.amount

    def _armor_met(self) -> Armor:
        """Halves are taken of the running total, so that the whole is rounded once, in the victim's favour."""
        if self.ignores != "half":
            return {} if self.ignores else self.armor()
        armor, halves, total = self.armor(), {}, 0
        for name in reversed(list(armor)):
            halves[name] = (total + armor[name] + 1) // 2 - (total + 1) // 2
            total += armor[name] * self.armor_adds_up
        return {name: halves[name] for name in armor}

    # The stages, in order

    def summed(self, scene: Scene, *factors: Factor) -> Self:
        """Applies its own terms and factors, and these, with the game's one rounding."""
        amount = scene.reckon("Damage", self.amount, *self.terms, *self.factors, *factors)
        return replace(self, amount=amount, terms=(), factors=())

    def resisted(self, scene: Scene, points: Term) -> Self:
        return replace(self, amount=scene.reckon(f"Damage to {self.victim}", self.amount, points))

    def past_shields(self, scene: Scene) -> Self:
        if not (self.behind or self.victim.entity.conditions):
            return self
        amount, unit = self.amount, self.unit
        for shielded in dict.fromkeys((*self.behind, self.victim)):
            amount, unit = scene.past_shields(shielded, amount, unit)
        return self if (amount, unit) == (self.amount, self.unit) else replace(self, amount=amount, unit=unit)

    def armor(self) -> Armor:
        return {}

    def past_armor(self, scene: Scene, armor: Armor) -> Self | None:
        """What gets through, or None if the blow ends here. Read armor only from `armor`, which a power may lessen."""
        return replace(self, amount=self.less(scene, "Damage", self.amount, armor)) if armor else self

    def record(self, scene: Scene) -> None:
        scene.record_damage(self.victim, self.amount, self.unit, by=self.by)

    def wound(self, scene: Scene) -> None:
        keys = scene.ruleset.keys_of(self.victim.entity.category).keys
        scene.drain(self.victim, self.amount, *(key for key in keys if key.vital), overdraw=True)
        scene.ruleset.assess(scene, self.victim)

    def less(self, scene: Scene, label: str, amount: int, armor: Armor) -> int:
        """Takes armor off an amount, in a sum whose parts are as secret as the victim's sheet."""
        terms = (self.victim.term(name, -points) for name, points in armor.items())
        return scene.reckon(f"{label} to {self.victim}", amount, *terms)
