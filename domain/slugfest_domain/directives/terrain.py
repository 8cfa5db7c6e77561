"""The GM's commands that draw, change and erase walls, doors and buildings."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from slugfest_domain.commands.directive import Call, Directive
from slugfest_domain.directives.maps import free_ids
from slugfest_domain.engine.roster import edits, membership, walls
from slugfest_domain.engine.roster.openings import CUT, cut_for
from slugfest_domain.engine.scene.scene import Scene
from slugfest_domain.engine.sheets.common_keys import AT, HIDDEN
from slugfest_domain.engine.sheets.keys import Key, KeySet, Stated, flag
from slugfest_domain.engine.space.geometry import section_in_place
from slugfest_domain.language import forms
from slugfest_domain.language.names import Names
from slugfest_domain.language.text import folded, keyword
from slugfest_domain.language.typed_commands import Draw
from slugfest_domain.model import events as ev
from slugfest_domain.model.numbers import stored
from slugfest_domain.model.refusals import Refusal
from slugfest_domain.model.state import Id, Wall, WallKind
from slugfest_domain.model.terrain import section_id, section_middle, section_name, section_of
from slugfest_domain.model.visibility import GM, GM_ONLY

_FROM = Key("from", forms.POSITION, "One end, or one corner of a building")
_TO = Key("to", forms.POSITION, "The other end, or the opposite corner")
_HEIGHT = Key("height", forms.number(0, 1_000_000), "How high it stands; a storey unless given")
_CLEAR = flag("clear", "A window, which stops bodies and not sight")
_LOCKED = flag("locked", "Only the GM can open the door")
_SECRET = flag("secret", "All but the GM see a plain wall")
_NAME = Key("name", forms.TEXT, "A new name")
_OWN = (_FROM, _TO, _HEIGHT, _CLEAR, _LOCKED, _SECRET)
_WALL_KEYS = KeySet("A wall", (*_OWN, CUT))
_CHANGES = KeySet("`redraw`", _OWN, (_NAME,))


def draw(scene: Scene, command: Draw) -> None:
    own, figures = _divided(command.texts, _WALL_KEYS)
    stated, sheet = Stated(_WALL_KEYS.read(own, scene.limits, scene.names)), walls.read_figures(scene, figures)
    if stated.get(_FROM) is None or stated.get(_TO) is None or AT.name in sheet:
        raise Refusal("bad_command", f"A {command.kind} needs from=X,Y and to=X,Y, and takes no at=.")
    _vet_name(scene, command.name)
    blank = Wall((0, 0), (0, 0), command.name, scene.ruleset.physics.storey, command.kind, sheet=sheet)
    wall = _restated(scene, replace(blank, secret=bool(sheet.pop(HIDDEN.name, False))), stated)
    if stated[CUT]:
        cut_for(scene, wall.start, wall.end, free_ids(scene))
    walls.change(scene, {(id := next(free_ids(scene))): wall})
    if wall.sections == 1 and wall.kind != "building":
        if sum(entity.category == "prop" for entity in scene.state.things.values()) < scene.limits.props:
            walls.as_prop(scene, id)
    else:
        _tell(scene, wall, "is on the scene")
    _tell_alias(scene, wall)


def _divided(texts: Mapping[str, str], keys: KeySet) -> tuple[dict[str, str], dict[str, str]]:
    """The texts that are for these keys, and the rest."""
    own = {key: text for key, text in texts.items() if keyword(key) in (each.name for each in keys.keys)}
    return own, {key: text for key, text in texts.items() if key not in own}


def _restated(scene: Scene, wall: Wall, stated: Stated) -> Wall:
    wall = replace(wall, **{key.name: stated[key] for key in (_CLEAR, _LOCKED, _SECRET) if key.name in stated.values})
    if (height := stated.get(_HEIGHT)) is not None:
        wall = replace(wall, height=stored(round(float(height), 2)))
    if not wall.height:
        raise Refusal("bad_command", "height takes a number above 0.")
    if wall.locked and wall.kind != "door":
        raise Refusal("bad_command", "Only a door can be locked.")
    wall = walls.with_alias(scene, wall)
    return walls.laid_out(scene, wall, stated.get(_FROM) or wall.start, stated.get(_TO) or wall.end)


def _vet_name(scene: Scene, name: str) -> None:
    edits.vet_name(name)
    things = (entity for entity in scene.state.things.values() if entity.category != "ability")
    if walls.named(scene, name) or any(folded(entity.name) == folded(name) for entity in things):
        raise Refusal("against_rules", f"Something here is already called “{name}”. Names must differ.")


def _tell(scene: Scene, wall: Wall, what: str) -> None:
    text = f"{wall.name.replace('{@', '{ @')} {what}."  # A name must not pass for a mention.
    scene.emit(ev.Told(text, secret=GM_ONLY if wall.secret else ()))


def _tell_alias(scene: Scene, wall: Wall) -> None:
    if wall.alias not in ("", wall.name):
        _tell(scene, wall, f"is known to players as {wall.alias}")


def _whole(scene: Scene, name: str) -> tuple[Id, Wall]:
    """The wall of this name, or the one that the named section is part of."""
    found = walls.named(scene, name) or section_of(scene.state, (prop := scene.names().find(name, ("prop",))).id)
    if found is None:
        raise Refusal("against_rules", f"{scene.thing(prop.id)} is no wall, door or building.")
    return found[:2]


def redraw(scene: Scene, name: str, texts: Mapping[str, str]) -> None:
    """Its sections keep their damage, unless it is cut into a different number of them."""
    id, old = _whole(scene, name)
    stated = Stated(_CHANGES.read(texts, scene.limits, scene.names))
    wall = _restated(scene, replace(old, name=stated.get(_NAME) or old.name), stated)
    if folded(wall.name) != folded(old.name):
        _vet_name(scene, wall.name)
    props = [prop for whole, prop in walls.sections(scene) if whole == id and not prop.holder]
    if wall.sections != old.sections:
        membership.remove(scene, *props)
    walls.change(scene, {id: wall})
    _tell(scene, wall, "is changed")
    _tell_alias(scene, wall)
    for prop in props if wall.sections == old.sections else ():
        index = 0 if wall.sections == 1 else int(prop.id.partition("s")[2]) - 1
        if (wall.name, wall.secret) != (old.name, old.secret):
            scene.emit(ev.Configured(prop.id, section_name(wall, index), hidden=wall.secret, open=True, secret=GM_ONLY))
        if prop.position == section_middle(old, index) != section_middle(wall, index):
            scene.emit(ev.Moved(prop.id, 0, section_middle(wall, index), "", secret=scene.secret_for(prop)))
    if wall.sections == 1 and wall.kind != "building" and not wall.traced:
        walls.as_prop(scene, id)


def _found(scene: Scene, name: str) -> tuple[Id, Wall, int | None] | None:
    """The wall or section that the GM means by a name, or by the start of a prop's, unless it has been carried off."""
    if scene.sender.role != "gm" or scene.state.terrain is None:
        return None
    known, found = Names.seen_by(GM, scene.state), walls.named(scene, name)
    if found and known.exact(name) is None:
        return found
    try:
        thing = scene.thing(known.find(name).id)
    except Refusal:
        return None
    return section_of(scene.state, thing.id) if section_in_place(thing) else None


