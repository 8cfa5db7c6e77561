"""How a game's books and players write its sheets, for the reader of stat blocks and rosters.

Aliases are separated by commas. Case, dots, spaces and hyphens do not count in them, so `ps` also covers `P.S.`
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from slugfest_domain.engine.sheets.exports import ExportReader

Plain = bool | int | float | str
HeadingKind = Literal["stats", "saves", "brief", "aside", "weapons", "attacks", "worn", "parts"]
AttackKind = Literal["blade", "blunt", "gun", "claw", "limb", "blast"]


@dataclass(frozen=True, slots=True)
class Gleaned:
    """What the first `length` characters of a text state, by sheet key.

    `implied` values follow from the text without being in it. A `note` says what was assumed, and a `doubt` names a
    second reading. `attacks` marks words that also describe weapons. `abilities` gives the keys of each weapon or
    power by its name, and one that has `damage` and no `like` is filled in by its kind.
    """

    length: int
    values: Mapping[str, Plain] = field(default_factory=dict)
    _: KW_ONLY
    implied: Mapping[str, Plain] = field(default_factory=dict)
    note: str = ""
    doubt: str = ""
    attacks: bool = False
    abilities: Mapping[str, Mapping[str, Plain]] = field(default_factory=dict)


Gleaner = Callable[[str], Gleaned | None]


@dataclass(frozen=True, slots=True, eq=False)
class Label:
    """The words that introduce a key's value. With an empty `key`, the game has no use for the figure."""

    key: str
    aliases: str
    _: KW_ONLY
    terse: str = ""
    """Aliases such as one letter, which count only among other figures."""
    bonus: bool = False
    """It has a sign, may be written `+2 to LABEL`, and may share its figure with others in a list."""
    leading: bool = False
    """The value may come first, as in `40 hp`."""
    unit: Literal["", "lb", "kg", "ft"] = ""
    """The key's unit, to which others are converted."""
    bare: bool = False
    """A measure in such a unit needs no label, and nor does what `read` finds after a field or at a line's start."""
    anywhere: bool = False
    """It counts in brackets and in descriptions too."""
    outranks: bool = False
    """It wins over the key's other labels."""
    words: Mapping[str, str] = field(default_factory=dict)
    """Other spellings of a choice, and the choice that each means."""
    sort: str = ""
    """A key whose choice may stand beside this value, as in `Supernatural P.S. 30`."""
    unless: tuple[str, str] | None = None
    """In a stat block that lacks the first key, the value is taken to mean the second."""
    read: Gleaner | None = None
    """Reads the text after the label, where the key's own form will not do."""


@dataclass(frozen=True, slots=True, eq=False)
class Heading:
    """Words that open a part of a stat block. Under it, `keys` says what a key comes to mean.

    `stats` and `saves` hold the fighter's figures, `brief` a few words, and `aside` a description whose figures are
    not theirs. `weapons` and `attacks` list held and innate ones, `worn` is armor, and `parts` are hit locations.
    """

    kind: HeadingKind
    aliases: str
    keys: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    lists_powers: bool = False
    """Each entry of this aside is a power, and is kept as a note if it comes to nothing else."""
    pool: str = ""
    """What an entry's bare cost, as in `Fire Bolt (7)`, is paid from."""
    gear: Mapping[str, Plain] = field(default_factory=dict)
    """Keys for each weapon under it."""


@dataclass(frozen=True, slots=True, eq=False)
class Labels:
    """Everything is optional: each fighter key is also read by its own name."""

    labels: tuple[Label, ...] = ()
    headings: tuple[Heading, ...] = ()
    runs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """An alias that stands for several keys in order."""
    attacks: Mapping[AttackKind, Mapping[str, Plain]] = field(default_factory=dict)
    """The keys of each kind of attack. Those of an ability include `like`."""
    attack_words: Mapping[str, Mapping[str, Plain]] = field(default_factory=dict)
    """A pattern, and the keys that it adds to an attack in whose words it is found."""
    read_damage: Gleaner | None = None
    """Reads `damage` that is not written as dice."""
    feet_per_unit: float = 0
    """Converts a range in feet or metres. With 0, such a range is left out."""
    signs: Mapping[str, Gleaned] = field(default_factory=dict)
    """A pattern, and the doubt or the implied values that follow from finding it anywhere in a stat block."""
    read_export: Callable[[object], Gleaned | None] | None = None
    """Reads another program's JSON. Its `values` are a roster's cells, by header."""
    formats: Mapping[str, ExportReader] = field(default_factory=dict)
    """Readers for `hero-designer`, `hero-designer-export`, `roll20` and `foundry/SYSTEM`."""
    read_power: Callable[[str, str], Gleaned | None] | None = None
    """Reads one entry of a list of powers, given its name and all its words. With None, its dice may make an attack."""
    power_names: str = ""
    """A pattern for the names of powers, which are kept as notes even where no heading lists them."""
    scores: tuple[str, ...] = ()
    """The keys of a table whose rows give the value before the label, starting with that of its first row."""
    agreed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A key that is stated when all of these others have one value."""
    spent: tuple[str, ...] = ()
    """The game's own pools that pay for powers."""
    ranks: str = ""
    """A pattern for figures that are written as words."""
    expected: Mapping[str, Callable[..., float | tuple[float, float]]] = field(default_factory=dict)
    """What a key usually is, or its least and most, given the keys that the function's parameters are named for."""
