"""Commands as data. The parser makes them from text, and a program makes them directly."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple

from msgspec import Struct

from slugfest_domain.language.forms import spelled
from slugfest_domain.language.phrase import Phrase, keyed
from slugfest_domain.model.state import Id, Value, WallKind

_BARE = re.compile(r"[\w.,:+-]+")


class MakeMove(Struct, frozen=True):
    """`slots` has an id or a word for each field of the act that is given. `args` are values as they are stored."""

    verb: str
    actor: Id
    slots: Mapping[str, str]
    args: Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class SetUp:
    """It names things as the GM would, by name or `@ID`, because an earlier command of its script may make them."""

    values: Mapping[str, Value] = field(default_factory=dict)

    @property
    def texts(self) -> dict[str, str]:
        """A key's form checks a value by reading it, wherever the value came from."""
        return keyed((key, written(value)) for key, value in self.values.items())

    @property
    def text(self) -> str:
        """The line that stands for it in a script."""
        return self._head() + "".join(f" {_quoted(key)}={_quoted(written(it))}" for key, it in self.values.items())

    def _head(self) -> str:
        raise NotImplementedError


class SetOptions(SetUp):
    def _head(self) -> str:
        return "option"


@dataclass(frozen=True)
class Add(SetUp):
    """With `copies` they are numbered. `typed_in` is what a person typed, which may hold rolls for the pools."""

    category: Literal["fighter", "prop"]
    name: str
    copies: int | None = None
    typed_in: Phrase = field(default_factory=Phrase)

    def _head(self) -> str:
        copies = "" if self.copies is None else f" x{self.copies}"
        return f'{"add" if self.category == "fighter" else "prop"} "{self.name}"{copies}'


@dataclass(frozen=True)
class AddAbility(SetUp):
    name: str
    owners: str

    def _head(self) -> str:
        return f'ability "{self.name}" for "{self.owners}"'


@dataclass(frozen=True)
class Give(SetUp):
    item: str
    to: str

    def _head(self) -> str:
        return f'give "{self.item}" to "{self.to}"'


@dataclass(frozen=True)
class Correct(SetUp):
    """An empty value goes back to its default. Each mark is `+condition` or `-condition`. An ability has an `owner`."""

    name: str
    owner: str = ""
    marks: tuple[str, ...] = ()

    def _head(self) -> str:
        marks = (mark.replace(" ", '" "') for mark in self.marks)  # A mark cannot begin with a quote.
        return " ".join([f'set "{self.name}"', *([f'for "{self.owner}"'] if self.owner else []), *marks])


@dataclass(frozen=True)
class Impose(SetUp):
    condition: str
    on: str

    def _head(self) -> str:
        return f'condition "{self.condition}" on "{self.on}"'


@dataclass(frozen=True)
class Draw(SetUp):
    kind: WallKind
    name: str

    def _head(self) -> str:
        return f'{self.kind} "{self.name}"'


class Segment(NamedTuple):
    """A `wall`, `door` or `window` from a map file, with its ends in the game's unit."""

    start: tuple[float, float]
    end: tuple[float, float]
    kind: str = "wall"


@dataclass(frozen=True)
class SetMap(SetUp):
    """The values are the keys of `map`. Any `segments` replace those of the last file, and the text leaves them out."""

    segments: Sequence[Segment] | None = None

    def _head(self) -> str:
        return "map"


class Trace(SetUp):
    def _head(self) -> str:
        return "trace"


def written(value: Value) -> str:
    """A command takes no exponents."""
    return format(Decimal(repr(value)), "f") if isinstance(value, float) else spelled(value)


def _quoted(text: str) -> str:
    return text if _BARE.fullmatch(text) else f'"{text}"'
