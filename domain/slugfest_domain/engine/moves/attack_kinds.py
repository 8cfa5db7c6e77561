"""What kinds an attack is of, for the standing orders that tell them apart."""

import re
from operator import attrgetter

from slugfest_domain.engine.moves.move import Act, Move
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.scene.thing import Thing
from slugfest_domain.engine.sheets.common_keys import LIKE
from slugfest_domain.engine.sheets.standing_orders import goes_by_kind

_order = attrgetter("defend")
_BLADE = re.compile(
    r"(sword|knife|knives|dagger|blade|\baxe|battleaxe|hatchet|spear|katana|sabre|saber|rapier|machete|scythe|claw)s?\b",
    re.IGNORECASE,
)


def note_kinds(scene: Scene, move: Move, act: Act) -> None:
    """They are kept with the exchange, since its last prompt may come several commands later."""
    if (move.attack or act.ability) and any(map(goes_by_kind, set(map(_order, scene.state.things.values())))):
        scene.set_aside(kinds=_kinds_of(scene, move, act))


def _kinds_of(scene: Scene, move: Move, act: Act) -> tuple[str, ...]:
    is_fired = scene.ruleset.is_fired(act)
    if act.ability is not None:
        if is_fired or act.own_range or move.verb.endswith("throw"):
            return "powers", "ranged"
        return ("powers", "melee", "blades") if _is_blade(act.ability) else ("powers", "melee")
    if act.using is None:
        return ("ranged",) if is_fired or act.own_range else ("unarmed", "melee")
    if is_fired:
        return "guns", "ranged"
    if move.verb.endswith("throw"):
        return "thrown", "ranged"
    return ("weapons", "melee", "blades") if _is_blade(act.using) else ("weapons", "melee")


def _is_blade(gear: Thing) -> bool:
    """Not every game's sheets say whether a weapon has an edge, and there its name must do."""
    sheet = gear.entity.sheet
    return bool(sheet.get("edged", _BLADE.search(f"{gear.entity.name} {sheet.get(LIKE.name, '')}")))
