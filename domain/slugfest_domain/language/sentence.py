"""The front of a command: `[ACTOR:] [declare] VERB`."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from slugfest_domain.language.text import did_you_mean, keyword, straight_quotes
from slugfest_domain.model.refusals import Refusal

_VERB_WORD = re.compile(r"\S+")
_DECLARE = re.compile(r"declare\s+", re.IGNORECASE)
_LONGEST_VERB = 5
_LONGEST_ACTOR = 100


class Sentence(Struct, frozen=True):
    actor: str | None
    verb: str
    rest: str


def read_sentence(text: str, verbs: Collection[str], moves: Iterable[str], is_name: Callable[[str], bool]) -> Sentence:
    """`verbs` are keywords, and a refusal lists `moves`. The rest is left unread, because `say` takes any text."""
    actor, text = _split_actor(text, verbs, is_name)
    if declare := _DECLARE.match(text):
        text = text[declare.end() :]
    if found := _longest_verb(text, verbs):
        return Sentence(actor, *found)
    words = text.split()
    if not words:
        raise Refusal("bad_command", "There is no command here. `help` lists them.")
    hint = did_you_mean(" ".join(words[:2]), verbs) or did_you_mean(words[0], verbs)
    hint += f" The moves here are: {', '.join(moves)}."
    raise Refusal("bad_command", f"No command starts with “{' '.join(words[:2])[:60]}”.{hint} `help` lists them all.")


def _longest_verb(text: str, verbs: Collection[str]) -> tuple[str, str] | None:
    for verb, rest in _possible_verbs(text):
        if verb in verbs:
            return verb, rest
    return None


@lru_cache(maxsize=1024)
def _possible_verbs(text: str) -> tuple[tuple[str, str], ...]:
    """Each with the text that it would leave, the longest first."""
    ends = [word.end() for word in islice(_VERB_WORD.finditer(text), _LONGEST_VERB)]
    return tuple((keyword(text[:end]), text[end:].strip()) for end in reversed(ends))


def _split_actor(text: str, verbs: Collection[str], is_name: Callable[[str], bool]) -> tuple[str | None, str]:
    """A colon ends an actor's name, unless it belongs to the command, as in `say note: duck` or `uses=ppe:7`."""
    if ":" not in text:
        return None, text
    front = straight_quotes(text[:_LONGEST_ACTOR])
    colons = [at for at, letter in enumerate(front) if letter == ":" and front.count('"', 0, at) % 2 == 0]
    heads = [(front[:at].replace('"', "").strip(), text[at + 1 :].strip()) for at in colons]
    for head, rest in heads:
        if is_name(head):
            return head, rest
    if heads:
        head, rest = heads[0]
        verb = _longest_verb(_DECLARE.sub("", head, count=1), verbs)
        if head and not (verb and verb[1]):
            return head, rest
    return None, text
