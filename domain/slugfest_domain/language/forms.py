"""The forms that a value can take: how each is read from text, stored, and given back to a rule."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from slugfest_domain.language.text import did_you_mean, folded, keyword
from slugfest_domain.model.dice import Dice, dice, stored_dice
from slugfest_domain.model.limits import Limits
from slugfest_domain.model.numbers import Exact, exact, figure, stored
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Position, Spot, Value

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)?(?:\.[0-9]{1,20}|/[1-9][0-9]{0,5})?")
_WORD = re.compile(r"[^\W\d_][\w.' -]{0,39}")
_LONGEST_TEXT = 60
LONGEST_NOTE = 300
_FLAGS = {"yes": True, "true": True, "on": True, "y": True, "no": False, "false": False, "off": False, "n": False}


def unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True, slots=True)
class Form(Generic[T]):
    """`read` raises ValueError for text of another form; the refusal then quotes `hint`."""

    kind: str
    hint: str
    read: Callable[[str, Limits], T]
    store: Callable[[T], Value] = unchanged
    load: Callable[[Any], T] = unchanged
    choices: tuple[str, ...] = ()

    @property
    def is_numeric(self) -> bool:
        """A game's own form, such as a rank or an armor class, is taken for a number if it can read one."""
        if self.kind in ("flag", "choice", "dice", "texts", "word", "position", "thing", "things"):
            return False
        try:
            return self.kind in ("whole", "number") or isinstance(self.read("1", Limits()), int)
        except (ValueError, Refusal):
            return False

    def spelled(self, value: T) -> str:
        return spelled(self.store(value))

    def parse(self, label: str, text: str, limits: Limits) -> T:
        try:
            return self.read(text.strip(), limits)
        except ValueError:
            hint = did_you_mean(text, self.choices)
            if self.kind == "dice" and limits.damage_units:
                hint = f" A unit may follow: {' or '.join(limits.damage_units)}"
            raise Refusal("bad_command", f"{label} takes {self.hint}, not “{text[:60]}”.{hint}") from None


def spelled(value: Value) -> str:
    """A stored value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(value) if isinstance(value, tuple) else str(value)


def read_number(text: str, limits: Limits) -> Exact:
    text = text.replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise ValueError(text)
    value = Fraction(text.replace(",", ""))
    if abs(value) > limits.number:
        raise Refusal("too_large", f"Numbers go up to {figure(limits.number)}.")
    return int(value) if value.denominator == 1 else value


def _bounds(noun: str, least: int | None, most: int | None) -> str:
    return noun + (f" from {least:,}" if least is not None else "") + (f" up to {most:,}" if most is not None else "")


def _number_reader(least: int | None, most: int | None, *, fractions: bool) -> Callable[[str, Limits], Any]:
    def read(text: str, limits: Limits) -> Exact:
        value = read_number(text, limits)
        is_within = (least is None or value >= least) and (most is None or value <= most)
        if not (is_within and (fractions or isinstance(value, int))):
            raise ValueError(text)
        return value

    return read


def whole(least: int | None = None, most: int | None = None) -> Form[int]:
    return Form("whole", _bounds("a whole number", least, most), _number_reader(least, most, fractions=False))


def number(least: int | None = 0, most: int | None = None) -> Form[Exact]:
    return Form("number", _bounds("a number", least, most), _number_reader(least, most, fractions=True), stored, exact)


def choice(*words: str) -> Form[str]:
    by_keyword = {keyword(word): word for word in words}

    def read(text: str, limits: Limits) -> str:
        if keyword(text) not in by_keyword:
            raise ValueError(text)
        return by_keyword[keyword(text)]

    hint = f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)
    return Form("choice", hint, read, choices=words)


def _read_flag(text: str, limits: Limits) -> bool:
    if text.casefold() not in _FLAGS:
        raise ValueError(text)
    return _FLAGS[text.casefold()]


def _read_dice(text: str, limits: Limits) -> Dice:
    if len(text) > _LONGEST_TEXT or re.search(r"[0-9]{19}", text):
        raise Refusal("too_large", f"Numbers go up to {figure(limits.number)}.")
    try:
        value = dice(text, limits.damage_units)
    except Refusal:
        raise ValueError(text) from None
    if value.number > limits.dice:
        raise Refusal("too_large", f"That is {figure(value.number)} dice, and one roll takes {figure(limits.dice)}.")
    if (
        max(abs(value.highest), abs(value.bonus), *(-it.multiplier * it.count * it.sides for it in value.groups))
        > limits.number
    ):
        raise Refusal("too_large", f"{value} could pass {figure(limits.number)}, the largest number here.")
    return value


def _read_position(text: str, limits: Limits) -> Position:
    east, north = (stored(round(float(read_number(part.strip(), limits)), 2)) for part in text.strip("()").split(","))
    return east, north


def _read_place(text: str, limits: Limits) -> Spot:
    if text.count(",") != 2:
        return _read_position(text, limits)
    flat, _, height = text.strip("()").rpartition(",")
    if (up := stored(round(float(read_number(height.strip(), limits)), 2))) < 0:
        raise ValueError(text)
    return (*_read_position(flat, limits), up)


def _load_place(text: str) -> Any:
    return tuple([stored(Fraction(part) if "/" in part else float(part)) for part in text.split(",")])


def _read_word(text: str, limits: Limits) -> str:
    if not _WORD.fullmatch(folded(text)):
        raise ValueError(text)
    return folded(text)


def _read_text(text: str, limits: Limits) -> str:
    if len(text) > _LONGEST_TEXT:
        raise ValueError(text)
    return text


def _read_note(text: str, limits: Limits) -> str:
    if len(text) > LONGEST_NOTE:
        raise ValueError(text)
    return text


def _read_hash(text: str, limits: Limits) -> str:
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise ValueError(text)
    return text


def _read_list(text: str, limits: Limits) -> tuple[str, ...]:
    return tuple(_read_text(part.strip(), limits) for part in text.split(",") if part.strip())


def _read_names(text: str, limits: Limits) -> Any:
    """Names are looked up after every other value has been read, so here they stay as typed."""
    if not text:
        raise ValueError(text)
    return text


FLAG = Form("flag", "yes or no", _read_flag, choices=("yes", "no"))
DICE = Form("dice", "dice such as 2D6, 1D4x10+6, 2D6+1D4 or 4D6kh3, or a number from 0", _read_dice, str, stored_dice)
POSITION: Form[Position] = Form(
    "position", "a place such as 10,5", _read_position, lambda at: f"{at[0]},{at[1]}", _load_place
)
PLACE: Form[Spot] = Form(
    "position",
    "a place such as 10,5, or 10,5,30 with a height",
    _read_place,
    lambda at: ",".join(map(str, at)),
    _load_place,
)
WORD = Form("word", "a word of up to 40 letters", _read_word)
TEXT = Form("text", f"up to {_LONGEST_TEXT} characters", _read_text)
NOTE = Form("text", f"up to {LONGEST_NOTE} characters", _read_note)
PICTURE = Form("picture", "the hash of an uploaded picture", _read_hash)
TEXTS = Form("texts", "a list with commas", _read_list)
THING: Form[str] = Form("thing", "a name", _read_names)
THINGS: Form[tuple[str, ...]] = Form("things", "names with commas between them", _read_names)
