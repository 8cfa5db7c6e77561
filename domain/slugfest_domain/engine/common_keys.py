"""The options and sheet keys that every game has. A ruleset may replace one with its own of the same name."""

from typing import Any

from slugfest_domain.engine.keys import Key, flag, pool
from slugfest_domain.language import forms

DEFEND = Key(
    "defend", forms.choice("ask", "take", "parry", "dodge", "best"), "The standing order for a defence", default="ask"
)
OPEN = flag("open", "Everybody may read the sheet")
DICE_OPTION = Key("dice", forms.choice("server", "table"), "With `table`, players may type their own rolls", "server")
AUTO = flag("auto", "The server plays him")
OPTIONS: tuple[Key[Any], ...] = (DICE_OPTION, DEFEND, OPEN, AUTO)

AT = Key("at", forms.POSITION, "Where it stands")
SIDE = Key("side", forms.TEXT, "Fighters on one side are allies")
HIDDEN = flag("hidden", "Only the GM sees it")
AWAY = flag("away", "His turns are skipped, and he defends as best he can")
NAMED_POOL = pool("pool.NAME", "A pool of your own naming, such as pool.ammo=30")
FIGHTER_KEYS: tuple[Key[Any], ...] = (SIDE, AT, DEFEND, OPEN, HIDDEN, AUTO, AWAY, NAMED_POOL)

LIKE = Key("like", forms.TEXT, "A preset to start from")
KIND = Key("kind", forms.choice("object", "weapon"), "What sort of thing it is", "object")
DAMAGE = Key("damage", forms.DICE, "The damage that it does")
RANGE = Key("range", forms.number(), "How far it reaches")
PROP_KEYS: tuple[Key[Any], ...] = (LIKE, KIND, DAMAGE, RANGE, AT, OPEN, HIDDEN, NAMED_POOL)

SETTINGS = ("name", SIDE.name, DEFEND.name, HIDDEN.name, OPEN.name, AUTO.name, AWAY.name)
"""These say how the table treats a thing, and are kept beside its sheet."""
