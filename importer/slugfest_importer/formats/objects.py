"""Turns an object of JSON or YAML, in whatever shape its author chose, into a roster's cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from slugfest_domain.language.forms import spelled
from slugfest_importer.rosters.headers import MOST_COLUMNS, heads_names, listing_header
from slugfest_importer.rosters.records import BULLET
from slugfest_importer.text import english, figures
from slugfest_importer.text.lexicon import Lexicon, spelling

Object = dict[str, Any]
Cell = tuple[str, str]

_DEEPEST = 6
_NAMING_COLUMNS = 4
_FULL = ("max", "maximum")
_TOTALS = ("total", "totalvalue", "final", "value", "number", "num", "ranknumber", "rankvalue", "score", "secondary")
_RIVALS = (*_TOTALS, "primary", "average", "base", "basevalue", "formula", "dice")
"""Each of these may be the figure that is meant."""
_OWN_VALUE = (
    *(*_TOTALS, "primary", "rank", "currentvalue", "currentrank", "rankname", "primaryvalue", "current"),
    *(*_RIVALS, "roll", "rate", "ratefeet", "walk", "land", "ground", "raw", "text"),
)
"""The fields that may hold a label's value, the likeliest first."""
_ADDED = ("modifier", "mod", "bonus", "plus")
_GROUPS = {"health", "life", "durability", "resources", "status", "scores", "abilityscores", "attribs", "attrs", "data"}
_CREATURE_LISTS = ("fighters", "creatures", "monsters", "npcs", "characters", "villains", "heroes", "party")
_NAMES = ("name", "label", "title", "powername", "weaponname", "power", "weapon", "attack", "item")
_DAMAGES = ("damage", "damageformula", "damagedice", "damageroll", "damagedie", "dmg", "dice", "die")
_IS_MEGA = ("megadamage", "ismegadamage", "md", "ismd", "mdc")
_RANKS = ("rank", "currentrank", "rankname", "value", "ranknumber", "rankvalue")
_UNLABELLED = ("notes", "description", "desc", "text", "effect")
_COUNTS = ("count", "number", "times", "num")
_OWN_OUTPUT = ("remarks", "values", "line", "implied", "words", "ruleset")


def _field(fields: Object, names: tuple[str, ...]) -> str | None:
    """The first of these that is filled in, however it is spelled."""
    filled = {
        spelling(key): key for key, value in islice(fields.items(), MOST_COLUMNS) if value not in (None, "", [], {})
    }
    return next((filled[name] for name in names if name in filled), None)


def _keys(fields: Iterable[str], lexicon: Lexicon) -> set[str]:
    """The sheet's keys that these fields are labels of."""
    entries = filter(None, map(lexicon.entry, fields))
    return {label.key for entry in entries for label in (entry.labels or entry.terse)[:1]} - {""}


def by_name(value: Any, lexicon: Lexicon) -> Any:
    """A list such as `[{"name": "PS", "value": 26}, …]` is a table of figures, and becomes an object."""
    if not (isinstance(value, list) and value and all(isinstance(each, dict) for each in value)):
        return value
    for column in list(value[0])[:_NAMING_COLUMNS]:
        table = {_written(row.get(column)): {key: it for key, it in row.items() if key != column} for row in value}
        has_values = all(_field(each, (*_FULL, *_OWN_VALUE)) for name, each in table.items() if lexicon.entry(name))
        if has_values and len(_keys(table, lexicon)) >= min(3, len(value) / 2 + 0.5):
            return table
    return value


def is_creature(document: Object, lexicon: Lexicon) -> bool:
    """It has a figure, or a part that holds its figures, and no list of creatures."""
    own = len(_keys(document, lexicon))
    for header, value in document.items():
        first = value[0] if isinstance(value, list) and value and isinstance(value[0], dict) else {}
        is_listed = own < 2 and len(_keys(first, lexicon)) > 2 and not lexicon.entry(header)
        if is_listed or (isinstance(value, list) and header.lower() in _CREATURE_LISTS):
            return False
    entries = filter(None, map(lexicon.entry, document))
    if any(entry.labels or entry.terse or (entry.heading and entry.heading.kind == "stats") for entry in entries):
        return True
    parts = {header: each for header, each in document.items() if isinstance(each, dict) and "name" not in each}
    is_named = isinstance(document.get("name"), str)
    return any(_is_a_group(header, each, lexicon, set() if is_named else None) for header, each in parts.items())


