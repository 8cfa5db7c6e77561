"""From a reading to the set-up commands that add its creatures."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from slugfest_domain import Limits, Refusal
from slugfest_domain.engine.sheets.common_keys import MOST_NOTES
from slugfest_domain.kit import Ruleset, dice, half_up
from slugfest_domain.language.forms import LONGEST_NOTE
from slugfest_domain.language.text import folded, tidy
from slugfest_domain.language.typed_commands import Add, AddAbility, Correct, Give, SetUp
from slugfest_domain.registry import ruleset_named
from slugfest_domain.templates.names import LONGEST_NAME, FreeNames
from slugfest_importer.result import Creature, Gear, Note, Plain, Reading
from slugfest_importer.text.encodings import UNPRINTABLE

_QUOTES = re.compile('["“”„]')
_NOT_IN_A_KEY = re.compile(r"[^\w-]")
_LONGEST_NOTE_NAME = 36
_NOTES_IN_A_COMMAND = 5


def to_script(reading: Reading, taken: Iterable[str] = ()) -> str:
    """Commands for `Command(text, script=True)`. A name that is among `taken`, or comes twice, gets a number."""
    return "".join(f"{command.text}\n" for command in to_commands(reading, taken))


def to_commands(reading: Reading, taken: Iterable[str] = ()) -> list[SetUp]:
    names, ruleset = FreeNames(taken, counts_on=False), ruleset_named(reading.ruleset)
    return [command for creature in reading.creatures for command in _commands(ruleset, creature, names)]


def _safe_name(name: str) -> str:
    """`@` starts an id."""
    return _one_line(name, "'").lstrip("@ ")[:LONGEST_NAME].strip() or "Unnamed"


def typed_value(ruleset: Ruleset, key: str, value: Plain) -> Plain:
    """Dice for a score that is not a pool become their average, because `add` rolls only pools."""
    try:
        known = ruleset.fighter_set.find(key)
        if isinstance(value, str) and known and known.kept_as == "value" and known.form.kind in ("whole", "number"):
            return half_up(dice(value).mean) if dice(value).count else value
    except Refusal:
        pass
    return value


def is_absent(ruleset: Ruleset, key: str, value: Plain) -> bool:
    """Sheets write 0 for a vital pool that a fighter lacks, and an empty one would fell them."""
    return value == 0 and any(each.name == key and each.vital for each in ruleset.fighter_keys)


def _commands(ruleset: Ruleset, creature: Creature, names: FreeNames) -> Iterator[SetUp]:
    stated = {each.key: each.value for each in (*creature.implied, *creature.values)}
    values = {key: typed_value(ruleset, key, each) for key, each in stated.items() if not is_absent(ruleset, key, each)}
    # A hidden fighter's weapon must not be seen lying there before it is taken.
    hidden: dict[str, Plain] = {"hidden": values["hidden"]} if values.get("hidden") else {}
    # One past the limit is enough for the encounter to refuse them.
    for _ in range(min(creature.count, Limits().fighters + 1)):
        name = names.claim(_safe_name(creature.name), numbered=creature.count > 1)
        yield Add("fighter", name, values=_safe(values))
        carrier = name
        for item in sorted(creature.items, key=lambda item: not _is_machine(item)):
            item_name = names.claim(_safe_name(item.name))
            yield Add("prop", item_name, values=_safe(item.values | hidden))
            if _is_machine(item) and carrier == name:
                carrier = item_name
                yield Correct(name, values={"in": carrier})
                continue
            if not _is_machine(item):
                yield Give(item_name, carrier if "mounted" in item.values else name)
            if hidden and "hidden" not in item.values:
                yield Correct(item_name, values={"hidden": False})
        for ability in creature.abilities:
            yield AddAbility(_safe_name(ability.name), name, values=_safe(ability.values))
        notes = list(_note_keys(creature.notes).items())
        for first in range(0, len(notes), _NOTES_IN_A_COMMAND):
            yield Correct(name, values=dict(notes[first : first + _NOTES_IN_A_COMMAND]))


def _is_machine(item: Gear) -> bool:
    return item.values.get("kind") in ("suit", "robot")


def _note_keys(notes: Iterable[Note]) -> dict[str, Plain]:
    """As many as a sheet holds, each cut to fit, and numbered where two have one name."""
    keys: dict[str, Plain] = {}
    for note in islice(notes, MOST_NOTES):
        words = " ".join(_NOT_IN_A_KEY.sub(" ", folded(note.name)).split())
        stem = f"note.{words.lstrip('0123456789_ -')[:_LONGEST_NOTE_NAME].strip(' -') or 'note'}"
        key = next(
            key for key in (stem, *(f"{stem} {number}" for number in range(2, MOST_NOTES + 1))) if key not in keys
        )
        text = _one_line(note.text, "’") or _one_line(note.name, "’") or "-"
        keys[key] = text if len(text) <= LONGEST_NOTE else f"{text[: LONGEST_NOTE - 3]}..."
    return keys


def _safe(values: Mapping[str, Plain]) -> dict[str, Plain]:
    return {_one_line(key, "’"): _one_line(it, "’") if isinstance(it, str) else it for key, it in values.items()}


def _one_line(text: str, quote: str) -> str:
    """The log keeps a command as text, in which a name or a value cannot hold a double quote."""
    return tidy(UNPRINTABLE.sub(" ", _QUOTES.sub(quote, text)))
