"""Whole files as a GM might bring them. They are invented, and their expected values are model-labelled."""

import json
from pathlib import Path

import pytest

from slugfest_clients.errors import BadFile
from slugfest_clients.sheets import MAX_SHEET_BYTES, read_sheet_file, read_sheets

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(path for path in FOLDER.iterdir() if not path.name.endswith(".expected.json"))
LEFT_TO_THE_GM = {("rifts-discord", "weight"), ("faserip-row", "armor")}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_each_stated_value_is_read_or_its_doubt_is_reported(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
    creatures = read_sheet_file(path, expected["ruleset"]).creatures
    assert [each.name.casefold() for each in creatures] == [each["name"].casefold() for each in expected["fighters"]]
    for creature, fighter in zip(creatures, expected["fighters"], strict=True):
        gaps = {key for key in fighter["sheet"] if (path.stem, key) in LEFT_TO_THE_GM}
        doubts = " ".join(remark.message for remark in creature.remarks if remark.kind == "ambiguous")
        assert all(key in doubts and key not in creature.sheet for key in gaps)
        wanted = {key: value for key, value in fighter["sheet"].items() if key not in gaps}
        assert creature.sheet == wanted


def filled(unit):
    return unit * (MAX_SHEET_BYTES // len(unit))


@pytest.mark.parametrize(
    ("text", "what"),
    [
        (filled("PS PE "), "labels"),
        (filled("1 ft "), "figures"),
        (filled("PS\n"), "lines"),
        ("x<br>" * 30_000, "lines"),
        ("P<q>S " * 30_000, "labels"),
        ("Name" + ",Weight" * 100 + "\n" + ("Al" + ",x" * 100 + "\n") * 300, "cells"),
        (json.dumps([{"ps": 1, "notes": "PS PE " * 600}] * 500), "labels"),
    ],
    ids=["labels", "figures", "lines", "breaks", "markup", "cells", "json"],
)
def test_far_more_than_an_encounter_holds_is_refused(text, what):
    with pytest.raises(BadFile, match=f"paste: there are more than 25,000 {what}"):
        read_sheets(text.encode(), "paste", "rifts")
