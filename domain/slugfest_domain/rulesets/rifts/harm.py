"""Where damage goes: armor, then S.D.C., hit points or M.D.C."""

from slugfest_domain.kit import Scene, Thing, figure
from slugfest_domain.rulesets.rifts import grips
from slugfest_domain.rulesets.rifts.punches import MD, SDC_UNIT
from slugfest_domain.rulesets.rifts.sheet import AR, ARMOR, ARMOR_MDC, HP, MDC, NATURAL_AR, PE, SDC

SDC_PER_MD = 100


def in_mega(amount: int, unit: str) -> int:
    """S.D.C. damage counts only in full hundreds, and no remainder is kept."""
    return amount if unit == MD else amount // SDC_PER_MD


def in_structural(amount: int, unit: str) -> int:
    return amount * SDC_PER_MD if unit == MD else amount


def is_mega(thing: Thing) -> bool:
    return thing.get(MDC) is not None


def wears_mega_armor(thing: Thing) -> bool:
    return (thing.get(ARMOR_MDC) or 0) > 0


def as_built(prop: Thing) -> int:
    """Its undamaged strength, in S.D.C."""
    return prop.maximum(MDC) * SDC_PER_MD if is_mega(prop) else prop.maximum(SDC)


def felt_by(thing: Thing, amount: int, unit: str) -> int:
    """How much of a blow counts against this thing, in S.D.C."""
    mega = is_mega(thing) or wears_mega_armor(thing)
    return in_mega(amount, unit) * SDC_PER_MD if mega else in_structural(amount, unit)


def strike_home(scene: Scene, victim: Thing, amount: int, unit: str, *, by: Thing, strike: int | None) -> None:
    """A blow that has hit. One that needed no strike roll meets no Armor Rating."""
    record(scene, victim, amount, unit, by)
    amount = scene.absorb(victim, amount)
    if wears_mega_armor(victim):
        _drain_mega(scene, victim, amount, unit, armor=True)
        return
    if unit != MD:
        if victim.get(ARMOR) and (victim.get(AR) is None or _is_stopped(strike, victim.get(AR))):
            scene.confide(f"The blow lands on {victim}'s armor.", about=victim)
            amount = scene.drain(victim, amount, ARMOR)
        if amount and _is_stopped(strike, victim.get(NATURAL_AR)):
            rating = f"natural A.R. {figure(victim[NATURAL_AR])}"
            scene.tell(f"The blow does not get through to {victim}.", aside=rating, about=victim)
            return
    wound(scene, victim, amount, unit)


def _is_stopped(strike: int | None, rating: int | None) -> bool:
    return strike is not None and rating is not None and strike <= rating


def record(scene: Scene, victim: Thing, amount: int, unit: str, by: Thing | None) -> None:
    scene.record_damage(victim, amount, unit or SDC_UNIT, by=by, worth=in_structural(1, unit))


def wound(scene: Scene, victim: Thing, amount: int, unit: str) -> None:
    if is_mega(victim):
        _drain_mega(scene, victim, amount, unit, armor=False)
    else:
        scene.drain(victim, in_structural(amount, unit), SDC, HP, overdraw=True)
    assess(scene, victim)


def _drain_mega(scene: Scene, victim: Thing, amount: int, unit: str, *, armor: bool) -> None:
    if amount and not in_mega(amount, unit):
        scene.confide(f"Less than {SDC_PER_MD} S.D.C. does nothing to {victim}'s M.D.C.", about=victim)
    scene.drain(victim, in_mega(amount, unit), ARMOR_MDC if armor else MDC, overdraw=not armor)


def assess(scene: Scene, thing: Thing) -> None:
    left = thing.get(MDC) if is_mega(thing) else thing.get(HP if thing.is_fighter else SDC)
    if left is None:
        return
    if thing.is_fighter:
        scene.mark(thing, "unconscious", left <= 0)
        scene.mark(thing, "dead", left < -thing[PE])
        grips.review(scene, thing)
    else:
        scene.mark(thing, "useless", left == 0)
        scene.mark(thing, "destroyed", left < 0)
