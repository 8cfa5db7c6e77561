"""Turns JSON, and YAML, into a roster's records."""

import json
from collections.abc import Iterator
from typing import Any

from slugfest_domain.kit import Export, Fields, Gleaned
from slugfest_importer.errors import UnreadableFile
from slugfest_importer.formats import exports, objects, own_output, programs
from slugfest_importer.rosters.records import Record
from slugfest_importer.text.lexicon import Lexicon

_DEEPEST = 6


def parse(text: str, source: str) -> Any:
    """One document, or one on each line."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and "\n" in text.strip():
            return [parse(line, source) for line in text.split("\n") if line.strip()]
        raise UnreadableFile(f"{source}:{error.lineno}: this is not valid JSON. {error.msg}.") from None
    except (RecursionError, ValueError):
        raise UnreadableFile(f"{source}: the JSON is nested too deeply, or holds a number that is too long.") from None


def records_in(document: Any, lexicon: Lexicon, name: str = "", depth: int = 0) -> Iterator[Record | Export]:
    read_export = lexicon.declared.read_export
    if depth > _DEEPEST:
        return
    if isinstance(document, dict) and own_output.is_own(document):
        yield own_output.read(Fields(document))
        return
    saved = programs.from_json(document) if isinstance(document, dict) else None
    if saved and (character := exports.export_for(saved, lexicon.ruleset)):
        yield character
        return
    if isinstance(document, dict):
        document = {key: objects.by_name(each, lexicon) for key, each in document.items()}
    if read_export and (export := read_export(document)):
        cells = [(header, str(cell)) for header, cell in export.values.items()]
        yield Record(0, cells, Gleaned(0, implied=export.implied, doubt=export.doubt))
    elif isinstance(document, list):
        for each in document:
            yield from records_in(each, lexicon, "", depth + 1)
    elif isinstance(document, dict) and objects.is_creature(document, lexicon):
        yield Record(0, objects.cells(document, lexicon, name))
    elif isinstance(document, dict):
        for key, each in document.items():
            if key != "remarks":  # Our own output has them beside its fighters.
                yield from records_in(each, lexicon, key, depth + 1)
