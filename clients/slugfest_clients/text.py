"""Users' text on its way in from files and out to terminals."""

import codecs
import re
import unicodedata
from pathlib import Path

from slugfest_clients.errors import BadFile

MAX_FILE_BYTES = 256 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LINE_ENDS = re.compile("\r+\n|[\r\x85\u2028\u2029]")
ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
INVISIBLE = re.compile("[\x1a\xad\u200b\u2060\ufeff]")
# Controls, lone surrogates, line separators, and the overrides that reorder the rest of a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Slugfest's own signs, for a terminal or a pipe whose code page lacks them.
STAND_INS = {
    **dict(zip("▶●█░─·–—−×“”‘’", ">*#.-----x\"\"''", strict=True)),
    "…": "...",
    "→": "->",
    "½": "1/2",
    "±": "+/-",
}
STAND_IN_ERRORS = "slugfest.stand-ins"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}.") from None
    if too_large or len(data) > MAX_FILE_BYTES:
        raise BadFile(f"{path}: the file is larger than {MAX_FILE_BYTES >> 20} MiB.")
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """The text of a file, however it was saved. Errors name `source`."""
    if encoding := wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise BadFile(f"{source}: the file is not text, or is {encoding.upper()} and cut short.") from None
    else:
        # Line by line, because a UTF-8 file that met an old editor holds both encodings.
        text = "".join(map(decode_narrow, data.splitlines(keepends=True)))
    if "\0" in text:
        raise BadFile(f"{source}: the file is not text. Save it as plain text, in UTF-8.")
    return text.removeprefix("\ufeff")


def tidy(text: str) -> str:
    """What a person typed, with plain spaces, `\\n` line ends, and none of an editor's invisible marks."""
    return INVISIBLE.sub("", ODD_SPACES.sub(" ", LINE_ENDS.sub("\n", text)))


def wide_encoding(data: bytes) -> str | None:
    for mark, encoding in WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in its Latin letters: every other byte is zero.
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_narrow(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey: control characters are spelled out."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\t", " "))


def encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, STAND_IN_ERRORS).decode(encoding)


def stand_in(error: UnicodeError) -> tuple[str, int]:
    """An encoder's error handler. A character with no stand-in is spelled out, so that names stay distinct."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(STAND_INS.get(sign) or ascii(sign)[1:-1] for sign in lacking), error.end


codecs.register_error(STAND_IN_ERRORS, stand_in)


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("’", "'").casefold()
