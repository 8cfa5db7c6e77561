"""What the header of a roster's column means."""

import re

from slugfest_importer.text import english
from slugfest_importer.text.lexicon import Entry, Lexicon, spelling
from slugfest_importer.text.markup import GLYPHS

HEADER_SEARCH = 40
MOST_COLUMNS = 600

# These head a column of names, but are no label in running text.
_WHO = ("who", "foe", "enemy", "opponent")
_BONUS_LEAD = re.compile(r"^(?:bonus\s|\+\s?)?(?:to|on)\s", re.IGNORECASE)
BRACKETED = re.compile(
    r"\s*[(\[]([^()\[\]]{0,30})[)\]]|[\s_,]+(?:in[\s_])?(lbs?|kg|ft|feet|cm|m|pounds|inches|in|base)\.?$", re.IGNORECASE
)


def header_entry(header: str, lexicon: Lexicon) -> Entry | None:
    return lexicon.entry(header) or lexicon.entry(BRACKETED.sub("", header[:80].translate(GLYPHS)))


def without_lead(header: str, lexicon: Lexicon) -> str:
    """A bonus is often headed as it is spoken: `To Strike`, `Bonus to Parry`."""
    rest = _BONUS_LEAD.sub("", header)
    entry = None if rest == header or header_entry(header, lexicon) else header_entry(rest, lexicon)
    return rest if entry and any(label.bonus for label in entry.labels) else header


def listing_header(header: str, lexicon: Lexicon) -> str:
    """The heading for powers, weapons or attacks that it is, or that it ends in as `magicAbilities` does."""
    known = header if header_entry(header, lexicon) else english.as_words(header).rpartition(" ")[2]
    heading = entry.heading if (entry := header_entry(known, lexicon)) else None
    is_a_list = heading and (heading.lists_powers or heading.kind in ("weapons", "attacks"))
    return known if is_a_list and (known == header or spelling(known) not in ("damage", "dmg", "special")) else ""


def heads_names(header: str, lexicon: Lexicon) -> bool:
    entry = header_entry(header, lexicon)
    return spelling(header) in _WHO if entry is None else entry.heading in (english.NAME, english.OTHER_NAME)


def name_column(headers: list[str], lexicon: Lexicon) -> int | None:
    """`Name` wins over `Character`, and that over `Who` and `Alias`. Failing those, an unknown first column."""
    headings = [entry.heading if (entry := header_entry(header, lexicon)) else None for header in headers]
    if named := [at for at, heading in enumerate(headings) if heading is english.NAME]:
        return min(named, key=lambda at: "name" not in spelling(headers[at]))
    if who := [at for at, header in enumerate(headers) if spelling(header) in _WHO and not headings[at]]:
        return min(who, key=lambda at: _WHO.index(spelling(headers[at])))
    first = int(len(headers) > 1 and spelling(headers[0]) in english.NUMBER_HEADERS)
    if headers and not header_entry(headers[first], lexicon):
        return first
    return headings.index(english.OTHER_NAME) if english.OTHER_NAME in headings else None


def count_labels(cells: list[str], lexicon: Lexicon) -> int:
    entries = (header_entry(cell, lexicon) for cell in cells[:MOST_COLUMNS] if cell)
    return sum(bool(entry and (entry.labels or entry.terse)) for entry in entries)
