"""What a seat at the terminal does, with or without a live board: runs typed lines, and tells what happens."""

import asyncio
import unicodedata
from collections.abc import AsyncIterator, Callable

from rich.console import Group, RenderableType
from rich.text import Text

from slugfest_clients.sdk import Answer, Change, Offline, Refused, Seat, Update
from slugfest_clients.terminal import board
from slugfest_clients.terminal.story import story_line

RECAP_ENTRIES = 20
LOCAL_COMMANDS = {
    "/board": "Show every fighter and prop.",
    "/sheet": "Show what you may see of one: /sheet NAME",
    "/invite": "For the GM. Make a player's link: /invite FIGHTER, FIGHTER",
    "/quit": "Leave. So does Ctrl-D.",
}


class Quit(Exception):
    """The user asked to leave."""


class Session:
    """Make it straight after joining: it tells the story from the seat's entry at that instant."""

    def __init__(self, seat: Seat, show: Callable[[RenderableType], None], width: Callable[[], int]) -> None:
        self.seat = seat
        self._show = show
        self._width = width
        self._joined_at = seat.seq
        self._changes: AsyncIterator[Change] = seat.changes()
        self._was_offline = False

    async def recap(self) -> None:
        after = max(0, self._joined_at - RECAP_ENTRIES)
        if after:
            self._show(Text("… `slugfest replay` tells what came before.", "dim"))
        async for update in self.seat.history(after, until=self._joined_at):
            self._tell(update)

    async def follow(self, then: Callable[[Change], None]) -> None:
        async for change in self._changes:
            if isinstance(change, Update):
                self._tell(change)
            elif isinstance(change, Offline):
                self._was_offline = True
                self._show(Text("The connection was lost. Reconnecting…", "yellow"))
            elif change.rewound:
                self._was_offline = False
                self._show(Text("The server's log went back. The board is right; the last lines may not be.", "yellow"))
            elif self._was_offline:
                self._was_offline = False
                self._show(Text("Connected again.", "green"))
            then(change)

    async def run(self, line: str) -> None:
        """Raises `Refused` or `Quit`."""
        if line.startswith("/"):
            verb, _, rest = line.partition(" ")
            await self._run_local(verb.casefold(), rest.strip())
            return
        reply = await self.seat.command(line)
        await asyncio.sleep(0)  # Lets `follow` tell this command's story before the next is run.
        if isinstance(reply, Answer):
            for answer in reply.lines:
                self._show(board.words(answer))
            if line.casefold() == "help":
                self._list_local_commands()

    def show_board(self) -> None:
        view, width = self.seat.view, self._width()
        self._show(Group(board.whole_board(view, width, self.seat.controls), board.props(view, width)))

    async def _run_local(self, verb: str, rest: str) -> None:
        match verb:
            case "/board":
                self.show_board()
            case "/sheet":
                self._show_sheet(rest)
            case "/invite":
                names = [name.strip().strip('"') for name in rest.split(",") if name.strip()]
                if not names:
                    raise Refused("bad_command", "Say whom the player commands: /invite FIGHTER, FIGHTER")
                self._show(board.words(await self.seat.invite("player", names)))
            case "/help":
                await self.run(f"help {rest}".strip())
            case "/quit":
                raise Quit
            case _:
                raise Refused("bad_command", f"There is no {verb}. The terminal has {', '.join(LOCAL_COMMANDS)}.")

    def _show_sheet(self, name: str) -> None:
        view = self.seat.view
        things = {**view.get("fighters", {}), **view.get("props", {})}
        if name:
            wanted = folded(name.strip('"'))
            exact = [thing for thing in things.values() if folded(thing["name"]) == wanted]
            found = exact or [thing for thing in things.values() if folded(thing["name"]).startswith(wanted)]
        else:
            found = [things[id] for id in self.seat.controls or [view.get("turn", "")] if id in things]
        if not found:
            raise Refused("unknown_name", "Name a fighter or a prop: /sheet NAME. /board lists them.")
        for thing in found:
            self._show(board.sheet(view, thing))

    def _list_local_commands(self) -> None:
        self._show(Text("In this terminal:"))
        for verb, meaning in LOCAL_COMMANDS.items():
            self._show(Text(f"  {verb:9}{meaning}"))

    def _tell(self, update: Update) -> None:
        for line in update.lines:
            self._show(story_line(line))


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace("’", "'").casefold()
