"""A roll on the Universal Table, with its column shifts and Karma."""

from collections.abc import Iterator
from typing import NamedTuple

from slugfest_domain.kit import (
    D100,
    Act,
    Key,
    Move,
    Refusal,
    Scene,
    Thing,
    Timing,
    could_miss,
    figure,
    term,
    whole,
    word,
)
from slugfest_domain.rulesets.faserip import sheet
from slugfest_domain.rulesets.faserip.options import AUTOMATIC_FEATS, IMPOSSIBLE_FEATS
from slugfest_domain.rulesets.faserip.ranks import RANK_NAME, RANKS, Colour, Rank

LEAST_KARMA = 10

SHIFT = Key("shift", whole(), "Columns to the right, or with a minus to the left", 0, suffix="CS", suits=could_miss)
KARMA = Key("karma", whole(0), f"Karma to spend and add to the roll, {LEAST_KARMA} at least", 0, suits=could_miss)
ARGS = (SHIFT, KARMA)
INTENSITY = Key("intensity", RANK_NAME, "The rank that the FEAT is against")

_AUTOMATIC_FROM, _IMPOSSIBLE_FROM = 3, -2
"""In ranks above the intensity."""

Shifts = dict[str, int]
"""Columns, by the reason for them."""


class Feat(NamedTuple):
    who: Thing
    total: int
    colour: Colour
    working: str

    def tell(self, scene: Scene, result: str) -> None:
        scene.tell(f"{self.colour} for {self.who}: {result}.", aside=self.working, about=self.who)


def column(fighter: Thing, ability: Key[int] | Rank, shifts: Shifts) -> Rank:
    return sheet.rank_in(fighter, ability).shifted(sum(shifts.values()))


def roll(scene: Scene, name: str, act: Act, ability: Key[int] | Rank, shifts: Shifts | None = None) -> Feat:
    """The act's Karma has been paid by now, once for all its targets."""
    fighter = act.actor
    shifts = {why: columns for why, columns in {**(shifts or {}), "shift": act[SHIFT]}.items() if columns}
    total = scene.roll(name, D100, fighter, term("Karma", act[KARMA])).total
    rank = column(fighter, ability, shifts)
    working = sheet.rank_in(fighter, ability).name
    working += "" if isinstance(ability, Rank) else f" {ability.name.capitalize()}"
    if shifts:
        moves = (f" {'−' if columns < 0 else '+'} {figure(abs(columns))} {why}" for why, columns in shifts.items())
        working += f"{''.join(moves)} = {rank.name}"
    return Feat(fighter, total, rank.colour(total), f"{working}: {rank.bands}")


def succeeds(
    scene: Scene, name: str, act: Act, ability: Key[int] | Rank, intensity: Rank | None, shifts: Shifts | None = None
) -> bool:
    """Makes a FEAT, and tells how it went. Shifts move the column, and leave the colour that is needed as it was."""
    fighter = act.actor
    lead = 1 if intensity is None else _lead(fighter, ability, intensity)
    against = f" against {intensity.name}" if intensity else ""
    if lead >= _AUTOMATIC_FROM and scene.option(AUTOMATIC_FEATS):
        scene.tell(f"The FEAT{against} is automatic for {fighter}.")
        return True
    if lead <= _IMPOSSIBLE_FROM and scene.option(IMPOSSIBLE_FEATS):
        scene.tell(f"The FEAT{against} is impossible for {fighter}.")
        return False
    needed = _colour_needed(lead)
    feat = roll(scene, name, act, ability, shifts)
    feat = feat._replace(working=f"{feat.working}; it takes {needed.name.lower()}")
    feat.tell(scene, f"a {'success' if feat.colour >= needed else 'failure'}{against}")
    return feat.colour >= needed


def chance(fighter: Thing, ability: Key[int], intensity: Rank) -> float:
    """That `succeeds` does, with no shifts."""
    lead = _lead(fighter, ability, intensity)
    if lead >= _AUTOMATIC_FROM and fighter.option(AUTOMATIC_FEATS):
        return 1
    if lead <= _IMPOSSIBLE_FROM and fighter.option(IMPOSSIBLE_FEATS):
        return 0
    return sheet.rank_in(fighter, ability).chance(_colour_needed(lead))


def _lead(fighter: Thing, ability: Key[int] | Rank, intensity: Rank) -> int:
    return RANKS.index(sheet.rank_in(fighter, ability)) - RANKS.index(intensity)


def _colour_needed(lead: int) -> Colour:
    return Colour.GREEN if lead > 0 else Colour.YELLOW if lead == 0 else Colour.RED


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


def _make_feat(scene: Scene, act: Act) -> None:
    succeeds(scene, "feat", act, sheet.column_named(act.word), act.get(INTENSITY))


def _is_alive(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.actor.is_dead:
        yield Refusal("against_rules", f"{act.actor} is dead.")


_RANK_SPELLINGS = [text for rank in RANKS for text in (rank.name, rank.abbreviations.split()[0], str(rank.number))]

FEAT = Move(
    "feat",
    "tries a FEAT on",
    "Rolls on an ability or a rank. Above the intensity it takes green, level with it yellow, and below it red.",
    _make_feat,
    cost=0,
    slots=(word("ABILITY", *sheet.ABILITIES),),
    typed_slots=(word("ABILITY", *sheet.ABILITIES, *_RANK_SPELLINGS),),
    args=(INTENSITY, *ARGS),
    rolls=("feat",),
    checks=(_is_alive,),
    timing=Timing.ANY_TIME,
    while_down=True,
)
