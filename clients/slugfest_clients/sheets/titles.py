"""Finds the creatures of a passage: where each begins, and what he is called."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from slugfest_clients.sheets import english
from slugfest_clients.sheets.claims import Claim
from slugfest_clients.sheets.lexicon import Lexicon
from slugfest_clients.sheets.passage import Passage
from slugfest_clients.sheets.sections import Opening

_STARTS = re.compile(r"(?:^|(?<=[\n\r])|(?<=[.!?] ))(?:• ?|\d{1,2}[.)][ \r])?(?=[^\s•])")
_COUNT = re.compile(
    r"\s*\((?:[x×]\s?)?(\d{1,3})[x×]?\)|\s+[x×]\s?(\d{1,3})\b|^(\d{1,3})\s?[x×]?\s+(?=[^\W\d])", re.IGNORECASE
)
_DESCRIPTION = re.compile(
    r"\s*[(\[]|\s+[-–—|]+\s|[—:;|]|(?<=[a-z]{3})(?<!Prof)(?<!Capt)\.\s|,\s+(?:[a-z]|.*\d)|\s+(?:is|are|has|have|stands|aka|a\.k\.a\.)\s"
)
_PARTICLE_WORDS = "the of de la le von van der du da del al el bin ibn and in from with a an o"
_PARTICLES = frozenset(_PARTICLE_WORDS.split())
_NAME_END = re.compile(r"[\n;|•\t]|  |(?<=[a-z]{3})\.\s")
_PREAMBLE = re.compile(
    r"^(?:quick\s+)?stat(?:s|istics|\s+block)\s+for\s+|(?:'s|’s)?\s+(?:quick\s+)?stats$", re.IGNORECASE
)
_LAST_PROPER_NAME = re.compile(r"(?<=\s)(?:\d{1,3}\s)?(?:[A-Z][\w'’-]*\s?){1,5}(?:\(\w{1,4}\))?\s?[-:–—(]\s*$")
_INTRODUCED = re.compile(
    r"""(?<!\bis\s)(?<!\bwas\s)(?<!\bas\s)
        \b(?P<lead>(?i:an?|the|two|three|four|five|six|seven|eight|nine|ten)|\d{1,3}) \s
        (?P<name>(?:(?!(?:an?|the|of|by|and|with)\s)[^\W\d][\w'’-]*\s){1,3}) \(\Z""",
    re.VERBOSE,
)
_CAPITALISED = re.compile(r"[^\W\d_a-z][^\W\d_]")
_AFTER_A_NAME = re.compile(r"\b[A-Z][\w'’-]*,?\s\Z")
_SET_OFF = re.compile(r"[-:–—(|]\s*$")
_ANOTHER_STATE = re.compile(r"^(?:when|while|if|in|with|as|at)\b|\b(?:form|transformed|enraged|bonuses)$", re.I)
_NAMELESS, _REMARK, _ALIAS, _PLAIN, _MARKED, _LABELLED = range(-2, 4)
_NOT_STATS = ("weapons", "attacks", "worn", "parts", "aside")


@dataclass(frozen=True, slots=True)
class Title:
    """The surer it is of being a name, the higher its `rank`. It is `inline` if figures follow on its line."""

    start: int
    end: int
    name: str
    count: int = 1
    rank: int = _PLAIN
    inline: bool = False

    @property
    def style(self) -> tuple[int, bool]:
        return _PLAIN if self.rank == _REMARK else self.rank, self.inline


@dataclass(slots=True)
class Block:
    start: int
    end: int
    title: Title | None


def named(text: str) -> tuple[str, int]:
    """The name that a title gives, and how many creatures it asks for."""
    text = _PREAMBLE.sub("", " ".join(text.split()))
    counted = _COUNT.search(text)
    count = int(next(filter(None, counted.groups()))) if counted else 1
    name = _DESCRIPTION.split(_COUNT.sub("", text, count=1) + " ", maxsplit=1)[0].strip(" ,:-–—=")
    if name[:1] in '"“' and name[-1:] in '"”' and not re.search('["“”]', name[1:-1]):
        name = name[1:-1]
    return (name.removesuffix(".") if re.search(r"\w{3}\.$", name) else name), max(count, 1)


def _is_name(name: str, *, any_case: bool = False) -> bool:
    words = name.split()
    if not 0 < len(words) <= 9 or len(name) > 60 or not re.search(r"[^\W\d_]", name) or english.NOT_A_NAME.search(name):
        return False
    if any_case and len(words) <= 4 and words[-1] not in english.LINKING_WORDS:
        return True
    return (
        not words[0].islower()
        and words[-1] not in _PARTICLES
        and all(not word.islower() or word in _PARTICLES for word in words)
    )


def _is_a_thing(name: str) -> bool:
    return bool(english.OTHER_THING.search(name) or english.attack_kind(name) or english.WORN.search(name))


class Splitter:
    def __init__(self, passage: Passage, claims: list[Claim], openings: list[Opening], lexicon: Lexicon) -> None:
        self._passage, self._lexicon, self._openings = passage, lexicon, openings
        self._claims = [claim for claim in claims if self._is_telling(claim)]
        headings = [each for each in openings if each.kind not in ("unknown", "other") and not each.is_passing]
        self._stops = sorted(
            [*(each.start for each in self._claims), *(each.start for each in headings), len(passage.text)]
        )
        self._starts = [claim.start for claim in self._claims]
        self._gear = [each.start for each in openings if each.kind in _NOT_STATS]

    def _is_telling(self, claim: Claim) -> bool:
        """Leaves out what may be part of a name, as in `Agent Speed 9` or `Level 3 Guard`."""
        if claim.label.key and claim.label.anywhere and claim.label.sort:
            return False
        if self._passage.opens_line(claim.start) and claim.start in self._passage.titles:
            return False
        return (
            bool(claim.label.key)
            or claim.has_colon
            or not re.match(r"\s+[A-Z][a-z]{3}", self._passage.after(claim.end, 6))
        )

    def blocks(self) -> list[Block]:
        """A title starts a new creature if the figures under it repeat those of the one before."""
        size, groups = len(self._passage.text), self._groups()
        blocks = [Block(0, size, None)]
        edges = [*(group[0].start for group in groups), size]
        seen = self._names(0, edges[0])
        for group, end in zip(groups, edges[1:], strict=True):
            title, block = self._best(group, is_first=not seen), blocks[-1]
            names = self._names(group[0].start, end)
            if block.title is None and title.name and (not seen or title.rank in (_LABELLED, _ALIAS)):
                block.title = title
            elif self._starts_another(block, title, seen, names):
                block.end, seen = title.start, set()
                blocks.append(Block(title.start, size, title if title.name else None))
            seen |= names
        return blocks

    def _starts_another(self, block: Block, title: Title, seen: set[str], names: set[str]) -> bool:
        """A weapon or a vehicle also has a name and figures, but not those that only a creature has."""
        repeated = names & seen
        own = sum(not self._lexicon.things_have(name) for name in repeated)
        is_like_first = block.title is not None and block.title.style == title.style
        is_labelled = title.rank == _LABELLED
        if _ANOTHER_STATE.search(title.name) and not is_labelled:
            return False
        is_thing = _is_a_thing(title.name)
        is_much = 2 * len(repeated) >= len(seen)
        if own >= 3 or (is_labelled and is_like_first and own):
            return True
        if title.name and ((own == 2 and is_much) or (len(repeated) >= 3 and own and not is_thing)):
            return True
        if not is_like_first or not repeated or (is_thing and len(repeated) < 3):
            return False
        has_gear = bisect_left(self._gear, block.start) < bisect_left(self._gear, title.start)
        least = 1 if is_labelled or (len(seen) < 3 and not has_gear) else 3 if has_gear and not is_much else 2
        return len(repeated) >= least and 2 * len(repeated) >= min(len(names), len(seen))

    def _names(self, start: int, end: int) -> set[str]:
        claims = self._claims[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return {claim.name for claim in claims if not self._is_a_penalty(claim)}

    def _is_a_penalty(self, claim: Claim) -> bool:
        """As in a footnote's `the pilot is -3 to strike`, which a creature's own bonuses do not repeat."""
        return claim.value_first and self._passage.text[claim.start] == "-" and claim.label.bonus

    def _groups(self) -> list[list[Title]]:
        """Titles with no figure between them, of which one at most is a name."""
        groups: list[list[Title]] = []
        last = -1
        for title in sorted([*self._labelled(), *self._lines(), *self._in_passing()], key=lambda title: title.start):
            figures_before = bisect_left(self._starts, title.start)
            if figures_before == last:
                groups[-1].append(title)
            else:
                groups.append([title])
            last = figures_before
        return groups

    def _best(self, group: list[Title], is_first: bool) -> Title:
        rank = max(title.rank for title in group)
        titles = [title for title in group if title.rank == rank]
        if rank > _PLAIN:
            return titles[-1] if rank == _MARKED or not is_first else titles[0]
        last = titles[-1]
        if last.inline and (len(titles) == 1 or not is_first or self._passage.opens_paragraph(last.start)):
            return last
        leads = [title for title in titles if self._passage.opens_paragraph(title.start)]
        if not leads:
            return titles[0] if is_first else last
        next_stop = self._stops[bisect_left(self._stops, leads[-1].start)]
        touches_figures = "\n\n" not in self._passage.text[leads[-1].start : min(next_stop, leads[-1].start + 400)]
        return leads[-1] if touches_figures or not is_first else leads[0]

    def _labelled(self) -> Iterator[Title]:
        for opening in self._openings:
            if opening.kind in ("name", "alias"):
                start = opening.end + opening.is_alone
                text = self._passage.written[start : start + 120]
                stop = self._stops[bisect_left(self._stops, min(start + 1, self._stops[-1]))] - start
                field = _NAME_END.split(text, maxsplit=1)[0]
                if ":" in field or "," in field[:stop]:
                    field = re.sub(r"\s+\w+:.*", "", field[:stop], flags=re.DOTALL)
                name, count = named(field)
                if name and not english.NOTHING.fullmatch(name):
                    yield Title(
                        opening.start, start + len(field), name, count, _LABELLED if opening.kind == "name" else _ALIAS
                    )

    def _in_passing(self) -> Iterator[Title]:
        """An adventure names a creature in mid-sentence, and puts his figures in brackets."""
        passage = self._passage
        for at, claim in enumerate(self._claims):
            found = passage.before(claim.start, 1) == "(" and _INTRODUCED.search(
                passage.written, max(0, claim.start - 80), claim.start
            )
            if (
                not found
                or passage.opens_line(found.start())
                or _AFTER_A_NAME.search(passage.before(found.start(), 30))
            ):
                continue
            inside = [each for each in self._claims[at : at + 6] if passage.open_bracket(each.start) == claim.start - 1]
            name = " ".join(found["name"].split())
            if sum(not each.label.bonus for each in inside) >= 3 and not _is_a_thing(name):
                lead = found["lead"].lower()
                count = int(lead) if lead.isdigit() else english.NUMBER_WORDS.get(lead, 1)
                yield Title(found.start(), claim.start, name[0].upper() + name[1:], max(count, 1), _MARKED, inline=True)

    def _lines(self) -> Iterator[Title]:
        passage, covered = self._passage, 0
        for found in _STARTS.finditer(passage.text):
            start = found.end()
            if start < covered or start >= len(passage.text):
                continue
            title = self._title_at(start, is_first=not covered and not bisect_left(self._starts, start))
            if title:
                covered = title.end
                yield title
            elif passage.opens_paragraph(start):
                yield Title(start, start, "", rank=_NAMELESS)

    def _title_at(self, start: int, is_first: bool) -> Title | None:
        passage = self._passage
        stop = self._stops[bisect_left(self._stops, start)]
        line = passage.written[start : start + 200].partition("\n")[0]
        text, is_marked = line[: stop - start], start in passage.titles
        inline = len(text) < len(line) and bool(_SET_OFF.search(text))
        if not (passage.opens_line(start) or (inline and _CAPITALISED.match(text))):
            return None
        is_field = ":" in text and len(text) == len(line)
        if is_field and not (is_first or is_marked):
            return None
        leads = is_first or is_marked or passage.opens_paragraph(start)
        for attempt in _attempts(text, inline and is_first):
            name, count = named(attempt)
            is_prose = attempt.endswith(".") and len(attempt) > len(name) + 1 and not leads
            if not is_prose and _is_name(name, any_case=leads or (inline and passage.opens_line(start))):
                end = start + text.index(attempt) + len(attempt)
                rank = _MARKED if is_marked else _REMARK if not inline and _is_remark(attempt, name) else _PLAIN
                return Title(start, end, name, count, rank, inline)
        return None


def _is_remark(line: str, name: str) -> bool:
    """Words that lead up to a stat block, which name it only if nothing else does."""
    return line.endswith(":") or (not _is_name(name) and bool(name[0].islower() or english.CHATTER.search(name)))


def _attempts(text: str, may_end_in_name: bool) -> Iterator[str]:
    """A sentence may lead up to a name, and a name's own line may have been taken for a wrapped one."""
    yield text
    first_line = text.partition("\r")[0]
    if len(first_line.split()) > 1 and _is_name(first_line):
        yield first_line
    if may_end_in_name and (found := _LAST_PROPER_NAME.search(text)):
        yield found[0]
    yield first_line
