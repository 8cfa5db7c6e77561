"""A link names one fight and lasts for a campaign, so a command must settle which of its fights is meant."""

from typing import Annotated

import typer

from slugfest_clients.cli.output import complain

NewestOption = Annotated[
    bool, typer.Option("--newest", help="The campaign's latest fight, and not the one that the link names.")
]


def newest_fight(link: str) -> str:
    """The same seat's link to the fight that `play` would open."""
    import asyncio

    from slugfest_clients.sdk import join

    async def follow() -> str:
        async with join(link, newest=True) as seat:
            return str(seat.link)

    return asyncio.run(follow())


def chosen_fight(link: str, newest: bool) -> str:
    """For commands that read the past. Whoever keeps one link all evening is told when it names an earlier fight."""
    import asyncio

    from slugfest_clients.sdk import join

    async def is_continued() -> bool:
        async with join(link, follow=False) as seat:
            return "next" in seat.view

    if newest:
        return newest_fight(link)
    if asyncio.run(is_continued()):
        complain("This is the fight that the link names, and another followed it. Add --newest for the latest.")
    return link
