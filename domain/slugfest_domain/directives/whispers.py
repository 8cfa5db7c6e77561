"""`whisper`: chat for one fighter's players, or for the GM."""

import re

from slugfest_domain.commands.directive import THE_TABLE, Call, Directive
from slugfest_domain.directives.table_talk import speaker_of
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.language.text import keyword, straight_quotes
from slugfest_domain.model import events as ev
from slugfest_domain.model.state import Id
from slugfest_domain.model.visibility import GM_ONLY

_THE_GM = GM_ONLY[0]
_QUOTED = re.compile(r'"([^"]+)"')
_LONGEST_NAME = 100


def _whisper(scene: Scene, call: Call) -> None:
    to, text = _hearer_and_text(scene, call.sentence.rest)
    if not text:
        raise call.misuse()
    speaker = speaker_of(scene, call)
    who = speaker.id if speaker and not scene.secret_for(speaker) else None
    scene.emit(ev.Said(text, who, scene.sender.role, to=to, secret=(to,)))
    if speaker and scene.sender.role == "player" and speaker.id != to:
        # A secret is for seats that control all of its fighters, so the other end needs an event of its own.
        scene.emit(ev.Said(text, who, scene.sender.role, to=to, is_copy=True, secret=(speaker.id,)))


def _hearer_and_text(scene: Scene, rest: str) -> tuple[Id, str]:
    """The name is in quotes, or is the longest start that is somebody's whole name, or else is the first word."""
    front = straight_quotes(rest[:_LONGEST_NAME])
    if quoted := _QUOTED.match(front):
        name, end = quoted[1], quoted.end()
    else:
        starts = [(front[: word.end()].rstrip(":,"), word.end()) for word in re.finditer(r"\S+", front)] or [("gm", 0)]
        name, end = next((start for start in reversed(starts) if scene.names().exact(start[0])), starts[0])
    is_for_gm = keyword(name) == "gm" and not quoted
    return _THE_GM if is_for_gm else scene.names().fighter(name).id, rest[end:].lstrip(": ")


DIRECTIVES = (
    Directive(
        "whisper",
        "whisper NAME|gm TEXT",
        "Speaks to one fighter's players, or to the GM. The GM hears every whisper.",
        _whisper,
        THE_TABLE,
        takes_actor=True,
    ),
)
