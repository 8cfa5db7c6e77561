"""Fights told with no server, as their GM sees them: scripts are played, and recorded logs are folded."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slugfest_clients.errors import BadFile
from slugfest_clients.patches import Json
from slugfest_clients.scripts import Scene, parse_script
from slugfest_clients.text import read_text
from slugfest_domain import Answer, Audience, Encounter, Event, Refusal, Table, advance
from slugfest_events import UnreadableEntry
from slugfest_events.entry import unseal
from slugfest_events.reports import report
from slugfest_events.views import view

GM = Audience("gm")


class Beat(NamedTuple):
    """What one command adds to the story and to the view."""

    lines: Sequence[str]
    patch: Json


def fights_in(path: Path, seed: int | None) -> Iterator[Iterator[Beat]]:
    text = read_text(path)
    if text.lstrip().startswith("{"):
        return iter([fold_log(text, str(path))])
    return play_script(parse_script(text, str(path)), seed)


def play_script(scenes: Sequence[Scene], seed: int | None) -> Iterator[Iterator[Beat]]:
    seeds = random.Random(seed)
    for scene in scenes:
        yield play_scene(scene, seeds.getrandbits(64))


def play_scene(scene: Scene, seed: int | None) -> Iterator[Beat]:
    """Raises `BadFile`, with the line, at the first command that is refused."""
    line = scene.opening
    try:
        table = Table(scene.ruleset, title=scene.title, seed=seed)
        yield Beat([scene.title] if scene.title else [], view(table.state, GM))
        for line in scene.commands:
            before = table.state
            outcome = table.submit(line.text)
            yield (
                Beat(outcome.lines, {}) if isinstance(outcome, Answer) else beat(before, outcome.state, outcome.events)
            )
    except Refusal as refusal:
        raise line.error(refusal.message) from None


def fold_log(text: str, source: str) -> Iterator[Beat]:
    """A recorded log is its entries as they were stored, one a line. Each is checked against the one before."""
    state, previous = Encounter(), ""
    lines = ((number, line.strip()) for number, line in enumerate(text.encode().splitlines(), 1) if line.strip())
    for seq, (number, line) in enumerate(lines, 1):
        try:
            entry = unseal(line, seq)
            if entry.previous != previous:
                raise UnreadableEntry(seq, "it does not follow the entry before it")
            after = advance(state, entry.events)
            told = beat(state, after, entry.events)
        except UnreadableEntry as error:
            raise BadFile(f"{source}:{number}: {error}") from None
        except (LookupError, TypeError, ValueError):
            raise BadFile(f"{source}:{number}: The events of entry {seq} do not fit the fight so far.") from None
        yield told
        state, previous = after, entry.hash


def beat(before: Encounter, after: Encounter, events: Sequence[Event]) -> Beat:
    told = report(before, after, events, GM)
    return Beat(told.lines, told.patch)
