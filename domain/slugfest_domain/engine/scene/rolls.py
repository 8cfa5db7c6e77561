"""Rolling dice in a scene: typed rolls, modifiers, and arithmetic that the story can show."""

import math
from collections.abc import Callable, Collection
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from slugfest_domain.engine.scene.recorder import Recorder
from slugfest_domain.engine.scene.thing import Thing, id_of
from slugfest_domain.language.text import did_you_mean, folded, keyword, listed
from slugfest_domain.model import events as ev
from slugfest_domain.model.dice import Dice, notation_of, stored_dice
from slugfest_domain.model.numbers import Exact, exact, stored
from slugfest_domain.model.refusals import Code, Refusal
from slugfest_domain.model.state import Factor, Id, PresetRolls, Secret, SetRoll, Term

_value = attrgetter("value")


class Roll(NamedTuple):
    """`natural` is the sum of the faces. `faces` is empty when only that sum was typed."""

    natural: int
    total: int
    faces: tuple[int, ...] = ()


class RollUnder(NamedTuple):
    natural: int
    needed: Exact

    @property
    def passed(self) -> bool:
        return self.natural <= self.needed


class Thrown(Struct, frozen=True):
    """What the dice show, before anything is added."""

    natural: int = 0
    faces: tuple[int, ...] = ()
    typed: bool = False
    reused: bool = False


def term(label: str, value: Exact) -> Term:
    """A part of a sum that everybody may see. For one that comes from a sheet, use `Thing.term`."""
    return Term(label, stored(value))


def factor(label: str, value: Exact) -> Factor:
    return Factor(label, str(value))


def misfit(name: str, dice: Dice, values: tuple[int, ...]) -> Refusal:
    bare, typed = replace(dice, bonus=0, unit=""), ",".join(map(str, values))
    if not dice.is_plain_sum:
        return Refusal(
            "bad_roll", f"{name} is {dice}, which cannot show {typed}. Type its {dice.number} faces in order."
        )
    bare = replace(bare, multiplier=1, more=tuple(replace(group, multiplier=1) for group in dice.more))
    faces = f", or its {bare.number} faces with commas" if bare.number > 1 else ""
    return Refusal(
        "bad_roll", f"{name} is {bare}, which cannot show {typed}. Type {bare.number} to {bare.highest}{faces}."
    )


def roll_named(scene: Recorder, known: Collection[str], typed: str, code: Code) -> str:
    """The known roll that was meant, or a refusal with this code."""
    for name in known:
        if keyword(name) == keyword(typed):
            return name
    hint = f"{did_you_mean(typed, known)} It has: {listed(known, most=40)}."
    raise Refusal(code, f"{scene.ruleset.title} has no roll called “{typed[:40]}”.{hint}")


