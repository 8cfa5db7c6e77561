"""Writes commands that are nearly right, from a game's own declarations."""

from slugfest_domain import legal_moves
from slugfest_domain.commands.parse_move import common_arguments
from slugfest_domain.dispatch import VOCABULARY
from slugfest_domain.registry import ruleset_named
from tests.fuzz.oddities import DICE, NOT_NUMBERS, NUMBERS, TEXTS, mangled
from tests.support.fights import GM

# `<part>` is filled by the method of that name.
DIRECTIVES = (
    *["set <fighter> <fighter_keys>", "set <prop> <prop_keys>"] * 5,
    *["add <new_name> <fighter_keys>", "prop <new_name> <prop_keys>", "prop <new_name> like=<preset>"] * 2,
    *["give <thing> to <fighter>", "undo", "<fighter>: use <thing> on <thing>", "turn <fighter>"] * 2,
    *("add <new_name> x3 <fighter_keys>", "option <option_keys>", "set <thing> +<word>", "set <thing> -<word>"),
    *("set <fighter> actions_left=<number>", "set <thing> name=<new_name>", "remove <thing>", "new round", "redo"),
    "ability <new_name> for <fighter> like=<attack> damage=<dice> range=<number> cost=<number> strike=<number>",
    "ability <new_name> for <names> like=<attack> damage=<dice> <prop_keys>",
    *("damage <thing> <dice>", "damage <dice> targets=<names> half=<thing>", "heal <thing> <dice>"),
    *("damage <thing> <dice> pool=<pool>", "heal <thing> <dice> pool=<pool>", "roll <dice>", "say <text>"),
    *("check <names> <dice> vs=<number> fail=<word> rounds=<number>", "check <names> d20 vs=9 bonus=<pool> under=yes"),
    *("condition <word> on <thing> rounds=<number> <roll>=<number>", "condition <word> on <names> hurt=<dice>"),
    *("condition <word> on <fighter> skip=yes rounds=<number>", "condition <word> on <thing> shield=<number>"),
    *("amend target=<thing>", "amend bonus=<number>", "amend move=<attack> with=<thing>", "<fighter>: defend <order>"),
    *('improvise "<text>" on <thing> cost=<number> damage=<dice>', "approve", "deny", "<fighter>: help <verb>"),
    *("<verb> <thing> <number>", "next rested=yes fighters=<names>", "pause", "resume", "start", "help"),
)


class Grammar:
    def __init__(self, rng, table):
        self._rng, self._table = rng, table
        self._game = ruleset_named(table.state.ruleset)

    def command(self):
        rng = self._rng
        text = rng.choice([self.directive] * 4 + [self.any_move] * 2 + [self.legal_move] * 3)()
        if rng.random() < 0.1:
            text += f" rolled {self.roll()}={rng.choice(NUMBERS[:14])}"
        if rng.random() < 0.01:
            text = f"quick odds {self.legal_move()}"
        return mangled(rng, text) if rng.random() < 0.15 else text

    def directive(self):
        first, *rest = self._rng.choice(DIRECTIVES).split("<")
        return first + "".join(getattr(self, part)() + after for part, after in (each.split(">") for each in rest))

    def legal_move(self):
        menu = [move for moves in legal_moves(self._table.state, GM).values() for move in moves if move["available"]]
        if not menu:
            return self.any_move()
        entry = self._rng.choice(menu)
        text = self._rng.choice(entry["choices"])["command"]
        moves = [move for move in self._game.all_moves if move.verb == entry["verb"]]
        return f"{text} {self._arguments(moves[0])}" if moves else text

    def any_move(self, move=None):
        rng = self._rng
        forced = "override " if move or rng.random() < 0.5 else ""
        move = move or rng.choice(self._game.all_moves)
        slots = [
            f"{slot.after} {rng.choice(slot.words) if slot.words else self.thing(slot.among)}"
            for slot in move.slots
            if slot.required or rng.random() < 0.5
        ]
        return f"{forced}{self.fighter()}: {move.verb} {' '.join(slots)} {self._arguments(move)}"

    def pair(self, key):
        name = key.name.replace("NAME", self._rng.choice(["ppe", "hp", "Zoë"]))
        return f"{name}={self._value(key)}"

    def _arguments(self, move):
        keys = (*move.args, *common_arguments(move))
        return " ".join(self.pair(key) for key in keys if key.required or self._rng.random() < 0.15)

    def _value(self, key):
        rng, form = self._rng, key.form
        if rng.random() < 0.03:
            return rng.choice(NOT_NUMBERS + TEXTS)
        if key.kept_as == "pool" or form.kind == "dice":
            return rng.choice([self.dice, self.number])()
        if form.choices and (form.kind != "rank" or rng.random() < 0.5):
            return f'"{rng.choice(form.choices)}"'
        if key.name == "like":
            return rng.choice([self.preset, self.attack])()
        makers = {"position": self.position, "thing": self.thing, "things": self.names, "word": self.word}
        makers |= {"text": self.new_name, "texts": self.word}
        bounds = [word.replace(",", "") for word in form.hint.split() if word[-1].isdigit()]
        return makers.get(form.kind, lambda: rng.choice([self.number(), *bounds]))()

    def _pairs(self, key_set):
        return " ".join(map(self.pair, self._rng.sample(key_set.keys, self._rng.choice([1, 1, 2, 3]))))

    def fighter_keys(self):
        return self._pairs(self._game.fighter_set)

    def prop_keys(self):
        return self._pairs(self._game.prop_set)

    def option_keys(self):
        return self._pairs(self._game.option_set)

    def thing(self, among=()):
        things = self._table.state.things.values()
        fitting = [each.id for each in things if not among or each.category in among or self._rng.random() < 0.03]
        return f"@{self._rng.choice(fitting)}" if fitting else "Nobody"

    def fighter(self):
        return self.thing(["fighter"])

    def prop(self):
        return self.thing(["prop", "ability"])

    def names(self):
        return ",".join(self.fighter() for _ in range(self._rng.randint(1, 3)))

    def new_name(self):
        return f'"{self.text()}{self._rng.choice(["", "n", "n2"])}"'

    def text(self):
        return self._rng.choice(TEXTS)

    def number(self):
        return self._rng.choice(NUMBERS)

    def dice(self):
        return self._rng.choice(DICE)

    def position(self):
        return f"{self.number()},{self.number()}"

    def word(self):
        held = [name for entity in self._table.state.things.values() for name in entity.conditions]
        return f'"{self._rng.choice([*held, *sorted(self._game.down), "stunned", "prone", "Zoë", "İ", "held"])}"'

    def pool(self):
        return self._rng.choice(self._game.fighter_set.keys).name

    def roll(self):
        return self._rng.choice(list(self._game.rolls))

    def preset(self):
        return f'"{self._rng.choice([*self._game.presets, "rock"])}"'

    def attack(self):
        return f'"{self._rng.choice([move.verb for move in self._game.moves if move.attack])}"'

    def order(self):
        return self._rng.choice(["ask", "take", "parry", "dodge", "best"])

    def verb(self):
        verbs = [move.verb for move in self._game.all_moves] + [
            verb for verb in VOCABULARY.directives if "odds" not in verb
        ]
        return self._rng.choice(verbs)