def set_on_wall(scene: Scene, name: str, texts: Mapping[str, str]) -> tuple[str, dict[str, str]] | None:
    """For `set`: makes the changes that are to a wall as a whole. It returns a name, and the texts that are left."""
    if (found := _found(scene, name)) is None:
        return None
    id, wall, index = found
    own, rest = _divided(
        {_SECRET.name if keyword(key) == HIDDEN.name else key: it for key, it in texts.items()}, _CHANGES
    )
    if any(keyword(key) == AT.name for key in rest):
        raise Refusal("bad_command", "A wall is moved by its ends: give from=X,Y and to=X,Y.")
    if rest and index is None and wall.sections > 1:
        raise Refusal("ambiguous_name", f"Name one of its {wall.sections:,} sections, such as {section_name(wall, 0)}.")
    if own:
        redraw(scene, f"@{id}", own)
    return f"@{id if index is None else section_id(id, wall, index)}", rest


def remove_wall(scene: Scene, name: str) -> bool:
    """For `remove`: whether that was a wall, which is now erased."""
    if (found := _found(scene, name)) is None:
        return False
    id, wall, index = found
    if index is not None and wall.sections > 1:
        part = section_name(wall, index)
        raise Refusal("against_rules", f"That is one section. Say `set {part} +breached`, or `erase {wall.name}`.")
    erase(scene, f"@{id}")
    return True


def erase(scene: Scene, names: str) -> None:
    each = [names] if walls.named(scene, names) else [name.strip() for name in names.split(",")]
    going = dict(_whole(scene, name) for name in each)
    for wall in going.values():
        _tell(scene, wall, "is erased")
    walls.change(scene, dict.fromkeys(going))


def _parse(scene: Scene, call: Call) -> Draw:
    phrase = call.begin(scene)
    return Draw(cast(WallKind, call.directive.verb), phrase.text, values=phrase.values)


def _keys(scene: Scene) -> KeySet:
    materials = tuple(scene.ruleset.physics.materials)
    return KeySet("A wall", _OWN, [Key("like", forms.choice(*materials), "What it is made of")] if materials else [])


def _redraw(scene: Scene, call: Call) -> None:
    if not (phrase := call.begin(scene)).values:
        raise call.misuse()
    redraw(scene, phrase.text, phrase.values)


DIRECTIVES = (
    Directive(
        "wall",
        "wall NAME from=X,Y to=X,Y [like=MATERIAL] [height=N] [clear=yes] key=value …",
        "Puts up a wall or a window. It takes a prop's keys too.",
        _parse,
        keys=_keys,
    ),
    Directive(
        "door",
        "door NAME from=X,Y to=X,Y [like=MATERIAL] [locked=yes] [secret=yes] key=value …",
        "Puts up a door, which is shut.",
        _parse,
        keys=_keys,
    ),
    Directive(
        "building",
        "building NAME from=X,Y to=X,Y [height=N]",
        "Puts up a solid block between two corners, whose roof can be stood on.",
        _parse,
        keys=_keys,
    ),
    Directive(
        "redraw",
        "redraw NAME [from=X,Y] [to=X,Y] [height=N] [clear=…] [locked=…] [secret=…] [name=TEXT]",
        "Moves or changes a wall, door or building.",
        _redraw,
        keys=lambda scene: _CHANGES,
    ),
    Directive(
        "erase",
        "erase NAME,NAME …",
        "Takes walls, doors or buildings off the map, with all their sections.",
        lambda scene, call: erase(scene, call.begin(scene, values=False).text),
    ),
)