def cells(document: Object, lexicon: Lexicon, name: str) -> list[Cell]:
    """`name` is what the object is filed under. A name of its own may stand in a part such as `profile`."""
    parts = (each for header, each in document.items() if isinstance(each, dict) and _is_about_itself(header, lexicon))
    names = (each[key] for each in (document, *parts) for key in each if heads_names(key, lexicon))
    name = next((each for each in (*names, document.get("title"), name) if each and isinstance(each, str)), "")
    return [*_cells(document, lexicon, set(), 0), ("name", name)]


def _is_about_itself(header: str, lexicon: Lexicon) -> bool:
    return not (english.OTHER_THING.search(english.as_words(header)) or listing_header(header, lexicon))


def _is_a_group(header: str, fields: Object, lexicon: Lexicon, stated: set[str] | None) -> bool:
    """Its fields are the creature's own. Under an unknown header they are if few repeat those `stated`."""
    entry, keys = lexicon.entry(header), _keys(fields, lexicon)
    heading = entry.heading if entry else None
    if (heading and heading.kind == "stats") or _are_bonuses(header):
        return True
    if entry and entry.labels and _field(fields, (*_FULL, *_OWN_VALUE)):
        return False
    if heading and (heading.lists_powers or heading.kind not in ("aside", "brief")):
        return heading.lists_powers and len(keys) >= max(3, len(fields) / 2)
    if keys and spelling(header) in _GROUPS:
        return True
    is_its_own = stated is not None and len(keys - stated) > len(keys & stated) and _is_about_itself(header, lexicon)
    return is_its_own and len(keys) >= (1 if heading else 2)


def _cells(document: Object, lexicon: Lexicon, stated: set[str], depth: int) -> Iterator[Cell]:
    stated |= _keys(document, lexicon)
    plain = ((header, each) for header, each in document.items() if not isinstance(each, dict | list))
    outer = _keys((header for header, each in plain if re.search(r"\d", str(each))), lexicon)
    for header, written in document.items():
        entry, value = lexicon.entry(header), by_name(written, lexicon)
        heading = entry.heading if entry else None
        if entry and not heading and isinstance(value, list) and len(value) == 1:
            value = value[0]
        if header in _OWN_OUTPUT or (depth and heading is english.NAME):
            continue
        family = "pool" if header == "pools" else "save" if heading and heading.kind == "saves" else ""
        if not isinstance(value, dict):
            is_read_whole = entry and any(label.read for label in entry.labels)
            is_a_list = isinstance(value, list) and listing_header(header, lexicon) and not is_read_whole
            yield header, "".join(BULLET + _entry(each) for each in value) if is_a_list else _written(value)
        elif family:
            yield from ((_member(family, name, lexicon), _written(each)) for name, each in value.items())
        elif depth < _DEEPEST and _is_a_group(header, value, lexicon, stated):
            # What the creature itself states wins. Under a longer header, the repeat is only reported.
            part = {f"{header} {name}" if _keys([name], lexicon) & outer else name: it for name, it in value.items()}
            inner = _cells(part, lexicon, stated, depth + 1)
            yield from ((_as_bonus(name, lexicon) if _are_bonuses(header) else name, cell) for name, cell in inner)
        elif _field(value, _NAMES) and _field(value, ("damage", "dmg")):
            yield header, _written(value)
        elif entry and (entry.labels or entry.terse) and (own := _value(header, value, lexicon)):
            yield own
            beside = ((f"{header} {name}", each) for name, each in islice(value.items(), MOST_COLUMNS))
            yield from ((name, _written(each)) for name, each in beside if _keys([name], lexicon) - stated)
        elif listing_header(header, lexicon) and not _field(value, _NAMES):
            named = {english.as_words(header): value} if _field(value, _DAMAGES) else value
            yield header, "".join(BULLET + _entry(each, name) for name, each in named.items())
        elif not heads_names(header, lexicon):
            yield header, _written(value)


def _value(header: str, fields: Object, lexicon: Lexicon, depth: int = 0) -> Cell | None:
    """A label's value among its details. A rival, such as the base beside the total, goes after it in brackets."""
    keys = _keys([header], lexicon)
    for kind, each in islice(fields.items(), MOST_COLUMNS):
        if spelling(kind) not in ("", *_FULL, *_OWN_VALUE) and _keys([f"{header} {kind}"], lexicon) & keys:
            return f"{header} {kind}", _written(each)
    if rolled := _dice(fields):
        return header, rolled
    is_a_pool = any(map(lexicon.is_pool, keys))
    name = _field(fields, (*_FULL, *_OWN_VALUE) if is_a_pool else _OWN_VALUE)
    if name is None or depth > _DEEPEST:
        return None

    def read(field: str) -> str:
        inner = _value(header, fields[field], lexicon, depth + 1) if isinstance(fields[field], dict) else None
        return inner[1] if inner else _written(fields[field])

    taken = read(name)
    rivals = (read(each) for each in fields if each != name and spelling(each) in _RIVALS and spelling(name) in _RIVALS)
    rival = next((each for each in rivals if each[:1].isdecimal() and each != taken), "")
    added = _written(fields[more]) if spelling(name).startswith("base") and (more := _field(fields, _ADDED)) else ""
    if re.fullmatch(r"\d{1,6} [-+]?[1-9]\d{0,5}", f"{taken} {added}"):
        rival = str(int(taken) + int(added))
    return header, f"{taken} ({rival})" if rival else taken


