"""One attack, from the roll to whoever ends up hurt."""

from typing import NamedTuple

from slugfest_domain.kit import D20, DAMAGE, Act, Dice, Factor, Note, Scene, Term, Thing
from slugfest_domain.rulesets.rdr import breakdowns, harm, piloting
from slugfest_domain.rulesets.rdr.machines import (
    DISABLED,
    is_berth,
    occupants_of,
    section_at,
    sections_of,
    shell_of,
)
from slugfest_domain.rulesets.rdr.sheet import AC, SCALE
from slugfest_domain.rulesets.rdr.tables import (
    CHART,
    POINTS_PER_WOUND,
    Outcome,
    accessory_at,
    multiplier,
    outcome_of,
)

_STRUCK: Note[tuple[str, ...]] = Note("struck", ())
"""The working machines that an attacker's present blow has met."""


class Arms(NamedTuple):
    """The dice of an attack, and the thing whose scale it has."""

    dice: Dice
    source: Thing


def arms_of(scene: Scene, act: Act) -> Arms:
    """An ability that states no scale has its owner's."""
    weapon, machine = act.using or act.ability, shell_of(scene, act.actor)
    source = weapon or (machine if machine.get(DAMAGE) else act.actor)
    dice = act.own_damage or source[DAMAGE]
    return Arms(dice, act.actor if source.is_ability and not source.states(SCALE) else source)


def strike(scene: Scene, act: Act) -> None:
    scene.note(_STRUCK, (), on=act.actor)
    strike_on(scene, act)


def strike_on(scene: Scene, act: Act) -> None:
    """One target's part of a blow. A machine takes it once, however many of its crew are targets."""
    attacker, shell = act.actor, shell_of(scene, act.target)
    label = "half bonus" if piloting.is_halved(scene, attacker) else "bonus"
    bonus = attacker.term(label, piloting.bonus_of(scene, attacker))
    total, ac = scene.roll("strike", D20, attacker, bonus).total, shell[AC]
    outcome = outcome_of(total, ac)
    scene.record_attack(attacker, act.target, hit=outcome is Outcome.HIT)
    if shell.id in (struck := attacker.recall(_STRUCK)):
        scene.tell(f"{shell} has met this blow already.")
        return
    if shell.is_prop and not shell.has(DISABLED):
        scene.note(_STRUCK, (*struck, shell.id), on=attacker)
    if outcome is Outcome.HIT:
        scene.tell(f"A hit on {shell}.", aside=f"AC {ac}", about=shell)
        _hit(scene, act, shell)
    elif outcome is Outcome.GLANCE:
        scene.tell(f"A glance off {shell}.", aside=f"AC {ac}, margin {ac - total}", about=shell)
        _glance(scene, act, shell, shell.term("margin", total - ac))
    else:
        scene.tell(f"The attack misses {shell}.", aside=f"AC {ac}", about=shell)


def _hit(scene: Scene, act: Act, shell: Thing) -> None:
    part = shell
    if sections := sections_of(scene, shell):
        result = scene.roll("location", D20, act.actor).total
        if (section := _locate(scene, shell, sections, max(result, CHART[0]))) is None:
            return
        part = section
    if part.has(DISABLED) and (victim := _exposed(scene, act, part, shell)):
        scene.tell(f"{part} is disabled, so the hit goes through to {victim}.")
        _damage(scene, act, Outcome.HIT, victim, victim)
    elif wounds := _damage(scene, act, Outcome.HIT, part, shell) // POINTS_PER_WOUND:
        for occupant in occupants_of(scene, part):
            scene.tell(f"1 point in {POINTS_PER_WOUND} reaches {occupant}.")
            harm.wound(scene, occupant, scene.absorb(occupant, wounds), by=act.actor)


def _glance(scene: Scene, act: Act, shell: Thing, margin: Term) -> None:
    if sections := sections_of(scene, shell):
        if section := _locate(scene, shell, sections, scene.roll("location", D20, act.actor, margin).total):
            breakdowns.damage_function(scene, section)
            _damage(scene, act, Outcome.GLANCE, section, shell)
        return
    _damage(scene, act, Outcome.GLANCE, shell, shell)
    if is_berth(shell):
        result = scene.roll("accessory", D20, act.actor, margin).total
        breakdowns.damage_accessory(scene, shell, accessory_at(result))


def _locate(scene: Scene, vehicle: Thing, sections: list[Thing], result: int) -> Thing | None:
    """None below 1, or in a gap that the GM has made in the chart since the start."""
    section = section_at(sections, min(result, CHART[-1]))
    scene.tell(f"It strikes {section}." if section else f"It strikes no section of {vehicle}.")
    return section


def _exposed(scene: Scene, act: Act, part: Thing, shell: Thing) -> Thing | None:
    """Of those inside, the one who was aimed at; or else the first, and one who is standing if there is one."""
    inside = occupants_of(scene, part) + (occupants_of(scene, shell) if shell.has(DISABLED) else [])
    return min(inside, key=lambda fighter: (fighter is not act.target, fighter.is_down), default=None)


def _damage(scene: Scene, act: Act, outcome: Outcome, victim: Thing, defence: Thing) -> int:
    """Rolls the damage against the scale of `defence`, and returns what the victim took."""
    dice, source = arms_of(scene, act)
    times = multiplier(outcome, source[SCALE], defence[SCALE])
    if not times:
        return 0
    scale = Factor("for scale", str(times), source.secret + defence.secret)
    amount = scene.reckon("Damage", scene.roll("damage", dice, act.actor).total, scale, act.share)
    for shielded in dict.fromkeys((act.target, defence, victim)):
        amount = scene.absorb(shielded, amount)
    return harm.wound(scene, victim, amount, by=act.actor)
