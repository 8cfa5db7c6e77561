"""The JSON that the Roll20 Rifts sheet exports."""

import re
from typing import Any

from slugfest_domain.kit import Gleaned

_CORE = {
    **{name: name for name in ("ps", "pe", "spd")},
    **{f"character_{name}": name for name in ("name", "height", "weight", "hp", "sdc", "mdc", "ppe", "isp")},
    "character_ar": "natural ar",
}
_STRENGTHS = {"1": "normal", "2": "augmented", "3": "robotic", "3.5": "robotic", "4": "supernatural"}
_BONUSES = {
    **{name: name for name in ("attacks", "initiative", "strike", "parry", "dodge", "roll", "critical")},
    **{name: f"save.{name}" for name in ("magic", "psionics", "disease", "insanity", "possession")},
    "dodge_auto": "auto_dodge",
    "horrorfactor": "save.horror",
    "lethalpoison": "save.poison",
}
_RAISES = ("mod_ps", "mod_pe", "mod_spd", "hp", "sdc", "mdc", "ar", "ppe", "isp")


def _filled(row: dict[str, Any], *names: str) -> str:
    """The first of these fields that is in use. The sheet leaves the others at 0."""
    texts = (str(row.get(name) or "").strip() for name in names)
    return next((text for text in texts if text not in ("", "0")), "")


def _rows(export: dict[str, Any], *sections: str) -> list[dict[str, Any]]:
    lists = (export.get(section) for section in sections)
    return [row for rows in lists if isinstance(rows, list) for row in rows if isinstance(row, dict)]


def _from_attributes(name: object, attributes: dict[str, Any]) -> dict[str, Any]:
    """A whole character's export has the sheet's rows as attributes, named `repeating_SECTION_ROW_FIELD`."""
    sections: dict[str, dict[str, dict[str, Any]]] = {}
    for attribute, value in attributes.items():
        if found := re.fullmatch(r"repeating_([^_]+)_([^_]+)_(.+)", attribute):
            sections.setdefault(found[1], {}).setdefault(found[2], {})[found[3]] = value
    rows = {section: list(each.values()) for section, each in sections.items()}
    return {**rows, "core": {"character_name": name, **attributes}}


def read_export(export: object) -> Gleaned | None:
    """The export leaves out the profile that says which rows count, so a sum of rows is only a guess."""
    if not isinstance(export, dict):
        return None
    attributes = export.get("attribs")
    if isinstance(attributes, dict) and any(key.startswith("character_") for key in attributes):
        export = _from_attributes(export.get("name"), attributes)
    if not isinstance(core := export.get("core"), dict) or "character_name" not in core:
        return None
    cells = {header: _filled(core, name) for name, header in _CORE.items()}
    strength = _filled(core, "character_ps_type", "ps_type")
    cells["strength type"] = _STRENGTHS.get(strength, strength)
    sources, sums, doubts = _rows(export, "h2h", "modifiers"), {}, []
    for name, key in _BONUSES.items():
        stated = [text for row in sources if (text := _filled(row, name))]
        if len(stated) == 1:
            cells[key] = stated[0]
        elif numbers := [int(text) for text in stated if re.fullmatch(r"[-+]?[0-9]{1,6}", text)]:
            sums[key] = min(numbers) if key == "critical" else sum(numbers)
    if sums:
        doubts.append("Several rows give bonuses, and the export does not say which count. All were combined.")
    if raised := [name for name in _RAISES if any(_filled(row, name) for row in sources)]:
        doubts.append(f"Modifier rows change {', '.join(raised)}. They were not applied.")
    worn = [row for row in _rows(export, "armor") if _filled(row, "is_active")]
    if len(worn) == 1:
        cells["armor mdc"] = _filled(worn[0], "mdc", "currentmdc", "mdc_max", "basemdc")
    elif _rows(export, "armor"):
        doubts.append("No one suit of armor is the active one, so none was taken.")
    for section in ("magic", "psionics", "powersabilities"):
        cells[f"powers ({section})"] = "; ".join(map(_power, _rows(export, section)))
    return Gleaned(0, cells, implied=sums, doubt=" ".join(doubts))


def _power(row: dict[str, Any]) -> str:
    costs = [f"{cost} {pool}" for pool in ("ppe", "isp") if (cost := _filled(row, f"{pool}cost"))]
    damage = f"{_filled(row, 'damage', 'damage_starting')} {_filled(row, 'damage_units')}"
    return ", ".join([f"{_filled(row, 'name')}: {damage.strip()} damage", *costs])
