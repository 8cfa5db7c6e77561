"""A roll on the Universal Table, with its column shifts and Karma."""

from collections.abc import Iterator
from typing import NamedTuple

from slugfest_domain.kit import D100, Act, Key, Refusal, Scene, Thing, figure, term, whole
from slugfest_domain.rulesets.faserip import sheet
from slugfest_domain.rulesets.faserip.ranks import Colour, Rank

LEAST_KARMA = 10

SHIFT = Key("shift", whole(), "Columns to the right, or with a minus to the left", 0)
KARMA = Key("karma", whole(0), f"Karma to spend and add to the roll, {LEAST_KARMA} at least", 0)
ARGS = (SHIFT, KARMA)

Shifts = dict[str, int]
"""Columns, by the reason for them."""


class Feat(NamedTuple):
    who: Thing
    total: int
    colour: Colour
    working: str

    def tell(self, scene: Scene, result: str) -> None:
        scene.tell(f"{self.colour} for {self.who}: {result}.", aside=self.working, about=self.who)


def column(fighter: Thing, ability: Key[int], shifts: Shifts) -> Rank:
    return sheet.rank_in(fighter, ability).shifted(sum(shifts.values()))


def roll(scene: Scene, name: str, act: Act, ability: Key[int], shifts: Shifts | None = None) -> Feat:
    """The act's Karma has been paid by now, once for all its targets."""
    fighter = act.actor
    shifts = {why: columns for why, columns in {**(shifts or {}), "shift": act[SHIFT]}.items() if columns}
    total = scene.roll(name, D100, fighter, term("Karma", act[KARMA])).total
    rank = column(fighter, ability, shifts)
    working = f"{sheet.rank_in(fighter, ability).name} {ability.name.capitalize()}"
    if shifts:
        moves = (f" {'−' if columns < 0 else '+'} {figure(abs(columns))} {why}" for why, columns in shifts.items())
        working += f"{''.join(moves)} = {rank.name}"
    return Feat(fighter, total, rank.colour(total), f"{working}: {rank.bands}")


def in_numbers(fighter: Thing, ability: Key[int]) -> str:
    rank = sheet.rank_in(fighter, ability)
    return f"{fighter} rolls on {rank.name} {ability.name.capitalize()}: {rank.bands}."


def karma_objections(scene: Scene, act: Act) -> Iterator[Refusal]:
    if 0 < act[KARMA] < LEAST_KARMA:
        yield Refusal("against_rules", f"A roll takes at least {LEAST_KARMA} Karma, not {act[KARMA]}.")
    yield from short_of_karma(scene, act.actor, act[KARMA])


def short_of_karma(scene: Scene, fighter: Thing, price: int) -> Iterator[Refusal]:
    if price and price > (left := fighter[sheet.KARMA]):
        has = figure(left) if scene.knows(fighter) else "less"
        yield Refusal("against_rules", f"That takes {figure(price)} Karma, and {fighter} has {has}.")
