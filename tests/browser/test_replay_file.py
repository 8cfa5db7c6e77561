"""A replay in one file, opened from disk with the server stopped."""

import asyncio
import base64
import sys

from playwright.async_api import expect

from slugfest_clients.sdk import export_text, get_picture, set_map, set_portrait
from tests.browser.stage import DESKTOP, DUEL, TOUCH_PHONE, assert_sound, button, card
from tests.support.pictures import picture, vtt

TRAP = "</script></noscript><img src=x onerror=alert(1)><!--"
SLAM = "Brick: declare power slam Thug rolled strike=12 damage=18"


async def played(stage, tmp_path):
    fight = await stage.fight(
        [*DUEL, "set Thug defend=take", "add Lurker sdc=7777 hp=9 hidden=yes"], title="A </title>"
    )
    (tmp_path / "map.dd2vtt").write_bytes(vtt())
    await set_map(fight.gm, tmp_path / "map.dd2vtt")
    for name, colour in (("Brick", "red"), ("Lurker", "blue")):
        (tmp_path / "face.png").write_bytes(picture(colour=colour))
        await set_portrait(fight.gm, name, tmp_path / "face.png")
    # There are more entries than a replay reads at once.
    chat = [f"say Line {number}" for number in range(250)]
    view = await stage.run(fight, *chat, f"say {TRAP}", f"say Join at {fight.gm}", SLAM)
    return fight, view


async def opened(stage, file, device):
    page = await stage.open("about:blank", device, offline=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition(":")[0]))
    page.on("websocket", lambda socket: asked.append("ws"))
    await page.goto(file.as_uri())
    return page, asked


async def test_the_command_writes_a_replay_that_needs_no_server(stage, tmp_path):
    fight, view = await played(stage, tmp_path)
    file = tmp_path / "fight.html"
    export = ["-m", "slugfest_clients", "export", str(fight.gm), str(file), "--format", "html"]
    assert await (await asyncio.create_subprocess_exec(sys.executable, *export)).wait() == 0

    text = file.read_text(encoding="utf-8")
    assert text == await export_text(fight.spectator, "html")
    lurker = next(it for it in view["fighters"].values() if it["name"] == "Lurker")
    face = base64.b64encode(await get_picture(fight.gm, lurker["portrait"])).decode()
    for secret in (fight.gm.token, fight.spectator.token, "Lurker", face, "damage bonus", "superhuman"):
        assert secret not in text
    await stage.stop()

    page, asked = await opened(stage, file, DESKTOP)
    await expect(page).to_have_title("A </title> · Slugfest")
    await expect(card(page, "Thug")).to_contain_text("Unhurt")
    await page.get_by_role("slider", name="Timeline").press("End")
    await expect(card(page, "Thug")).to_contain_text("Hurt")
    await expect(page.locator(".story")).to_contain_text(TRAP)
    await page.locator(".story summary").last.click()
    await expect(page.locator(".story .faces").first).to_contain_text("12")
    await expect(page.locator(".battle-map image[href^='blob:']")).to_have_count(2)
    await assert_sound(page)
    await button(page, "Statistics").click()
    await expect(page.get_by_role("row", name="Brick").get_by_role("cell").nth(2)).to_have_text("1 of 1")
    for needs_server in ("Link to here", "Back to live", "Recap", "Replay as one file"):
        await expect(button(page, needs_server)).to_have_count(0)
    assert set(asked) <= {"file", "data", "blob"} and asked.count("file") == 1

    preview = await stage.open(file.as_uri(), TOUCH_PHONE, lag_ms=0, java_script_enabled=False)
    assert "Brick power slams Thug" in await preview.locator("body").inner_text()


async def test_the_button_saves_one_that_plays_on_a_phone(stage, tmp_path):
    fight = await stage.fight([*DUEL, "set Thug defend=take", SLAM, "end", "next"])
    gm = await stage.open(str(fight.gm).replace("#", "?at=start#"))
    await button(gm, "Statistics").click()
    async with gm.expect_download() as saving:
        await button(gm, "Replay as one file").click()
    download = await saving.value
    await download.save_as(file := tmp_path / download.suggested_filename)
    await gm.close()
    await stage.stop()

    phone, _ = await opened(stage, file, TOUCH_PHONE)
    await phone.get_by_label("Speed").select_option("8")
    await button(phone, "Play", exact=True).tap()
    await expect(phone.locator(".banner")).to_contain_text("The fight is over")
    await expect(card(phone, "Thug")).to_contain_text("Hurt")
    await button(phone, "Map", exact=True).tap()
    await expect(phone.locator(".battle-map")).to_be_visible()
    await assert_sound(phone)