def _dice(fields: Object) -> str:
    """`{"count": 2, "sides": 8, "modifier": 1}` is 2d8+1, and with no sides it is 2+1."""
    count, sides, more = (
        _written(fields[name]) if (name := _field(fields, names)) else ""
        for names in ((*_COUNTS, "dice", "base"), ("sides", "die", "faces"), _ADDED)
    )
    is_hit_dice = not sides and not _field(fields, ("base", "total", "value"))
    if not count.isdecimal() or not (sides.lstrip("d").isdecimal() or (more and is_hit_dice)):
        return ""
    bonus = f"{int(more):+}" if re.fullmatch(r"[-+]?[1-9]\d{0,5}", more) else ""
    return f"{count}{'d' if sides else ''}{sides.lstrip('d')}{bonus}"


def _are_bonuses(header: str) -> bool:
    return spelling(header).endswith(("bonuses", "modifiers"))


def _as_bonus(header: str, lexicon: Lexicon) -> str:
    """Among `bonuses`, `damage` is the damage bonus, and `attacks` may be all of them or only those added."""
    entry = lexicon.entry(header)
    if entry and entry.heading and lexicon.entry(f"{header} bonus"):
        return f"{header} bonus"
    return f"{header} (as a bonus)" if entry and entry.labels and not entry.labels[0].bonus else header


def _member(family: str, name: str, lexicon: Lexicon) -> str:
    """The header for one of `pools` or `saves`, which the game may know by a label."""
    known = lexicon.entry(name if family == "pool" else f"save vs {name}")
    if not (known and known.labels):
        return f"{family}.{name}"
    return name if family == "pool" else known.labels[0].key


def _entry(value: Any, name: str = "") -> str:
    """One line of a list of weapons or powers."""
    own_name, details = _parts(value, 0) if isinstance(value, dict) else ("", _written(value))
    if (own_name or name) and details.startswith("damage "):
        return f"{own_name or name} ({details})."  # With a colon, a name such as `Weapon` would be a heading.
    return ": ".join(filter(None, (own_name or name, details)))


def _parts(thing: Object, depth: int) -> tuple[str, str]:
    """Its name, and its details with the damage or the rank first."""
    inner = (each for key, each in thing.items() if key in ("values", "system", "data") and isinstance(each, dict))
    fields = {key: each for part in (thing, *inner) for key, each in part.items() if key not in ("kind", "like")}
    texts = {key: _written(each, depth + 1) for key, each in fields.items() if key not in ("values", "system", "data")}
    name, damage = (texts.pop(_field(texts, names) or "", "") for names in (_NAMES, _DAMAGES))
    unit = next((text for text in texts.values() if re.fullmatch(figures.DAMAGE_UNIT, text, re.IGNORECASE)), "")
    unit = unit or ("M.D." if texts.get(_field(texts, _IS_MEGA) or "", "").lower() in ("true", "yes") else "")
    rank = " ".join(dict.fromkeys(texts.pop(key) for each in _RANKS if (key := _field(texts, (each,)))))
    rest = (text if spelling(key) in _UNLABELLED else f"{key} {text}" for key, text in texts.items() if text)
    return name, ", ".join(filter(None, (damage and f"damage {damage} {unit}".strip(), rank, *rest)))


def _written(value: Any, depth: int = 0) -> str:
    """As a person would write it in a cell."""
    if value is None or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        return ", ".join(filter(None, (_written(each, depth + 1) for each in value)))
    if isinstance(value, dict) and len(value) == 2 and _field(value, ("current", "value")) and _field(value, _FULL):
        return _written(value[_field(value, _FULL) or ""], depth + 1)
    if isinstance(value, dict):
        name, details = _parts(value, depth)
        count = _written(value.get(_field(value, _COUNTS) or ""), depth + 1)
        times = f"{count} x " if count.isdecimal() and int(count[:3]) > 1 else ""
        return f"{times}{name} ({details})" if name and details else times + name if name else _dice(value) or details
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return spelled(value)
