"""Decides which figures of a stat block are the fighter's own, from where they stand."""

import re
from dataclasses import dataclass, replace

from slugfest_clients.sheets import english, figures
from slugfest_clients.sheets.claims import Claim
from slugfest_clients.sheets.lexicon import Lexicon
from slugfest_clients.sheets.passage import Passage
from slugfest_clients.sheets.sections import Opening
from slugfest_clients.sheets.tally import Trust

_OPEN_KINDS = ("stats", "saves", "brief", "name", "alias", "unread")
_BRIEF_KINDS = ("brief", "name", "alias")
_GEAR_KINDS = ("weapons", "parts", "other")
_NARROWED = re.compile(
    r"""\.?\s*\(?(?:only\s+)?(?: with|w/|using|when|while|if|against|vs|versus|underwater|under|during|from\s+behind|only
        | in\s+(?!addition|total|all\b|hand\s+to|melee|combat)[a-z]+ | at\s+(?:night|level|range) | flying|swimming|ranged|underground|(?:[a-z]+\s+){1,2}(?:when|while|only)
        | on\s+(?:an?\s+)?(?:aimed|called) )(?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_ANOTHER = re.compile(r"\.?[^\S\n]*(?:or\s+(?:less|more)|per\s+(?!melee|round)|of\s+damage|damage\b|(?:a|each|every)\s+(?:round|melee|turn|minute|hour|day))", re.I)
_DICE = re.compile(rf"\b{figures.DICE}", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)")
_NEIGHBOURLY = 6
_RUN = 3
_PLAIN = Opening(0, 0, "stats")


@dataclass(frozen=True, slots=True)
class Verdict:
    """With no `trust` the claim is not taken, for the `reason`."""

    claim: Claim
    trust: Trust | None
    reason: str = ""


class Judge:
    """Walks through one creature's claims and headings, in order."""

    def __init__(self, passage: Passage, lexicon: Lexicon, claims: list[Claim], start: int) -> None:
        self._passage, self._lexicon, self._claims, self._start = passage, lexicon, claims, start
        self._section = _PLAIN
        self._is_filled = False
        self._has_had_gear = self._has_body = self._is_conditional = False
        self._previous: Claim | None = None
        self._runs = self._run_lengths()
        self.parts: list[Opening] = []
        """Each section as it came into force, the plain one included."""

    def _run_lengths(self) -> list[int]:
        """For each claim, how many follow one another from there with little between them."""
        runs = [1] * len(self._claims)
        for at in range(len(runs) - 2, -1, -1):
            end, start = self._claims[at].end, self._claims[at + 1].start
            if start - end < 40 and len(_BRACKETS.sub("", self._passage.text[end:start]).strip()) <= _NEIGHBOURLY:
                runs[at] += runs[at + 1]
        return runs

    def verdicts(self, openings: list[Opening]) -> list[Verdict]:
        waiting, verdicts = list(reversed(openings)), []
        for claim, run in zip(self._claims, self._runs, strict=True):
            while waiting and waiting[-1].start <= claim.start:
                self._open(waiting.pop())
            if self._is_stray(claim, run):
                continue
            if self._leaves_section(claim, run):
                self._enter(replace(_PLAIN, start=claim.start, end=self._section.end))
            verdicts.append(self._judge(claim, run, waiting[-1] if waiting else None))
            if self._passage.open_bracket(claim.start) is None or self._previous is None:
                self._previous = claim
        for opening in reversed(waiting):
            self._open(opening)
        return verdicts

    def _is_stray(self, claim: Claim, run: int) -> bool:
        """A terse label that stands alone is an ordinary word."""
        if not claim.is_terse:
            return False
        if claim.label.key.startswith("save."):
            follows_a_save = self._previous is not None and self._previous.name.startswith("save.") and claim.start - self._previous.end < 8
            return not (self._section.kind == "saves" or follows_a_save)
        return len(self._claims) < _RUN or not (run >= _RUN or self._is_set_off(claim))

    def _enter(self, opening: Opening) -> None:
        self._section, self._is_filled = opening, False
        self._has_had_gear |= opening.kind not in _OPEN_KINDS
        self.parts.append(opening)

    def _open(self, opening: Opening) -> None:
        section, passage = self._section, self._passage
        is_nested = passage.open_bracket(opening.start) is not None and opening.kind != "worn"
        is_listing = section.kind in (*_GEAR_KINDS, "aside", "attacks") and not passage.opens_paragraph(opening.start)
        if is_nested or (opening.is_passing and section.kind == "worn" and not section.is_passing and not self._is_filled):
            return
        if opening.kind == "parts" and section.kind == "worn" and not self._is_filled and self._has_body:
            return
        if opening.kind in ("unknown", "unread") and (is_listing or (section.kind == "worn" and not self._is_filled)):
            return
        if opening.kind == "other" and section.kind in ("parts", "weapons", "attacks", "aside") and is_listing:
            return
        if section.kind == "weapons" and is_listing and opening.kind == "attacks":
            self._is_filled = True
        elif section.kind == "weapons" and is_listing and self._is_filled and passage.words(opening.start, opening.end).lower().startswith("bonus"):
            return
        elif opening.kind == "worn" and english.NOTHING.match(passage.after(opening.end)) and not (opening.is_alone or opening.is_passing):
            self._enter(replace(_PLAIN, start=opening.start, end=opening.end))
        elif not (opening.is_passing and section.kind == "aside"):
            self._enter(opening)

    def _leaves_section(self, claim: Claim, run: int) -> bool:
        section, passage = self._section, self._passage
        if section.kind in _OPEN_KINDS or passage.open_bracket(claim.start) is not None:
            return False
        is_new_sentence = passage.sentence_start(claim.start) > section.end + section.is_alone
        if section.kind == "worn":
            return self._leaves_armor(claim, is_new_sentence)
        if section.kind == "unknown" and is_new_sentence:
            return True
        if section.kind == "parts" and claim.label.outranks:
            return False
        is_first_below = claim.start <= section.end + 4
        if passage.opens_paragraph(claim.start) and not is_first_below:
            return True
        if not self._is_set_off(claim) or is_first_below:
            return False
        if self._lexicon.things_have(claim.name) and section.kind in _GEAR_KINDS and (section.is_alone or self._is_filled):
            return section.kind == "parts" and claim.has_colon and not self._lexicon.is_pool(claim.name) and claim.name != "weight"
        if claim.has_colon:
            return is_new_sentence or not passage.before(claim.start, 3).strip().endswith((",", ":"))
        starts_afresh = passage.opens_line(claim.start) or (is_new_sentence and run >= _RUN)
        return starts_afresh and not (claim.value_first and (claim.label.bonus or claim.is_bare or section.is_alone)) and not (section.kind == "other" and section.is_alone)

    def _leaves_armor(self, claim: Claim, is_new_sentence: bool) -> bool:
        section = self._section
        if claim.name not in section.keys and claim.name not in section.keys.values():
            is_of_armor = self._lexicon.things_have(claim.name) and (section.is_alone or not is_new_sentence)
            return not is_of_armor or (claim.is_bare and claim.label.unit == "ft")
        gap = self._passage.text[max(section.end, claim.start - 200) : claim.start]
        if section.is_passing:
            return is_new_sentence or (claim.has_colon and self._passage.opens_clause(claim.start)) or ("," in gap and (self._is_filled or not self._has_body))
        if self._is_filled:
            return is_new_sentence or claim.has_colon and self._passage.before(claim.start, 3).strip().endswith(".")
        return is_new_sentence and not (self._has_body or section.is_alone)

    def _is_set_off(self, claim: Claim) -> bool:
        """It opens a clause, or comes straight after another figure."""
        previous, passage = self._previous, self._passage
        if passage.opens_clause(claim.start) or passage.before(claim.start, 2) == "  ":
            return True
        if previous is None or claim.start - previous.end > 40:
            return False
        return _BRACKETS.sub("", passage.text[previous.end : claim.start]).strip(" \r.") in ("", "and", "&")

    def _judge(self, claim: Claim, run: int, coming: Opening | None) -> Verdict:
        section = self._section
        if coming and coming.kind == "worn" and coming.is_passing and claim.value_first and claim.name in coming.keys:
            if re.fullmatch(r"\.?(?:\s+[^\W\d]+){0,3}\s+", self._passage.text[claim.end : min(coming.start, claim.end + 60)]):
                section = coming
        if section.keys and (claim.name in section.keys or claim.name in section.keys.values()):
            if section.kind == "worn" or claim.label.outranks:
                return self._of_section(claim, section)
        if reason := self._objection(claim, run):
            return Verdict(claim, None, reason)
        self._has_body |= self._lexicon.is_pool(claim.name) and "." not in claim.name
        return Verdict(claim, self._trust(claim))

    def _of_section(self, claim: Claim, section: Opening) -> Verdict:
        lead = self._passage.text[max(section.end, self._passage.sentence_start(claim.start)) : claim.start]
        if not claim.label.outranks and re.search(r"\b(?:helmet|head|arms?|legs?|shield|field)\W*$", lead, re.IGNORECASE):
            return Verdict(claim, None, "It is of one part.")
        values = {section.keys.get(key, key): value for key, value in claim.gleaned.values.items()}
        self._is_filled |= any(map(self._lexicon.is_pool, values))
        claim = replace(claim, gleaned=replace(claim.gleaned, values=values), label=replace(claim.label, unless=None))
        return Verdict(claim, Trust.FOREMOST if claim.label.outranks else Trust.FIRM)

    def _trust(self, claim: Claim) -> Trust:
        if claim.label.outranks:
            return Trust.FOREMOST
        if not (self._is_set_off(claim) or claim.has_colon or self._previous is None) or self._follows_dice(claim):
            return Trust.PROSE
        if claim.is_bare or (claim.label.anywhere and claim.label.sort):
            return Trust.LATE
        return Trust.LATE if self._has_had_gear and self._lexicon.things_have(claim.name) else Trust.FIRM

    def _lead(self, claim: Claim) -> str:
        """The words of its sentence since the last figure or heading."""
        start = max(self._passage.sentence_start(claim.start), self._section.end, self._start)
        follows = self._previous is not None and self._previous.end >= start
        if not follows:
            self._is_conditional = False
        if self._previous is not None and follows:
            start = self._previous.end
        lead = _BRACKETS.sub("", self._passage.text[start : claim.start])
        return lead.partition(",")[2] if follows and "," in lead else lead

    def _follows_dice(self, claim: Claim) -> bool:
        start = max(self._passage.sentence_start(claim.start), self._previous.end if self._previous else 0)
        return not claim.has_colon and bool(_DICE.search(self._passage.text, start, claim.start))

    def _objection(self, claim: Claim, run: int) -> str:
        lead, rest = self._lead(claim), self._passage.after(claim.end, 60)
        if claim.has_colon and self._is_set_off(claim):
            self._is_conditional = False
        elif english.CONDITION.search(lead) and self._section.kind not in _BRIEF_KINDS:
            self._is_conditional = True
        is_narrowed = claim.label.bonus and (found := _NARROWED.match(rest)) and "\n" not in found[0] and not re.match(r"\s*\([^)]*\d", rest)
        if self._is_conditional or (is_narrowed and "." not in claim.name):
            return "It seems to hold only at times, or for somebody else."
        if claim.value_first and (_OF_ANOTHER.match(rest) or self._names_another(rest)):
            return "It seems to be a figure of something else."
        if claim.is_bare and (self._follows_dice(claim) or re.match(r"\.?[^\S\n]+(?!and\b)[a-z]{3}", rest)):
            return "It may measure something else."
        return self._misplaced(claim, run) or self._in_prose(claim, lead)

    def _names_another(self, rest: str) -> bool:
        found = re.match(r"\.?[^\S\n]+(?!and\b|but\b|with\b)([a-z]+(?:[^\S\n]+[a-z]+)?)", rest)
        return bool(found and english.OTHER_THING.search(found[1]))

    def _misplaced(self, claim: Claim, run: int) -> str:
        section, bracket = self._section, self._passage.open_bracket(claim.start)
        if claim.label.anywhere and section.kind != "other" and not (claim.label.leading and section.kind in ("aside", "weapons") and self._lexicon.is_pool(claim.name)):
            return ""
        if "pool." in claim.name and section.kind == "aside" and bracket is None and not claim.value_first and claim.has_colon:
            return ""
        if bracket is not None and self._claims[0].start < bracket:
            opens_section = section.kind in ("stats", "brief") and section.end and not re.search(r"[\d,.;\n]", self._passage.text[max(section.end, bracket - 80) : bracket])
            if not opens_section and run < _RUN + 1:
                return "It is in brackets."
        if section.kind == "parts" and claim.label.outranks:
            return ""
        is_chained = run > 1 or (self._previous is not None and self._previous.start > section.start)
        if section.kind == "unknown" and (is_chained or section.is_alone or claim is self._claims[0] or not self._lexicon.things_have(claim.name) and self._is_set_off(claim) and not claim.label.bonus):
            return ""
        return "" if section.kind in _OPEN_KINDS else "It stands in the description of something else."

    def _in_prose(self, claim: Claim, lead: str) -> str:
        if self._is_set_off(claim):
            return ""
        words = lead.split()
        if self._previous is None and not any(word.islower() and len(word) > 4 for word in words[1:]) and not english.OTHER_THING.search(" ".join(words[-1:])):
            return ""
        if english.OTHER_THING.search(lead):
            return "It seems to be a figure of something else."
        if not words or english.OWNING.fullmatch(words[-1]) or claim.label.unit or self._section.kind in _BRIEF_KINDS or not words[-1].isalpha():
            return ""
        if claim.has_colon and (self._passage.before(claim.start, 1) == "\r" or words[-1].islower()):
            return ""
        return "It is part of a sentence that may be about something else."
