"""Hit points, and the conditions that follow them."""

from slugfest_domain.kit import Scene, Thing
from slugfest_domain.rulesets.rdr.breakdowns import follow_sections
from slugfest_domain.rulesets.rdr.machines import DISABLED, sections_of, shell_of
from slugfest_domain.rulesets.rdr.sheet import HP, LEVEL


def wound(scene: Scene, thing: Thing, amount: int, *, by: Thing | None) -> int:
    """Returns what it took. A prop stops at 0, and the rest of that blow goes nowhere."""
    hp = thing.get(HP)
    taken = amount if hp is None or thing.is_fighter else min(amount, max(0, hp))
    scene.record_damage(thing, taken, by=by)
    if taken < amount:
        scene.tell(f"The other {amount - taken:,} goes nowhere.")
    if taken:
        scene.drain(thing, taken, HP, overdraw=True)
        assess(scene, thing)
    return taken


def assess(scene: Scene, thing: Thing) -> None:
    hp = thing.get(HP)
    if thing.is_fighter:
        scene.mark(thing, "unconscious", thing[HP] <= 0)
        scene.mark(thing, "dead", thing[HP] <= -thing[LEVEL])
        return
    if hp is not None and not sections_of(scene, thing):
        scene.mark(thing, DISABLED, hp <= 0)
    follow_sections(scene, shell_of(scene, thing))
