"""Refuses a text that holds far more than an encounter's creatures could, before time is spent on it."""

import re
from collections.abc import Iterable

from slugfest_importer.text.lexicon import Lexicon

MOST = 25_000
"""Fifty for each of 500 creatures."""

_STRIDE = 20_000
_FIGURE = re.compile(r"\d+")


class TooMuch(Exception):
    def __init__(self, what: str, most: int) -> None:
        super().__init__(
            f"there are more than {most:,} {what}. Import the creatures that you need, or a part at a time."
        )


def limit(count: int, what: str, most: int = MOST) -> None:
    if count > most:
        raise TooMuch(what, most)


def weigh(text: str, lexicons: Iterable[Lexicon]) -> None:
    """Counts a stretch at a time, so that it stops as soon as there is too much."""
    if len(text) <= MOST:
        return
    labels, figures = dict.fromkeys(lexicons, 0), 0
    for at in range(0, len(text), _STRIDE):
        stretch = text[at : at + _STRIDE]
        figures += len(_FIGURE.findall(stretch))
        limit(figures, "figures")
        for lexicon in labels:
            labels[lexicon] += sum(1 for _ in lexicon.marks(stretch))
            limit(labels[lexicon], "labels")