class Rolling(Recorder):
    exchange: int
    preset_by_exchange: dict[int, PresetRolls]
    just_typed: tuple[SetRoll, ...] = ()

    @property
    def preset(self) -> PresetRolls:
        return self.preset_by_exchange.get(self.exchange) or PresetRolls(self.exchange)

    def load_preset_rolls(self) -> None:
        self.preset_by_exchange = {each.exchange: each for each in self.state.agenda.cups}

    def set_aside(self, **changes: object) -> None:
        self.preset_by_exchange[self.exchange] = replace(self.preset, **changes)

    def roll(
        self,
        name: str,
        dice: Dice,
        who: Thing | None,
        *terms: Term,
        against: Thing | None = None,
        side: str | None = None,
        faces: bool = False,
    ) -> Roll:
        """Rolls, or uses what was typed, and adds the terms and whatever modifies this fighter's roll of this name.

        `NAME.X=` can name the roller, the one it is rolled `against`, or the `side`. `faces` refuses a typed sum.
        """
        if self.preset_by_exchange and (total := self._settled_total(name, who)) is not None:
            return Roll(math.floor(dice.mean), total)
        thrown, parts = self._throw(name, dice, who, against, side, faces), self._terms(name, who, terms)
        total = math.floor(dice.worth(thrown.natural) + _added_up(parts))
        self.emit(_event(name, dice, thrown, total, parts, who, against, side, self.secret_for(who, against)))
        return Roll(thrown.natural, total, thrown.faces)

    def roll_under(self, name: str, dice: Dice, who: Thing, *terms: Term, against: Thing | None = None) -> RollUnder:
        """The terms and modifiers add up to the number needed, so a bonus helps here too."""
        if (total := self._settled_total(name, who)) is not None:
            return RollUnder(math.floor(dice.mean), total)
        thrown = self._throw(name, dice, who, against, None, False)
        parts = self._terms(name, who, terms)
        total, needed = dice.worth(thrown.natural), _added_up(parts)
        event = _event(name, dice, thrown, total, parts, who, against, None, self.secret_for(who, against))
        self.emit(replace(event, needed=stored(needed)))
        return RollUnder(total, needed)

    def roll_bare(
        self,
        name: str,
        dice: Dice,
        secret: Secret,
        who: Thing | None = None,
        about: Thing | None = None,
        label: str = "",
    ) -> Roll:
        """A roll that nothing modifies, for those who may know the secret. `NAME.X=` can name whom it is `about`."""
        thrown = self._throw(name, dice, who or about, None, None, False)
        total = dice.worth(thrown.natural)
        self.emit(replace(_event(name, dice, thrown, total, (), who, None, None, secret), label=label))
        return Roll(thrown.natural, total, thrown.faces)

    def reckon(
        self, label: str, base: Exact, *parts: Term | Factor, rounding: Callable[[Exact], int] = math.floor
    ) -> int:
        """(base + the terms) × the factors, rounded once and never below 0. The story shows the sum."""
        terms: tuple[Term, ...] = ()
        factors: tuple[Factor, ...] = ()
        for part in parts:
            if isinstance(part, Term):
                terms += (part,) if part.value else ()
            elif part.value != "1":
                factors += (part,)
        if not (terms or factors):
            return max(0, rounding(base))
        total = max(0, rounding((base + _added_up(terms)) * math.prod([Fraction(part.value) for part in factors])))
        self.emit(ev.Reckoned(label, stored(base), total, terms, factors, secret=self.secret_for_text(label)))
        return total

    def _settled_total(self, name: str, who: Thing | None) -> int | None:
        """An attack outside the pipeline rolls whatever its ability says, so a needless roll is answered unthrown."""
        preset = self.preset_by_exchange.get(self.exchange)
        if preset is None or (power := preset.power) is None or power.user != id_of(who):
            return None
        return self.limits.number if name == power.sure_roll else 0 if power.harmless and name == "damage" else None

    def _terms(self, name: str, who: Thing | None, terms: tuple[Term, ...]) -> tuple[Term, ...]:
        if who is not None:
            for label, condition in self.state.things[who.id].conditions.items():
                if name in condition.modifiers:
                    terms += (who.term(label, condition.modifiers[name]),)
            if preset := self.preset_by_exchange.get(self.exchange):
                terms += tuple(edge.term for edge in preset.edges if edge.who == who.id and edge.roll == name)
        return tuple(filter(_value, terms))

    def _throw(
        self, name: str, dice: Dice, who: Thing | None, against: Thing | None, side: str | None, need_faces: bool
    ) -> Thrown:
        if not dice.count:
            return Thrown()
        number = dice.number
        self.charge_work(2 * number)
        if preset := self.preset_by_exchange.get(self.exchange):
            wanted = _event(name, dice, Thrown(), 0, (), who, against, side, ())
            values, typed, reused = self._faces_with(preset, wanted, dice, need_faces)
        else:
            values, typed, reused = self._fresh_faces(dice, need_faces), False, False
        return Thrown(dice.natural(values), values if len(values) == number else (), typed, reused)

    def _faces_with(
        self, preset: PresetRolls, wanted: ev.Rolled, dice: Dice, need_faces: bool
    ) -> tuple[tuple[int, ...], bool, bool]:
        """Takes a roll that was set aside, if one fits, and keeps one that further targets will share."""
        known = self._take_set_roll(preset, wanted, dice, need_faces)
        values = known.values if known else self._fresh_faces(dice, need_faces)
        typed, reused = (known.typed, known.reusable) if known else (False, False)
        if wanted.who and preset.shared_by == wanted.who and wanted.name in preset.shared and not reused:
            kept = SetRoll(wanted.name, values, wanted.who, dice=wanted.dice, typed=typed, reusable=True)
            self.set_aside(rolls=(*self.preset.rolls, kept))
        return values, typed, reused

    def _fresh_faces(self, dice: Dice, each_counts: bool) -> tuple[int, ...]:
        if dice.more:
            return tuple(self.rng.randint(1, sides) for sides in dice.each_die)
        if dice.count == 1:
            return (self.rng.randint(1, dice.sides),)
        return tuple([self.rng.randint(1, dice.sides) for _ in range(dice.count)])

    def _take_set_roll(self, preset: PresetRolls, wanted: ev.Rolled, dice: Dice, faces: bool) -> SetRoll | None:
        candidates = [roll for roll in preset.rolls if roll.name == wanted.name and _is_for(roll, wanted)]
        for roll in sorted(candidates, key=lambda roll: (roll.is_replayed, _vagueness(roll, wanted.against))):
            fits = dice.can_show(roll.values) and _is_made_with(roll, dice)
            if fits and not (faces and len(roll.values) != dice.number):
                if not roll.reusable:
                    rest = list(preset.rolls)
                    rest.remove(roll)
                    self.set_aside(rolls=tuple(rest))
                return roll
            # A roll typed by an earlier command is passed over instead, or it would make every answer fail.
            if roll in self.just_typed and not fits:
                raise misfit(roll.name, dice, roll.values)
            if roll in self.just_typed:
                raise Refusal("bad_roll", f"Each face of {roll.name} counts here. Type all {dice.number}, with commas.")
        return None


def _event(
    name: str,
    dice: Dice,
    thrown: Thrown,
    total: int,
    terms: tuple[Term, ...],
    who: Thing | None,
    against: Thing | None,
    side: str | None,
    secret: Secret,
) -> ev.Rolled:
    natural, faces, typed, reused = astuple(thrown)
    roller, other = who.id if who else None, against.id if against else None
    return ev.Rolled(
        name, notation_of(dice), natural, total, faces, terms, roller, other, side, None, typed, reused, secret=secret
    )


def _added_up(terms: tuple[Term, ...]) -> Exact:
    total = sum(map(_value, terms))
    return total if isinstance(total, int) else sum(exact(part.value) for part in terms)


def _vagueness(roll: SetRoll, against: Id | None) -> int:
    """A roll that names the target goes before one that names the roller, and that before one with no name."""
    if roll.who is None:
        return 2 if roll.side is None else 1
    return 0 if roll.who == against else 1


def _is_made_with(roll: SetRoll, dice: Dice) -> bool:
    """A kept roll serves again only for as many dice of the same kind."""
    return roll.dice is None or stored_dice(roll.dice).each_die == dice.each_die


def _is_for(roll: SetRoll, wanted: ev.Rolled) -> bool:
    if wanted.side is not None and roll.side is not None:
        return roll.side in (folded(wanted.side), wanted.side)
    if roll.only_for is not None and wanted.who not in roll.only_for:
        return False
    if roll.who is None:
        return roll.side is None
    return roll.who == wanted.who or (roll.dice is None and roll.who == wanted.against)
