"""From a file's bytes, in pieces of any size and however it was saved, to the UTF-8 lines that were written."""

import codecs
import json
from collections.abc import Iterator

from slugfest_events.archives.layout import BadArchive

_ENOUGH_TO_TELL = 4
_PADDING = b" \t\r\n\x1a"


class Lines:
    def __init__(self) -> None:
        self.number = 0
        self._start = b""
        self._encoding = ""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unended: list[bytes] = []
        self._after_return = False

    def feed(self, data: bytes, *, last: bool) -> Iterator[bytes]:
        """The lines that this piece completes, without blank ones. `number` is that of the one last given."""
        data = self._as_narrow(data, last)
        if data:
            # A CRLF may be split between two pieces.
            split_ending, self._after_return = self._after_return and data[:1] == b"\n", data.endswith(b"\r")
            data = data[split_ending:]
        for piece in data.splitlines(keepends=True):
            self._unended.append(piece)
            if piece.endswith((b"\n", b"\r")):
                yield from self._end_line()
        if last and self._unended:
            yield from self._end_line()

    def _end_line(self) -> Iterator[bytes]:
        line = b"".join(self._unended).removeprefix(codecs.BOM_UTF8).strip(_PADDING)
        self._unended.clear()
        self.number += 1
        if line:
            yield _as_utf8(line)

    def _as_narrow(self, data: bytes, last: bool) -> bytes:
        if not self._encoding:
            data = self._start = self._start + data
            if len(data) < _ENOUGH_TO_TELL and not last:
                return b""
            self._encoding = json.detect_encoding(data)
            if not self._encoding.startswith("utf-8"):
                self._decoder = codecs.getincrementaldecoder(self._encoding)()
        try:
            return self._decoder.decode(data, last).encode() if self._decoder else data
        except UnicodeError:
            raise BadArchive(f"The file is not text, or is {self._encoding.upper()} and damaged or cut off.") from None


def _as_utf8(line: bytes) -> bytes:
    """If an old editor's guess lost a letter, the entry's hash shows it."""
    try:
        line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace").encode()
    return line
