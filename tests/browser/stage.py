"""A server with its pages, and the people who open them."""

import os
import re
from contextlib import AsyncExitStack
from pathlib import Path

from playwright.async_api import expect

from slugfest_clients.sdk import create_encounter, join
from slugfest_clients.site import bundled_pages
from slugfest_server import Settings, serving
from tests.support.ports import free_port
from tests.support.servers import HOST_KEY

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LAG_SCRIPT = Path(__file__).with_name("lag.js").read_text(encoding="utf-8")
AUDIT_SCRIPT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
LAG_MS = int(os.environ.get("SLUGFEST_TEST_LAG", "0"))
IS_ALL_DESKTOP = bool(os.environ.get("SLUGFEST_TEST_DESKTOP"))
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TOUCH_PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
PHONE = DESKTOP if IS_ALL_DESKTOP else TOUCH_PHONE

DUEL = (
    "option scale=sdc dice=table",
    "add Brick side=heroes ps=30 strength=superhuman attacks=6 spd=30 strike=2 sdc=200 hp=50 at=0,0",
    "add Thug side=crooks ps=12 attacks=4 sdc=600 hp=20 at=3,0",
    "start rolled initiative.Brick=15 initiative.Thug=10",
)


class Stage:
    def __init__(self, browser, data, redis=None):
        self.browser, self.data, self.port, self.errors = browser, data, free_port(), []
        self.redis, self.expects_outage = redis, False

    async def start(self):
        """After `stop`, on the same port and data."""
        self._running = AsyncExitStack()
        settings = Settings(port=self.port, data=self.data, redis=self.redis, host_key=HOST_KEY, burst=1000)
        self.server = await self._running.enter_async_context(serving(settings, pages=bundled_pages()))

    async def another_node(self):
        """A second server on the same Redis. `stop` stops it too."""
        settings = Settings(port=0, data=self.data, redis=self.redis, host_key=HOST_KEY)
        return await self._running.enter_async_context(serving(settings, pages=bundled_pages()))

    async def stop(self):
        await self._running.aclose()

    async def fight(self, script=DUEL, ruleset="rifts", title="Test fight"):
        made = await create_encounter(self.server.url, ruleset, key=HOST_KEY, title=title)
        await self.run(made, *script)
        return made

    async def run(self, fight, *commands):
        """As the GM, from outside the browser. Gives the view that follows."""
        async with join(fight.gm) as gm:
            for command in commands:
                await gm.command(command)
        async with join(fight.gm) as gm:
            return gm.view

    async def player_link(self, fight, *fighters):
        async with join(fight.gm) as gm:
            return await gm.invite("player", fighters)

    async def open(self, link, device=DESKTOP, lag_ms=LAG_MS, **options):
        context = await self.browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        context.set_default_timeout(30_000)
        if lag_ms:
            await context.add_init_script(f"({LAG_SCRIPT})({lag_ms})")
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: self.errors.append(f"a script opened {dialog.type}"))
        page.on("console", self._on_console)
        await page.goto(str(link))
        return page

    def _on_console(self, message):
        # Chromium itself reports each attempt to reach a server that is down.
        if message.type == "error" and not (self.expects_outage and "WebSocket connection to" in message.text):
            self.errors.append(message.text)


def button(scope, name, exact=False):
    return scope.get_by_role("button", name=name, exact=exact)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def card(page, name):
    return page.locator(".card").filter(has=button(page, name, exact=True))


async def pane(page, name):
    """A desktop shows every pane at once."""
    if page.viewport_size == TOUCH_PHONE["viewport"]:
        await button(page.locator(".tabs"), name, exact=True).click()


async def press(page, name):
    """A button of the dock, once it belongs to the present moment."""
    dock = page.locator(".dock[aria-busy=false]")
    await expect(dock.locator(".move").first).to_be_visible()
    wanted = dock.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?! [a-z]+ \d)")).first
    if not await wanted.count():
        await button(dock, "More moves").click()
    await wanted.click()


async def answer(page, name):
    """Until the prompt arrives, a standing order's button has the same name."""
    await button(page.locator(".answers"), name).first.click()


async def settled(page):
    """The page has its moves, and so its layout: nothing will slide from under a click."""
    await expect(page.locator(".dock[aria-busy=false]")).to_be_visible()


async def declare(page, move, **rolls):
    await press(page, move)
    for name, faces in rolls.items():
        await page.get_by_label(f"{name} roll").fill(str(faces))
    await page.locator(".commit button").click()
    await expect(page.locator(".composer")).to_have_count(0)


async def assert_sound(page):
    """No serious axe-core finding, and nothing wider than the screen."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = await page.evaluate(AUDIT_SCRIPT)
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert not serious, [
        (each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]
    ]
    assert found["width"] <= page.viewport_size["width"]
