"""Finds the creatures of a passage: where each begins, and what he is called."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from slugfest_clients.sheets import english
from slugfest_clients.sheets.claims import Claim
from slugfest_clients.sheets.lexicon import Lexicon
from slugfest_clients.sheets.names import (
    is_a_description,
    is_a_place,
    is_a_thing,
    is_name,
    is_narration,
    is_remark,
    named,
)
from slugfest_clients.sheets.passage import Passage
from slugfest_clients.sheets.sections import Opening

_STARTS = re.compile(r"(?:^|(?<=[\n\r])|(?<=[.!?] ))(?:• ?|\d{1,2}[.)][ \r])?(?=[^\s•])")
_NAME_END = re.compile(r"[\n;|•\t]|  |(?<=[a-z]{3})\.\s")
_LAST_PROPER_NAME = re.compile(r"(?<=\s)(?:\d{1,3}\s)?(?:[A-Z][\w'’-]*\s?){1,5}(?:\(\w{1,4}\))?\s?[-:–—(]\s*$")
_INTRODUCED = re.compile(
    r"""(?<!\bis\s)(?<!\bwas\s)(?<!\bas\s)(?<!\b[Oo]nce\s)
        \b(?P<lead>(?i:an?|the|two|three|four|five|six|seven|eight|nine|ten)|\d{1,3}) \s
        (?P<name>(?:(?!(?:an?|the|of|by|and|with)\s)[^\W\d][\w'’-]*\s){1,3}) \(\Z""",
    re.VERBOSE,
)
_CAPITALISED = re.compile(r"[^\W\d_a-z][^\W\d_]")
_AFTER_A_NAME = re.compile(r"\b[A-Z][\w'’-]*,?\s\Z")
_SET_OFF = re.compile(r"[-:–—(|]\s*$")
_ANOTHER_STATE = re.compile(
    r"^(?:when|while|if|in|with|as|at|s?he|they)\b|\b(?:form|transformed|enraged|bonuses)$", re.I
)
_NAMELESS, _REMARK, _ALIAS, _PLAIN, _MARKED, _LABELLED = range(-2, 4)
_SPEAKER = re.compile(r"([^\s:]+(?: [^\s:]+)?): (?=[A-Z][^:]*:\s*$)")
_SUBJECT = re.compile(r"(?:[A-Z][\w'’-]*\.?\s(?:(?:the|of|von|van|de)\s)?){1,5}(?=[a-z]+(?:s|ed)\b)")
_SPEAKS = re.compile(r":\s+[^\W\d].*[:,–—-]\s*$")
_NO_BETTER_NAME = "This may not be a name. It was taken for want of a better one."
_SPLIT = "This was taken to start another creature. Its figures may belong to the one before."
_NOT_SPLIT = "This may start another creature. It was not taken as one: put “Name:” before it if it is."
_LONGEST_LINE = 400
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
    speaker: str = ""
    """Who seems to be saying it, in a chat's `Dave: Grub: PS 30`."""

    @property
    def style(self) -> tuple[int, bool]:
        return _PLAIN if self.rank == _REMARK else self.rank, self.inline


@dataclass(slots=True)
class Block:
    """`guesses` are what the GM must be told of its name and its edges, each with the title that it is about."""

    start: int
    end: int
    title: Title | None
    guesses: list[tuple[str, Title]] = field(default_factory=list)


class Splitter:
    def __init__(self, passage: Passage, claims: list[Claim], openings: list[Opening], lexicon: Lexicon) -> None:
        self._passage, self._lexicon, self._openings = passage, lexicon, openings
        self._claims = [claim for claim in claims if self._is_telling(claim)]
        headings = [each for each in openings if each.kind not in ("unknown", "other") and not each.is_passing]
        self._stops = sorted(
            [*(each.start for each in self._claims), *(each.start for each in headings), len(passage.text)]
        )
        self._starts = [claim.start for claim in self._claims]
        self._bonuses = {claim.name for claim in self._claims if claim.label.bonus}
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
                block.guesses += self._name_guesses(title, group)
            elif self._starts_another(block, title, seen, names):
                guesses = [*self._name_guesses(title, group), *self._split_guesses(title, names, seen)]
                block.end, seen = title.start, set()
                blocks.append(Block(title.start, size, title if title.name else None, guesses))
            elif self._may_start_another(title, names):
                block.guesses.append((_NOT_SPLIT, title))
            seen |= names
        return blocks

    def _starts_another(self, block: Block, title: Title, seen: set[str], names: set[str]) -> bool:
        """A weapon or a vehicle also has a name and figures, but not those that only a creature has."""
        repeated = names & seen
        own = sum(not self._lexicon.things_have(name) for name in repeated)
        is_like_first = block.title is not None and block.title.style == title.style
        is_labelled = title.rank == _LABELLED
        heading = self._passage.after(title.start).partition("\n")[0]
        words = title.name or (heading[:-1] if heading.endswith(":") else "")
        if _ANOTHER_STATE.search(words) and not is_labelled:
            return False
        if not is_labelled and self._leads_to_a_thing(title):
            return False
        if not is_labelled and names <= self._bonuses and not seen <= self._bonuses:
            return False
        is_thing = is_a_thing(title.name)
        is_much = 2 * len(repeated) >= len(seen)
        if own >= 3 or (is_labelled and is_like_first and own):
            return True
        if title.name and ((own == 2 and (is_much or is_like_first)) or (len(repeated) >= 3 and own and not is_thing)):
            return True
        if not is_like_first or not repeated or (is_thing and len(repeated) < 3):
            return False
        is_next_line = (
            "\n" not in self._passage.before(title.start, min(title.start - block.start, _LONGEST_LINE)).strip()
        )
        if is_next_line and own and any(self._lexicon.is_pool(name) for name in names):
            return True
        has_gear = bisect_left(self._gear, block.start) < bisect_left(self._gear, title.start)
        least = 1 if is_labelled or (len(seen) < 3 and not has_gear) else 3 if has_gear and not is_much else 2
        return len(repeated) >= least and 2 * len(repeated) >= min(len(names), len(seen))

    def _leads_to_a_thing(self, title: Title) -> bool:
        """As a power's name does in `Corona: Force Field 15 PD`."""
        words = self._passage.written[title.start : title.end].partition(":")[2].split()
        return bool(words and english.OTHER_THING.fullmatch(words[-1]))

    def _name_guesses(self, title: Title, group: list[Title]) -> Iterator[tuple[str, Title]]:
        """A name is sure if it is labelled, or reads like one and has no rival."""
        if title.rank in (_LABELLED, _ALIAS, _NAMELESS):
            return
        may_be_a_speaker = _SPEAKS.search(self._passage.written, title.start, title.end)
        if title.speaker:
            yield f"This may be the name. “{title.name}” was taken.", replace(title, name=title.speaker)
        elif rivals := [other for other in group if _is_rival(other, title) and not self._is_field_of(other, title)]:
            nearest = min(rivals, key=lambda other: abs(other.start - title.start))
            yield f"This may be the name. “{title.name}” was taken.", nearest
        elif title.rank == _REMARK or may_be_a_speaker or is_a_place(title.name):
            yield _NO_BETTER_NAME, title

    def _is_field_of(self, other: Title, title: Title) -> bool:
        """As `Model: DH-40` is under a robot's name, and each of its hit locations."""
        has_colon = not other.inline and ":" in self._passage.text[other.start : other.end + 9]
        is_listed = bisect_left(self._gear, title.start) < bisect_left(self._gear, other.start)
        return other.start > title.start and (has_colon or is_listed)

    def _split_guesses(self, title: Title, names: set[str], seen: set[str]) -> Iterator[tuple[str, Title]]:
        is_a_scrap = names <= seen and 3 * len(names) < len(seen)
        is_clear = (
            len(names & seen) >= 2
            and not is_a_scrap
            and title.rank >= _PLAIN
            and not english.ANOTHER_SHAPE.search(title.name)
        )
        if not is_clear and title.rank != _LABELLED:
            yield _SPLIT, title

    def _may_start_another(self, title: Title, names: set[str]) -> bool:
        """What looks like a name, over figures that only a creature has."""
        own = sum(not self._lexicon.things_have(name) for name in names)
        is_like_a_name = title.rank >= _PLAIN and is_name(title.name) and not is_a_thing(title.name)
        stands_alone = self._passage.after(title.start).partition("\n")[0].strip() == title.name
        return is_like_a_name and own >= 2 and (stands_alone or self._passage.opens_paragraph(title.start))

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
        group = _likeliest(group)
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
                value = _NAME_END.split(text, maxsplit=1)[0]
                if ":" in value or "," in value[:stop]:
                    value = re.sub(r"\s+\w+:.*", "", value[:stop], flags=re.DOTALL)
                name, count = named(value)
                if name and not english.NOTHING.fullmatch(name):
                    yield Title(
                        opening.start, start + len(value), name, count, _LABELLED if opening.kind == "name" else _ALIAS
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
            if sum(not each.label.bonus for each in inside) >= 3 and not is_a_thing(name):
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
        if inline and (speaker := _SPEAKER.match(text)) and (said := self._title_at(start + speaker.end(), True)):
            return replace(said, start=start, speaker=speaker[1])
        leads = is_first or is_marked or passage.opens_paragraph(start)
        for attempt in _attempts(text, inline and is_first):
            name, count = named(attempt)
            is_prose = attempt.endswith(".") and len(attempt) > len(name) + 1 and not leads
            if not is_prose and is_name(name, any_case=leads or (len(text) < len(line) and passage.opens_line(start))):
                end = start + text.index(attempt) + len(attempt)
                is_talk = is_narration(name) or (not inline and is_remark(attempt, name))
                rank = _MARKED if is_marked else _REMARK if is_talk else _PLAIN
                return Title(start, end, name, count, rank, inline)
        if is_first and (subject := _SUBJECT.match(passage.written, start)):
            name = " ".join(subject[0].split())
            if is_name(name) and not is_narration(name) and not english.CHATTER.search(name):
                return Title(start, subject.end(), name, rank=_REMARK)
        return None


def _likeliest(group: list[Title]) -> list[Title]:
    """A room yields to any name, and `A retired soldier` to a proper one."""
    if any(title.rank == _LABELLED for title in group):
        return group
    names = [title for title in group if title.rank >= _PLAIN and not is_a_place(title.name)]
    proper = [title for title in names if is_name(title.name) and not is_a_description(title.name)]
    return [
        title
        for title in group
        if not ((names and is_a_place(title.name)) or (proper and is_a_description(title.name)))
    ]


def _is_rival(other: Title, title: Title) -> bool:
    """What stands under a name in capitals is its subtitle."""
    is_subtitle = other.start > title.start and title.name.isupper() and not other.name.isupper()
    is_setting = (title.inline and is_a_place(other.name)) or english.CHATTER.fullmatch(other.name)
    is_the_same = other.name.casefold() in title.name.casefold()
    is_like_a_name = other.rank >= _PLAIN and (other.inline or is_name(other.name))
    return is_like_a_name and not (is_subtitle or is_setting or is_the_same)


def _attempts(text: str, may_end_in_name: bool) -> Iterator[str]:
    """A sentence may lead up to a name, and a name's own line may have been taken for a wrapped one."""
    yield text
    first_line = text.partition("\r")[0]
    if len(first_line.split()) > 1 and is_name(first_line):
        yield first_line
    if may_end_in_name and (found := _LAST_PROPER_NAME.search(text)):
        yield found[0]
    yield first_line
