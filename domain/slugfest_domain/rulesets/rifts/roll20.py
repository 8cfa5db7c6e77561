"""Characters from Roll20's three Palladium sheets. Players type freely in them, so most fields are read as cells."""

import re
from dataclasses import replace

from slugfest_domain.kit import Export, Feature, Fields

Keys = dict[str, bool | int | float | str]

_SCORES = {
    **{name: name for name in ("ps", "pe", "spd")},
    **{f"character_{name}": name for name in ("height", "weight", "hp", "sdc", "mdc", "ppe", "isp")},
    "character_ar": "natural ar",
}
_MEGAVERSE = {
    **{f"hth_{name}": name for name in ("strike", "parry", "dodge", "roll", "critical", "entangle", "knockout")},
    "hth_numberattacks": "attacks",
    "initiative": "initiative",
    "hth_damage": "damage_bonus",
    "hth_pullpunch": "pull_punch",
    "hth_death": "death_blow",
    "save_spells": "save.spell",
    "save_psi": "save.psionics",
    "save_horror": "save.horror",
    "save_toxin_lethal": "save.poison",
}
_PLAIN = {
    **{name: name for name in ("hp", "ppe", "isp", "parry", "dodge")},
    "apm": "attacks",
    "init": "initiative",
    "strk": "strike",
    "dam": "damage_bonus",
    "a-body": "armor mdc",
    "stspell": "save.spell",
    "stpsi": "save.psionics",
    "sthf": "save.horror",
    "sttoxic": "save.poison",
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
_WEAPONS = {
    # A section, and the fields of a row's name, damage, range, bonus to strike and payload.
    "weapon": "weapon_name weapon_damage - - -",
    "weaponancient": "weapon_name_ancient weapon_damage_ancient - weapon_strike_ancient -",
    "weaponmodern": "weapon_name_modern weapon_damage_modern weapon_range_modern weapon_strike_modern "
    "weapon_payload_modern",
    "weap": "weap weapd weapr weapb weapc",
    "aweap": "aweap aweapd - aweapb -",
}
_DAMAGE = re.compile(r"(\d{1,3}d\d{1,3}(?: ?[x*×] ?\d{1,3})?(?: ?[-+] ?\d{1,3})?) ?(m\.?d\.?c?\.?|s\.?d\.?c\.?)?", re.I)
_FEET = re.compile(r"([0-9][0-9,]{0,6}) ?(?:ft\.?|feet|')?", re.IGNORECASE)


def _filled(row: Fields, *names: str) -> str:
    """The first of these fields that is in use. The sheets leave the others at 0."""
    return next((text for name in names if (text := row.text(name)) not in ("", "0")), "")


def _cells(core: Fields, headers: dict[str, str]) -> list[tuple[str, str]]:
    return [(header, _filled(core, f"{name}_max", name)) for name, header in headers.items()]


def _read(character: Fields) -> Export | None:
    core = character["core"]
    is_megaverse = bool(core.text("charactertype_select", "character_dc", "hth_numberattacks"))
    is_plain = bool(core.text("damagecapacity", "apm", "strk"))
    if not (is_megaverse or is_plain or core.text("ps", "character_sdc", "character_mdc")):
        return None
    export = Export(core.text("character_name") or character.text("name"), cells=_cells(core, _SCORES))
    if is_megaverse:
        export.cells += _cells(core, _MEGAVERSE)
        _add_body(export, _filled(core, "character_dc_max", "character_dc"), core.text("charactertype_select"))
        _wear(export, [row for row in character["armor"] if _filled(row, "armor_mainbody1")])
    elif is_plain:
        export.cells += _cells(core, _PLAIN)
        _add_body(export, _filled(core, "damagecapacity_max", "damagecapacity"), "")
        _suit_up(export, core.whole("pa-body_max", "pa-body"), character["pweap"])
    else:
        _read_rows(export, character)
    for section, fields in _WEAPONS.items():
        export.features += [_weapon(export, row, *fields.split()) for row in character[section]]
    for section in ("magic", "psionics", "powersabilities", "ability", "cast"):
        export.features += [_power(export, row) for row in character[section]]
    for section in ("gear", "consumable", "minion", "equipment"):
        export.features += [_note(row) for row in character[section]]
    return export


def _suit_up(export: Export, mdc: int, guns: Fields) -> None:
    if mdc > 0:
        export.features.append(Feature("Power armor", f"{mdc} M.D.C.", {"kind": "suit", "mdc": mdc}))
        export.doubts.append("The fighter starts inside the sheet's power armor. Leave it out if it is not worn.")
    for row in guns:
        gun = _weapon(export, row, "pweap", "pweapd", "pweapr", "pweapb", "pweapc")
        export.features.append(replace(gun, values=gun.values | {"mounted": True} if gun.values and mdc > 0 else {}))


def _note(row: Fields) -> Feature:
    name = row.text("name", "gear_name", "consumable_name", "minion_name")
    return Feature(name, ", ".join(str(field.data) for field in row if field.data not in (None, "", "0")))


def _add_body(export: Export, capacity: str, unit: str) -> None:
    if capacity and unit not in ("sdc", "mdc"):
        unit = "sdc" if dict(export.cells).get("hp") else "mdc"
        export.doubts.append(f"The sheet does not say whether {capacity} is S.D.C. or M.D.C. It was taken as {unit}.")
    export.cells.append((unit, capacity))


def _wear(export: Export, suits: list[Fields]) -> None:
    if not suits:
        return
    is_mega = suits[0].text("armortype_select") != "sdc"
    export.cells.append(("armor mdc" if is_mega else "armor sdc", suits[0].text("armor_mainbody1")))
    export.cells.append(("ar", "" if is_mega else _filled(suits[0], "armor_ar")))
    if len(suits) > 1 or suits[0].text("armortype_select") not in ("sdc", "mdc"):
        export.doubts.append(f"The armor worn was taken to be the first, of {'M.D.C.' if is_mega else 'S.D.C.'}")
    export.features += [Feature(row.text("armor_name"), row.text("armor_mainbody1")) for row in suits[1:]]


def _read_rows(export: Export, character: Fields) -> None:
    """This sheet's export leaves out the profile that says which rows count, so a sum of rows is only a guess."""
    strength = _filled(character["core"], "character_ps_type", "ps_type")
    export.cells.append(("strength type", _STRENGTHS.get(strength, strength)))
    sources = [*character["h2h"], *character["modifiers"]]
    for name, key in _BONUSES.items():
        stated = [row for row in sources if _filled(row, name)]
        if len(stated) == 1:
            export.cells.append((key, stated[0].text(name)))
        elif numbers := [row.whole(name) for row in stated]:
            export.implied[key] = min(numbers) if key == "critical" else sum(numbers)
    if export.implied:
        export.doubts.append("Several rows give bonuses, and the export does not say which count. All were combined.")
    if raised := [name for name in _RAISES if any(_filled(row, name) for row in sources)]:
        export.doubts.append(f"Modifier rows change {', '.join(raised)}. They were not applied.")
    worn = [row for row in character["armor"] if _filled(row, "is_active")]
    if len(worn) == 1:
        export.cells.append(("armor mdc", _filled(worn[0], "mdc", "currentmdc", "mdc_max", "basemdc")))
    elif character["armor"]:
        export.doubts.append("No one suit of armor is the active one, so none was taken.")


def _attack(export: Export, name: str, damage: str, reach: str) -> Keys:
    """Nothing, unless the damage is one roll."""
    found = _DAMAGE.fullmatch(damage)
    if not found:
        return {}
    if not found[2]:
        export.doubts.append(f"The sheet does not say whether {name} does M.D. It was taken as S.D.C.")
    is_mega = (found[2] or "").lower().startswith("m")
    keys: Keys = {"damage": re.sub(r"[*×]", "x", found[1].replace(" ", "")) + (" M.D." if is_mega else "")}
    if feet := _FEET.fullmatch(reach):
        keys["range"] = int(feet[1].replace(",", ""))
    elif reach:
        export.doubts.append(f"The range of {name}, “{reach}”, was not used.")
    return keys


def _weapon(export: Export, row: Fields, name: str, damage: str, reach: str, strike: str, payload: str) -> Feature:
    keys = _attack(export, row.text(name), row.text(damage), _filled(row, reach))
    if keys:
        keys = {"kind": "weapon", **keys} | ({"gun": True} if reach != "-" and _filled(row, reach, payload) else {})
        keys |= {"strike": row.whole(strike)} if row.whole(strike) else {}
        keys |= {"pool.ammo": row.whole(payload), "uses": "ammo:1"} if row.whole(payload) > 0 else {}
    return Feature(row.text(name), ", ".join(filter(None, map(row.text, (damage, reach)))), keys)


def _power(export: Export, row: Fields) -> Feature:
    name, reach = row.text("name", "ability_name", "cast"), _filled(row, "range", "ability_range", "castr")
    damage = f"{_filled(row, 'damage', 'damage_starting', 'ability_damage', 'castd')} {row.text('damage_units')}"
    costs = {"ppe": row.whole("ppecost", "castc"), "isp": row.whole("ispcost")}
    costs[row.text("pointsource_select").replace(".", "").lower()] = row.whole("point_amount")
    uses = next((f"{pool}:{cost}" for pool, cost in costs.items() if pool and cost > 0), "")
    if keys := _attack(export, name, damage.strip(), reach):
        keys = {"like": "shoot", **keys} | ({"uses": uses} if uses else {})
    about = row.text("description", "ability_text", "castdesc")
    return Feature(name, ", ".join(filter(None, (damage.strip(), reach, uses, about))), keys)


FORMATS = {"roll20": _read}
