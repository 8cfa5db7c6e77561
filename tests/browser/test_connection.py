"""Links that fail, servers that go away, and the pages as they are installed."""

import asyncio
import os
import sys
from pathlib import Path

from playwright.async_api import expect

from tests.browser.stage import DUEL, PHONE, answer, assert_sound, button, card, pane, region, settled
from tests.support.ports import free_port

ROOT = Path(__file__).parents[2]


async def test_a_phone_comes_back_from_a_restart_with_its_prompt(stage):
    fight = await stage.fight([*DUEL, "Brick: punch Thug rolled strike=15"])
    page = await stage.open(await stage.player_link(fight, "Thug"), PHONE)
    await expect(region(page, "Turn")).to_contain_text("Your answer")
    await settled(page)

    stage.expects_outage = True
    await stage.stop()
    await expect(page.get_by_role("alert")).to_contain_text("Offline")
    await pane(page, "Story")
    await page.get_by_role("combobox", name="Chat").fill("Still there?")
    await button(page, "Send").click()
    await stage.start()
    await stage.run(fight, "say Back again.")

    await expect(page.get_by_role("alert")).to_have_count(0)
    await expect(region(page, "Turn")).to_contain_text("Your answer")
    await answer(page, "Take")
    await expect(region(page, "Turn")).to_contain_text("Your turn")
    await expect(page.locator(".exchange.move .harm")).to_have_count(1)
    for line in ("The GM says: Back again.", "Thug says: Still there?"):
        await expect(page.locator(".chat").filter(has_text=line)).to_have_count(1)


async def test_a_dead_link_says_what_to_do(stage):
    fight = await stage.fight()
    link = str(await stage.player_link(fight, "Brick"))
    for dead in (link[:-3], link.partition("#")[0]):
        page = await stage.open(dead, PHONE)
        await expect(page.get_by_text("Ask your GM for a new link")).to_be_visible()
    await assert_sound(page)

    await page.goto(link)
    await expect(card(page, "Brick")).to_be_visible()
    gm = await stage.open(fight.gm)
    await button(gm, "Seats").click()
    seat = gm.locator(".seat").filter(has_text="Change fighters")
    await expect(seat.locator("small")).to_have_text("Connected")
    await assert_sound(gm)
    await button(seat, "Revoke").click()
    await button(gm, "Revoke for good").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("This seat has been closed")


async def python(*arguments, **options):
    return await asyncio.create_subprocess_exec(sys.executable, *map(str, arguments), **options)


async def test_the_demo_opens_from_an_installed_wheel(stage, tmp_path):
    site, port = tmp_path / "site", free_port()
    assert await (await python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)).wait() == 0
    [wheel] = tmp_path.glob("*.whl")
    install = await python("-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile", "-t", site, wheel)
    assert await install.wait() == 0
    # Marked, to tell these pages from the checkout's, which Python can also reach.
    shell = site / "slugfest_clients/web/index.html"
    shell.write_text(shell.read_text().replace("<body>", '<body id="installed">'))

    arguments = ("-m", "slugfest_clients", "demo", "--port", port, "--data", tmp_path / "demo")
    environment = os.environ | {"PYTHONPATH": str(site), "PYTHONUNBUFFERED": "1"}
    demo = await python(*arguments, cwd=tmp_path, env=environment, stdout=asyncio.subprocess.PIPE)
    try:
        await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 60)
        page = await stage.open(f"http://127.0.0.1:{port}/")
        await expect(page.locator("#installed .role")).to_have_text("Watching")
        await expect(page.locator(".exchange.move").nth(1)).to_be_visible()
        await page.close()
    finally:
        demo.terminate()
        await demo.wait()


async def test_a_connection_that_died_in_silence_is_replaced(stage):
    fight = await stage.fight()
    link = await stage.player_link(fight, "Thug")
    page, wires = await stage.open("about:blank", PHONE), []

    await page.clock.install()
    await page.route_web_socket("**/ws", lambda wire: wires.append(wire.connect_to_server()))
    await page.goto(str(link))
    await settled(page)
    # As after a change of network: the socket looks open, and nothing more arrives on it.
    wires[0].on_message(lambda _: None)
    await stage.run(fight, "Brick: punch Thug rolled strike=15")
    await expect(region(page, "Turn")).not_to_contain_text("Your answer")
    await page.evaluate("dispatchEvent(new Event('online'))")
    await page.clock.fast_forward(11_000)
    await expect(region(page, "Turn")).to_contain_text("Your answer")
    assert len(wires) == 2
