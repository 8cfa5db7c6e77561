"""Makes a web page say what a browser shows, on the same lines. The text reader takes the tags off."""

import html
import re
from collections.abc import Iterator

_PAGE = re.compile(r"<(?:!doctype\s+html|html|body|table|div)[\s>]", re.IGNORECASE)
_CONTROL = re.compile(
    r"<(button|footer|template|svg|noscript)\b(?:(?!<\1\b).){0,5000}?</\1>", re.IGNORECASE | re.DOTALL
)
_TAG_ON_LINES = re.compile(r"<[a-z][^<>\n]{0,1000}\n[^<>]{0,1000}>", re.IGNORECASE)
_INPUT = re.compile(r"<input\b[^<>]{0,1000}>", re.IGNORECASE)
_VALUE = re.compile(r"""\svalue\s?=\s?(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_NOT_TYPED = re.compile(r"""type\s?=\s?["']?(?:hidden|button|submit|checkbox|radio|file)""", re.IGNORECASE)
_UNCHOSEN = re.compile(r"<option\b(?![^<>]{0,200}\bselected)[^<>]{0,200}>[^<\n]*", re.IGNORECASE)
_NEIGHBOURS = re.compile(r"(</(?:span|label|dt|dd)>)(?=<(?:span|label|input|select|dt|dd)\b)", re.IGNORECASE)
_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table>", re.IGNORECASE | re.DOTALL)
_ROW = re.compile(r"(?=<tr\b)", re.IGNORECASE)
_CELL = re.compile(r"(<t[dh]\b(?:(?!<t[dh]\b).)*?</t[dh]>)", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_SCRIPT = re.compile(r"<script\b[^<>]{0,300}>(.*?)(?:</script>|\Z)", re.IGNORECASE | re.DOTALL)
_DATA = re.compile(r"(?:\A|=)\s*(?=[\[{])")
_MOST_DATA = 20


def is_page(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_PAGE.search(text, 0, 5_000))


def as_shown(page: str) -> str:
    page = _CONTROL.sub(lambda found: _breaks(found[0]), page)
    page = _TAG_ON_LINES.sub(lambda found: " ".join(found[0].split()) + _breaks(found[0]), page)
    page = _INPUT.sub(_typed, _UNCHOSEN.sub("", _NEIGHBOURS.sub(r"\1 ", page)))
    return _TABLE.sub(_without_empty_columns, page)


def script_data(page: str) -> Iterator[str]:
    """The scripts' text from each place where an object or a list starts."""
    starts = ((script, found.end()) for script in _SCRIPT.findall(page) for found in _DATA.finditer(script))
    return (script[start:] for _, (script, start) in zip(range(_MOST_DATA), starts, strict=False))


def _breaks(text: str) -> str:
    return "\n" * text.count("\n")


def _typed(field: re.Match[str]) -> str:
    value = None if _NOT_TYPED.search(field[0]) else _VALUE.search(field[0])
    return f" {value[value.lastindex or 0]} " if value else ""


def _without_empty_columns(table: re.Match[str]) -> str:
    """Pages use them as spacers."""
    rows = [_CELL.split(row) for row in _ROW.split(table[0])]
    width = max(map(len, rows))
    full = [row for row in rows if len(row) == width]
    for at in range(1, width, 2):
        if not any(html.unescape(_TAG.sub("", row[at])).strip() for row in full):
            for row in full:
                row[at] = _breaks(row[at])
    return "".join(piece for row in rows for piece in row)
