"""Awkward numbers, text and JSON, and ways to damage sound input with them."""

import re

NUMBERS = (
    *("0", "0", "1", "1", "2", "3", "-1", "-0", "+5", "−3", "7", "20", "99", "100", "101", "999", "1000", "1001"),
    *("65536", "1000000", "999999999", "1000000000000", "-1000000000000", "1,000", "0.5", "1/3", "0.01", "007"),
    *("0.00000000000000000001", "999999999999.99999999999999999999", "1/999999"),
)
NOT_NUMBERS = ("1000000000001", "1/0", "1e9", "nan", "inf", "-", ".", "٣", "²", "½", "１２", "1_0", "9" * 400, "")
DICE = (
    *("1d6", "2D4x10", "d%", "3d6md", '"2D6 M.D."', "1d1", "1d6-100", "1000d6", "1000d1000000000", "1d1000000000000"),
    *("1d2x500000000000", "1d1-1000000000000", "1d6+999999999994", "0", "1000000000000", "1000000000000md", "0d6"),
)
TEXTS = (
    *(
        "Zoë",
        "Zoe\u0308",
        "İß",
        "ǅ",
        "ﬁ",
        "\ufdfa",
        "🥊",
        "👨‍👩‍👧",
        "\u202eabc",
        "\u200b",
        "\u0301",
        "\ufeff",
        "\u2028",
    ),
    *("\x00", "\x1b[2J", "\x85", "\xa0", "\ue000", "\uffff", "\U0010ffff", "龍", "عنترة", "O’Neil", "“", '"', "'"),
    *("{", "}", "{0}", "{@x}", "{x.y}", "%s", "\\", "<b>", "=1+1", "@", "@f1", ":", ",", "=", "+", "#", "|", "(", "."),
    *("with", "at", "for", "on", "to", "rolled", "x3", "none", "null", "__proto__", "\n", "\t", "a" * 61, "z" * 300),
)
JSON_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 0.5, -1e308, 1e308, 2**31, 2**63 - 1, 2**63, 2**64, -(2**63), 10**30, 10**400),
    *([], {}, [[]], [None], [0, 0], [""], {"": None}, "", "gm", "player", "0" * 64, "x" * 5000, *TEXTS),
)
_PIECES = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def mangled(rng, text):
    """The text with a few of its words, numbers or marks changed."""
    pieces = _PIECES.findall(text) or [""]
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(pieces))
        numbers = [index for index, piece in enumerate(pieces) if piece.isdigit()]
        match rng.randrange(7):
            case 0 | 1 if numbers:
                pieces[rng.choice(numbers)] = rng.choice(NUMBERS + NOT_NUMBERS + DICE)
            case 2:
                pieces[at] = ""
            case 3:
                pieces[at] = rng.choice(pieces)
            case 4:
                pieces[at] = "".join(pieces[at : at + rng.randint(1, 4)]) * rng.choice([2, 3, 50])
            case 5:
                del pieces[at + 1 : at + rng.choice([3, 10, 1000])]
            case _:
                pieces[at] += rng.choice(TEXTS)
    return "".join(pieces)


def corrupted(rng, data):
    """The bytes with one stretch lost, repeated or overwritten."""
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([0, 1, 1, 8, 200, len(data)])
    return data[:start] + rng.choice([b"", data[start:end] * 2, rng.randbytes(rng.randint(1, 8))]) + data[end:]


def twisted(rng, value):
    """A copy of a JSON value with one part dropped, or replaced by an awkward value or by another part."""
    paths = list(_paths(value))
    path, old = rng.choice(paths)
    alike = [part for part in (*JSON_VALUES, *(part for _, part in paths)) if type(part) is type(old)]
    return _with(value, path, rng.choice([_GONE, rng.choice(JSON_VALUES), *rng.choices(alike, k=3)]))


_GONE = object()


def _paths(value, path=()):
    if path or not value:
        yield path, value
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield from _paths(part, (*path, key))


def _with(value, path, new):
    if not path:
        return value if new is _GONE else new
    copy = value.copy()
    if len(path) == 1 and new is _GONE:
        del copy[path[0]]
    else:
        copy[path[0]] = _with(value[path[0]], path[1:], new)
    return copy
