"""A fighter's combat values just now: the last manoeuvre, skill levels, and what hampers them."""

from collections.abc import Iterator

from slugfest_domain import kit
from slugfest_domain.kit import Act, Key, Note, Refusal, Scene, Term, Thing
from slugfest_domain.rulesets.champions import bonds, presence, sheet
from slugfest_domain.rulesets.champions.options import PRONE_DCV
from slugfest_domain.rulesets.champions.strength import per
from slugfest_domain.rulesets.champions.tables import manoeuvre

AIMING, BLOCKING, BRACED, DODGING = "aiming", "blocking", "braced", "dodging"

LEVELS = Key(
    "levels",
    kit.choice("ocv", "dcv"),
    "Where the fighter's skill levels go; OCV unless given",
    suits=lambda scene, act: bool(act.actor.get(sheet.LEVELS)),
)

_MANOEUVRE_DCV = Note("manoeuvre_dcv", 0)
_IS_BRACED = Note("braced", False)
_AIMED_AT = Note("aimed_at", "")
_ANYBODY = "*"


def levels_of(fighter: Thing) -> int:
    return fighter.get(sheet.LEVELS) or 0


def levels_on(act: Act, value: str) -> int:
    return levels_of(act.actor) if (act.get(LEVELS) or "ocv") == value else 0


def has_levels(scene: Scene, act: Act) -> Iterator[Refusal]:
    if act.get(LEVELS) and not levels_of(act.actor):
        yield Refusal("against_rules", f"{act.actor} has no skill levels to assign. Leave out levels=.")


def take_stance(scene: Scene, fighter: Thing, dcv: int = 0, *, dodging: bool = False, braced: bool = False) -> None:
    """Each manoeuvre's DCV replaces that of the one before."""
    scene.note(_MANOEUVRE_DCV, dcv, on=fighter)
    scene.mark(fighter, DODGING, dodging)
    scene.note(_IS_BRACED, braced, on=fighter)
    scene.mark(fighter, BRACED, braced)


def dodge_bonus(fighter: Thing) -> int:
    return manoeuvre(fighter, "dodge").dcv + levels_of(fighter)


def gain_by_stance(fighter: Thing, dcv: int) -> int:
    return dcv - fighter.recall(_MANOEUVRE_DCV)


def ocv_terms(fighter: Thing, *, ranged: bool = False) -> tuple[Term, ...]:
    own = sheet.combat_value(fighter, sheet.OCV)
    if not bonds.is_flashed(fighter):
        return (fighter.term("OCV", own),)
    return fighter.term("OCV", own), fighter.term(bonds.FLASHED, (0 if ranged else per(own, 2)) - own)


def dcv(target: Thing) -> int:
    if not target.is_fighter or target.is_down:
        return 0
    daunted = presence.level(target)
    if daunted >= presence.COWED or bonds.is_entangled(target):
        return 0
    stance = dodge_bonus(target) if target.has(DODGING) else target.recall(_MANOEUVRE_DCV)
    full = sheet.combat_value(target, sheet.DCV) + stance
    is_halved = (
        target.has("stunned")
        or daunted == presence.AWED
        or target.recall(_IS_BRACED)
        or bonds.is_flashed(target)
        or (target.has("prone") and target.option(PRONE_DCV) == "half")
    )
    return min(full, per(full, 2)) if is_halved else full


def take_aim(scene: Scene, fighter: Thing, target: Thing | None) -> None:
    scene.note(_AIMED_AT, target.id if target else _ANYBODY, on=fighter)
    scene.mark(fighter, AIMING, True)


def is_aiming_at(fighter: Thing, target: Thing) -> bool:
    return fighter.has(AIMING) and fighter.recall(_AIMED_AT) in (_ANYBODY, target.id)


def lose_aim(scene: Scene, fighter: Thing) -> None:
    if fighter.has(AIMING):
        scene.note(_AIMED_AT, "", on=fighter)
        scene.mark(fighter, AIMING, False)
