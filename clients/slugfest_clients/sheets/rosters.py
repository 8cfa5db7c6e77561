"""Reads a table with a creature in each row, or in each column."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest

from slugfest_clients.sheets import english
from slugfest_clients.sheets.blocks import UNNAMED, Text
from slugfest_clients.sheets.figures import unit_in
from slugfest_clients.sheets.grids import COLUMN_WORDS, cells_of, lists_weapons
from slugfest_clients.sheets.lexicon import Entry, Lexicon, spelling
from slugfest_clients.sheets.markup import GLYPHS, Line, plain_lines
from slugfest_clients.sheets.result import Creature, Remark
from slugfest_clients.sheets.spaced import with_tabs
from slugfest_clients.sheets.tally import Source, Tally, Trust
from slugfest_domain.kit import Gleaned

_HEADER_SEARCH = 40
_MOST_COLUMNS = 600
_LONGEST_CELL = 4_000
_FIGURES_OF_A_BLOCK = 3
_BONUS_LEAD = re.compile(r"^(?:bonus\s|\+\s?)?(?:to|on)\s", re.IGNORECASE)
_BRACKETED = re.compile(
    r"\s*[(\[]([^()\[\]]{0,30})[)\]]|[\s_,]+(?:in[\s_])?(lbs?|kg|ft|feet|cm|m|pounds|inches|in)\.?$", re.IGNORECASE
)
_GROUPED = re.compile(r"\d{1,3}(?: \d{3})+(?:[.,]\d+)?")
_EXPONENT = re.compile(r"[-+]?\d(?:[.,]\d{1,15})?E[-+]?\d\d?", re.IGNORECASE)
_NO_VALUE = re.compile(r"n/?a|none|null|nil|[-–—?_.]*", re.IGNORECASE)
_BARE_FIGURES = re.compile(r"\d [-+]?\d")
_TIMES = re.compile(r" \(?[x×] ?([1-9]\d{0,2})\)?$")
_SUMMARY = re.compile(r"(?:grand\s+|sub-?)?totals?:?|sum|averages?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Record:
    """One creature's cells, each with its header. `extra` is what a format's own reader adds."""

    line: int
    cells: list[tuple[str, str]]
    extra: Gleaned = field(default_factory=lambda: Gleaned(0))


@dataclass(slots=True)
class Roster:
    records: list[Record] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)


def roster_in_text(text: str, lexicon: Lexicon) -> Roster | None:
    """Tries each way of parting cells, and takes the one whose header is best understood."""
    lines = with_tabs(text.split("\n"), lexicon)
    head = lines[:_HEADER_SEARCH]
    tried = [(_header_score(list(_rows(head, parting)), lexicon), parting) for parting in ("\t", ";", ",", "|", "  ")]
    score, parting = max(tried, key=lambda each: each[0])
    if score:
        return roster_in(list(_rows(lines, parting)), lexicon, is_exact=parting == "  ")
    turned = (
        roster_in(list(_rows(lines, parting)), lexicon)
        for parting in "\t;,|"
        if sum(parting in line for line in head) > 2
    )
    return next(filter(None, turned), None) or _turned(_aligned_rows(lines), lexicon)


def _aligned_rows(lines: list[str]) -> list[Row]:
    """Cells parted by spaces, where an indent stands for an empty first one."""
    rows = (row for row in _rows(lines[:_HEADER_SEARCH], "  ") if any(row.cells))
    if any(line.strip() for line in lines[_HEADER_SEARCH:]):
        return []
    return [Row(row.line, ["", *row.cells]) if lines[row.line - 1].startswith("   ") else row for row in rows]


def _rows(lines: list[str], parting: str) -> Iterator[Row]:
    if parting in ("|", "  "):
        for line in plain_lines("\n".join(lines)):
            yield Row(line.number, cells_of(line.text) if parting == "|" else line.text.split("  "))
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=parting, skipinitialspace=parting != "\t")
    start = 1
    try:
        for cells in reader:
            yield Row(start, [cell.strip() for cell in cells])
            start = reader.line_num + 1
    except csv.Error:
        yield Row(start, ["An unclosed quote", *[""] * _MOST_COLUMNS, "…"])


def _entry(header: str, lexicon: Lexicon) -> Entry | None:
    return lexicon.entry(header) or lexicon.entry(_BRACKETED.sub("", header[:80].translate(GLYPHS)))


def _without_lead(header: str, lexicon: Lexicon) -> str:
    """A bonus is often headed as it is spoken: `To Strike`, `Bonus to Parry`."""
    rest = _BONUS_LEAD.sub("", header)
    entry = None if rest == header or _entry(header, lexicon) else _entry(rest, lexicon)
    return rest if entry and any(label.bonus for label in entry.labels) else header


def _is_name(header: str, lexicon: Lexicon) -> bool:
    entry = _entry(header, lexicon)
    return entry is not None and entry.heading in (english.NAME, english.OTHER_NAME)


def _name_column(headers: list[str], lexicon: Lexicon) -> int | None:
    """`Name` wins over `Character`, and that over `Alias`. With none of them, it is an unknown first column."""
    headings = [entry.heading if (entry := _entry(header, lexicon)) else None for header in headers]
    if named := [at for at, heading in enumerate(headings) if heading is english.NAME]:
        return min(named, key=lambda at: "name" not in spelling(headers[at]))
    first = int(len(headers) > 1 and spelling(headers[0]) in english.NUMBER_HEADERS)
    if headers and not _entry(headers[first], lexicon):
        return first
    return headings.index(english.OTHER_NAME) if english.OTHER_NAME in headings else None


def _known(cells: list[str], lexicon: Lexicon) -> int:
    entries = (_entry(cell, lexicon) for cell in cells[:_MOST_COLUMNS] if cell)
    return sum(bool(entry and (entry.labels or entry.terse)) for entry in entries)


def _is_header(cells: list[str], lexicon: Lexicon) -> bool:
    filled = [cell for cell in cells if cell]
    known = _known(filled, lexicon)
    if not known or sum(bool(re.search(r"[1-9:]", cell.rstrip(":"))) for cell in filled) > len(filled) / 4:
        return False
    if any(_is_name(cell, lexicon) for cell in filled):
        return True
    return known >= max(2, len(filled) / 2)


def _header_score(rows: list[Row], lexicon: Lexicon) -> int:
    """With no header for names, the first column must hold them, or the table must be all that there is."""
    filled = [row.cells for row in rows if any(row.cells)]
    for at, cells in enumerate(filled[:-1]):
        if _is_header(cells, lexicon):
            below = [each for each in filled[at + 1 :] if len(each) > 1][:3]
            fits = bool(below) and all(len(each) == len(cells) for each in below)
            has_names = not _entry(cells[0], lexicon) and all(re.search(r"[^\W\d]{3}", each[0]) for each in below)
            is_all = len(filled) > 2 and all(
                len(each) == len(cells) and not _known(each, lexicon) for each in filled[1:]
            )
            is_in_a_block = sum(_figures_in(each, lexicon) for each in filled[:at]) >= _FIGURES_OF_A_BLOCK
            if is_in_a_block and lists_weapons(cells, lexicon):
                return 0
            if any(_is_name(cell, lexicon) for cell in cells) or (fits and (has_names or is_all) and not is_in_a_block):
                return _known(cells, lexicon)
    return 0


def _figures_in(cells: list[str], lexicon: Lexicon) -> int:
    """How many labels a row has that is no part of a table, if it has figures too."""
    text = " ".join(cells[:_MOST_COLUMNS])[:_LONGEST_CELL]
    labels = (label for mark in lexicon.marks(text) for label in mark.entry.labels[:1] if label.key)
    return min(sum(1 for _ in labels), len(re.findall(r"\d+", text)))


def _is_regular(rows: list[list[str]]) -> bool:
    """Prose has commas too, but not the same number on every line."""
    widths = Counter(len(cells) for cells in rows if any(cells))
    width, count = max(widths.items(), key=lambda each: each[1], default=(0, 0))
    return width > 1 and count >= max(2, 0.7 * widths.total())


def roster_in(rows: list[Row], lexicon: Lexicon, is_exact: bool = False) -> Roster | None:
    """With `is_exact`, an empty cell leaves no trace, so a short row cannot be matched to the header."""
    rows = [row for row in rows if any(row.cells)]
    margin = min(
        (next(at for at, cell in enumerate(row.cells) if cell) for row in rows if sum(map(bool, row.cells)) > 2),
        default=0,
    )
    if not _header_score(rows[:_HEADER_SEARCH], lexicon):
        return _turned([Row(row.line, row.cells[margin:]) for row in rows if row.cells[margin:]], lexicon)
    roster, header = Roster(), list[str]()
    for row in rows:
        words = ", ".join(filter(None, row.cells))[:120]
        if _is_header(row.cells, lexicon):
            header = row.cells
        elif header and all(unit_in(cell.strip("()[]")) for cell in row.cells if cell):
            units = (f" ({cell.strip('()[]')})" if cell else "" for cell in row.cells)
            header = [name + unit for name, unit in zip_longest(header, units, fillvalue="")]
        elif header and not any(re.search(r"\d", cell) for cell in row.cells) and not next(iter(row.cells)):
            roster.remarks.append(Remark("unused", "This row has no name and no figure.", words, row.line))
        elif not header or sum(map(bool, row.cells)) == 1 or _SUMMARY.fullmatch(next(filter(None, row.cells))):
            if _figures_in(row.cells, lexicon) > 1 or (header and _BARE_FIGURES.search(row.cells[0])):
                problem = "This row has figures, but does not fit the table. It was left out."
                roster.remarks.append(Remark("not_understood", problem, words, row.line))
            else:
                roster.remarks.append(Remark("unused", "This row holds no creature.", words, row.line))
        elif any(row.cells[len(header) :]) or (is_exact and len(row.cells) < len(header)):
            problem = f"This row has {len(row.cells)} cells and the header has {len(header)}, so it was left out."
            roster.remarks.append(
                Remark("not_understood", f"{problem} A cell with a comma needs quotes.", words, row.line)
            )
        else:
            roster.records.append(Record(row.line, list(zip(header, row.cells, strict=False))[margin:_MOST_COLUMNS]))
    return roster


def _turned(rows: list[Row], lexicon: Lexicon) -> Roster | None:
    """Labels down the first column, under a row of names."""
    for at, top in enumerate(rows[:_HEADER_SEARCH]):
        names, below = [cell for cell in top.cells[1:] if cell], rows[at + 1 : at + _MOST_COLUMNS]
        is_named = _is_name(top.cells[0], lexicon)
        if len(names) < 2 or not (is_named or not top.cells[0] or top.cells[0].lower() in COLUMN_WORDS):
            continue
        if (
            _known(names, lexicon)
            or any(spelling(name) in ("", *COLUMN_WORDS) for name in names)
            or _known([row.cells[0] for row in below], lexicon) < 2
        ):
            return None
        if not _is_regular([top.cells, *(row.cells for row in below if len(row.cells) > 1)]):
            return None
        headers = ["name", *(row.cells[0] for row in below)]
        columns = islice(zip_longest(top.cells, *(row.cells for row in below), fillvalue=""), 1, _MOST_COLUMNS)
        return Roster([Record(top.line, list(zip(headers, column, strict=True))) for column in columns if column[0]])
    return None


def read_records(records: Iterable[Record], lexicon: Lexicon) -> Iterator[Creature]:
    for record in records:
        yield _creature(record, lexicon)


def _creature(record: Record, lexicon: Lexicon) -> Creature:
    tally, count = Tally(lexicon), 1
    cells = _armed([(_without_lead(header, lexicon), " ".join(cell.split())) for header, cell in record.cells], lexicon)
    name_at = _name_column([header for header, _ in cells], lexicon)
    for at, (header, cell) in enumerate(cells):
        if at == name_at or _NO_VALUE.fullmatch(cell):
            continue
        follows_name = name_at is not None and at > name_at
        counts = english.COUNT_HEADERS | (english.NUMBER_HEADERS if follows_name else set())
        if spelling(header) in counts and re.fullmatch(r"[1-9][0-9]{0,2}", cell):
            count = int(cell)
        else:
            _read_cell(header, cell[:_LONGEST_CELL], record.line, tally, lexicon)
    tally.take(record.extra, Source("", record.line))
    name = cells[name_at][1] if name_at is not None else ""
    if count == 1 and (several := _TIMES.search(name)):
        name, count = name[: several.start()], int(several[1])
    if not name:
        tally.remark("assumed", "No name was found.", Source("", record.line))
    return tally.settled(name[:200] or UNNAMED, record.line, count)


def _armed(cells: list[tuple[str, str]], lexicon: Lexicon) -> list[tuple[str, str]]:
    """Joins a weapon's name to the `Damage` column after it, and an armor's to its figures."""
    joined: list[tuple[str, str]] = []
    previous: str | None = None
    of_armor: dict[str, str] = {}
    for header, cell in cells:
        entry = _entry(header, lexicon)
        if entry and entry.labels and entry.labels[0].key in of_armor:
            joined.append((lexicon.label_of(of_armor.pop(entry.labels[0].key)).aliases.partition(",")[0], cell))
            continue
        is_named = not (_NO_VALUE.fullmatch(cell) or re.search(r"\d", cell))
        of_armor = dict(entry.heading.keys) if entry and entry.heading and is_named else {}
        kind = entry.heading.kind if entry and entry.heading and not any(each.key for each in entry.labels) else None
        if previous == "weapons" and kind == "attacks" and joined[-1][1]:
            joined[-1] = joined[-1][0], f"{joined[-1][1]} {cell}"
        else:
            joined.append((header, cell))
        previous = kind
    return joined


def _read_cell(header: str, cell: str, line: int, tally: Tally, lexicon: Lexicon) -> None:
    source, entry = Source(f"{header}: {cell}"[:120], line), _entry(header, lexicon)
    name = "side" if spelling(header) in ("team", "faction") else header.strip().lower()
    key = lexicon.key(name)
    cell = _unformatted(cell)
    if (
        key
        and (not entry or not entry.labels)
        and not (entry and entry.heading and entry.heading.kind != "brief" and not cell.isdigit())
    ):
        is_number = re.fullmatch(r"[-+]?[0-9]{1,12}", cell) and key.form.kind != "text"
        tally.take(Gleaned(0, {key.name: int(cell) if is_number else cell}), source)
    elif entry is None and _is_joint(header, lexicon):
        Text([Line(line, f"{header}: {cell}")], lexicon).read_whole(tally)
    elif entry is None and (hinted := _hinted_key(header, lexicon)):
        tally.pass_over(Gleaned(0, {hinted: cell}), source, f"If that is what it is, head the column “{hinted}”.")
    elif entry is None and re.search(r"\d", cell) and _hinted_key(cell, lexicon):
        tally.remark("ambiguous", "These figures may be his, or of something else. They were not taken.", source)
    elif entry is None:
        tally.remark("unused", "This header is no label of the game's.", source)
    elif value := _simple(cell, entry, lexicon):
        aside = found[1] if not lexicon.entry(header) and (found := _BRACKETED.search(header[:80])) else None
        if aside and not english.explains_a_label(aside):
            tally.take(replace(value, doubt=f"It may hold only for “{aside}”."), source, Trust.LATE)
        else:
            tally.take(value, source)
    else:
        label = _BRACKETED.sub(lambda found: f" ({found[1] or found[2]})", header.translate(GLYPHS).rstrip(": "))
        if entry.terse and not (entry.labels or entry.heading):
            label = entry.terse[0].aliases.partition(",")[0]
        lines = [Line(line, each.text) for each in plain_lines(f"{label}: {cell}")]
        Text(lines, lexicon).read_whole(tally)


def _is_joint(header: str, lexicon: Lexicon) -> bool:
    """As `PD/ED` is."""
    parts = header[:80].split("/")
    return len(parts) > 1 and _known(parts, lexicon) == len(parts)


def _hinted_key(header: str, lexicon: Lexicon) -> str:
    """The key whose label is among the words of an unknown header."""
    marks = lexicon.marks(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:80]))
    return next((label.key for mark in marks for label in mark.entry.labels if label.key), "")


def _unformatted(cell: str) -> str:
    """Undoes what a spreadsheet does to a number."""
    if _EXPONENT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):.2f}".rstrip("0").rstrip(".")
    if re.fullmatch(r"[-+]?\d+\.00?", cell):
        return cell.partition(".")[0]
    return cell.replace(" ", "") if _GROUPED.fullmatch(cell) else re.sub(r"^'(?=[-+\d])", "", cell)


def _simple(cell: str, entry: Entry, lexicon: Lexicon) -> Gleaned | None:
    """A whole number under a plain header, which is most of a roster."""
    label = entry.labels[0] if entry.labels else None
    if label and label.key and not (label.read or label.unit) and re.fullmatch(r"[-+]?[0-9]{1,12}", cell):
        key = lexicon.key(label.key)
        return Gleaned(0, {label.key: int(cell)}) if key and key.form.kind != "choice" else None
    return None


def pairs_in_text(text: str, lexicon: Lexicon) -> list[Row]:
    """The rows of a CSV file that holds one creature, as `label,value` or as one row under a header with no names."""
    lines = text.split("\n")
    for parting in ",;":
        head = [row.cells for row in _rows(lines[:_HEADER_SEARCH], parting) if any(row.cells)]
        labelled = sum(len(cells) > 1 and _known(cells[:1], lexicon) for cells in head)
        is_table = (
            len(head) > 1 and _known(head[0], lexicon) > max(1, len(head[0]) / 2) and len(head[0]) == len(head[1])
        )
        if is_table or (labelled > max(1, len(head) / 3) and _is_regular(head)):
            return list(_rows(lines, parting))
    return []
