import datetime
import io
import json
import zipfile

import openpyxl
import pytest

from slugfest_clients.errors import BadFile
from slugfest_clients.sheets import MAX_SHEET_BYTES, read_sheets
from tests.support.layouts import summary

ROWS = [
    ["Name", "P.S.", "Strength", "Hit Points", "Init", "Height", "Weight (lbs)", "Notes"],
    ["Zoë, the Elder", 31, "Supernatural", "2d4x10", -1, 7.5, 1450, "flees at 10 hp"],
    ["Pip", 9, "n/a", 12, 2, "", 90, ""],
]
EXPECTED = [
    (
        "Zoë, the Elder",
        {"ps": "31", "strength": "supernatural", "hp": "2D4x10", "initiative": "-1", "height": "7.5", "weight": "1450"},
        set(),
    ),
    ("Pip", {"ps": "9", "hp": "12", "initiative": "2", "weight": "90"}, set()),
]
CSV = "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS)
ODS = """<document xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
  xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><t:table>{}</t:table></document>"""


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def xlsx(rows, **cells):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(saved)
    return saved.getvalue()


def ods(rows, repeats=1):
    padding = '<t:table-cell t:number-columns-repeated="16000"/>'
    cells = ("".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in row) for row in rows)
    filled = "".join(f'<t:table-row t:number-rows-repeated="{repeats}">{row}{padding}</t:table-row>' for row in cells)
    return zipped("content.xml", ODS.format(f'{filled}<t:table-row t:number-rows-repeated="1048000"/>'))


SAVED = {
    "csv": CSV.encode(),
    "tsv": "\n".join("\t".join(map(str, row)) for row in ROWS).encode("utf-16"),
    "bom and crlf": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "european": CSV.replace('","', '";"').replace("7.5", "7,5").replace("1450", "1\xa0450").encode("cp1252"),
    "title, blank and total rows": f"Friday's fight,,\n\n{CSV}\n,,,\nTotal,40\n".encode(),
    "thousands and capitals": CSV.replace("1450", "1,450").replace("Hit Points", " HIT POINTS ").encode(),
    "xlsx": xlsx([["Friday's fight"], [], *([None, *row] for row in ROWS)]),
    "ods": ods(ROWS),
    "json": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(how):
    assert summary(SAVED[how], "rifts") == EXPECTED


def test_a_row_with_too_many_cells_is_reported_and_left_out():
    reading = read_sheets(b"Name,Weight,PS\nAsh,1,450,20\nBirch,200,22\n", "test", "rifts")
    assert [creature.name for creature in reading.creatures] == ["Birch"]
    assert [(remark.kind, remark.line) for remark in reading.remarks] == [("not_understood", 2)]


def test_a_cell_that_became_a_date_is_reported():
    (creature,) = read_sheets(
        xlsx([["Name", "PS", "Height"], ["Ash", 20, datetime.date(2020, 5, 9)]]), "", "rifts"
    ).creatures
    assert creature.sheet == {"ps": 20}
    assert creature.remarks[0].kind == "not_understood"


def test_the_keys_of_add_are_headers_too():
    values = {"ps": "20", "side": "red", "pool.ammo": "6", "tough": "True", "armor": "50"}
    assert summary("name,ps,Team,pool.ammo,tough,armor\nAsh,20,red,6,yes,50\n", "rifts") == [("Ash", values, set())]


def test_a_roll20_export_states_only_what_one_row_gives():
    export = {
        "core": {
            "character_name": "Ines",
            "character_ps_type": "4",
            "ps": "30",
            "character_mdc": "90",
            "character_hp": "0",
        },
        "h2h": [{"attacks": "4", "strike": "1"}],
        "modifiers": [{"strike": "2", "horrorfactor": "3"}],
        "armor": [{"is_active": "0", "mdc": "20"}, {"is_active": "1", "currentmdc": "55"}],
    }
    (creature,) = read_sheets(json.dumps(export).encode()).creatures
    assert creature.sheet == {"ps": 30, "strength": "supernatural", "mdc": 90, "attacks": 4, "armor_mdc": 55}
    assert creature.saves == {"horror": 3}
    assert [(found.key, found.value) for found in creature.implied] == [("strike", 3)]
    assert creature.remarks[0].kind == "ambiguous"


REFUSED = {
    "up to 2 MiB": b" " * (MAX_SHEET_BYTES + 1),
    "unpacks to more than": zipped("content.xml", b" " * (17 << 20)),
    "up to 5,000 rows": ods(ROWS, repeats=10**12),
    "5,000 rows": xlsx(ROWS, XFD1048576=1),
    "XML entities": zipped("content.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
    "damaged": SAVED["xlsx"][:300],
    "bad.x:2: this is not valid JSON": b'{"name": "Ash",\n "ps": }',
    "nested too deeply": b'{"a":' * 100_000,
    "more than 500 creatures": b"Name,PS\n" + b"Rat,3\n" * 501,
    "no figures of Rifts": b"Name\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_names_the_cause(cause):
    with pytest.raises(BadFile, match=cause):
        read_sheets(REFUSED[cause], "bad.x", "rifts")


@pytest.mark.parametrize(("length", "is_cut"), [(4_000, False), (4_001, True)])
def test_a_cell_that_is_cut_short_is_reported(length, is_cut):
    [creature] = read_sheets(f"Name,Hit Points,Notes\nPip,12,{'z' * length}\n".encode(), "a.csv", "rifts").creatures
    assert any("first 4,000 of its" in remark.message for remark in creature.remarks) == is_cut
