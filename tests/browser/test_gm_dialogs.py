"""The GM's and the host's dialogs keep what is typed, and do what they say."""

import json

import pytest
from playwright.async_api import expect

from slugfest_clients.sdk import back_up, join, list_encounters
from tests.browser.stage import DESKTOP, DUEL, PHONE, assert_sound, button, card, pane
from tests.clients.tools import named
from tests.support.servers import HOST_KEY

on_desktop = pytest.mark.parametrize("device", [DESKTOP], ids=["desktop"])
on_phone = pytest.mark.parametrize("device", [PHONE], ids=["phone"])
sizes = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


async def tool(page, name):
    await pane(page, "GM")
    await button(page.locator(".tools"), name, exact=True).click()
    return page.get_by_role("dialog")


async def close(page):
    await button(page.locator(".dialog-head"), "Close").click()


async def shown_link(page):
    return await page.get_by_label("Link", exact=True).input_value()


@sizes
async def test_forms_keep_their_drafts_and_take_every_key(stage, device):
    fight = await stage.fight(["add Nova side=heroes save.horror=2", "add Mook side=crooks"], ruleset="champions")
    gm = await stage.open(fight.gm, device)
    dialog = await tool(gm, "Add")
    await dialog.get_by_label("Name", exact=True).fill("Ogre")
    await dialog.get_by_text("The rest of the sheet").click()
    await dialog.locator("[name=weight]").fill("210 lbs")
    await dialog.get_by_label("Pool: name").fill("ammo 30")

    await button(dialog, "Ability", exact=True).click()
    await expect(button(dialog, "Add ability")).to_be_visible()
    await dialog.get_by_label("Name", exact=True).fill("Laser")
    await dialog.locator("[name=like]").select_option("punch")
    await dialog.locator("[name=damage]").fill("2D6")
    await dialog.get_by_text("The rest of the sheet").click()
    for flag in ("energy", "killing"):
        await dialog.locator(f"[name={flag}]").select_option("yes")
    await gm.mouse.click(2, 2)
    await expect(dialog).to_have_count(0)
    await button(await tool(gm, "Add"), "Add ability").click()
    await expect(dialog).to_have_count(0)

    await button(await tool(gm, "Add"), "Fighter", exact=True).click()
    await button(dialog, "Add fighter").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("“ammo 30” needs a value")
    await dialog.get_by_text("The rest of the sheet").click()
    await dialog.get_by_label("Pool: name").first.fill("ammo")
    await dialog.get_by_label("Pool: value").first.fill("30")
    await assert_sound(gm)
    await button(dialog, "Add fighter").click()
    await expect(dialog).to_have_count(0)
    view = await stage.run(fight)
    ogre, (laser,) = named(view, "Ogre"), view["abilities"].values()
    assert (ogre["sheet"]["weight"], ogre["pools"]["ammo"]) == (95.25, 30)
    assert (laser["sheet"]["energy"], laser["sheet"]["killing"]) == (True, True)

    await (await tool(gm, "Check")).get_by_role("checkbox", name="Nova").check()
    await dialog.get_by_label("Against").fill("12")
    await dialog.locator("[name=bonus]").fill("save.horor")
    await button(dialog, "Call for it").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("Did you mean “horror”?")
    await assert_sound(gm)
    await close(gm)

    await (await tool(gm, "Options")).locator("[name=open]").select_option("yes")
    await expect(dialog.locator(".rule", has=gm.locator("[name=open]"))).to_contain_text("changed")
    await expect(dialog.locator(".rule", has=gm.locator("[name=dice]"))).to_contain_text("The default is “Server”.")
    await assert_sound(gm)
    assert all(each.get("open") for each in (await stage.run(fight))["fighters"].values())
    await close(gm)
    await button(gm, "Undo").click(click_count=3)
    await expect(gm.locator(".exchange s")).to_have_count(3)


@on_desktop
async def test_corrections_land_on_what_they_were_opened_on(stage, device):
    others = ("add Goon side=crooks sdc=90 at=0,3", "add Far side=crooks sdc=90 at=900,0", "Thug: defend take")
    fight = await stage.fight([*DUEL, *others, "condition on fire on Goon", "Brick: punch Thug rolled strike=15"])
    gm = await stage.open(fight.gm, device)
    await pane(gm, "Story")
    await gm.locator(".exchange.move summary").click()
    await button(gm, "Amend").click()
    dialog = gm.get_by_role("dialog")
    await expect(dialog.locator("[name=target] option")).to_have_text(["As it was", "Goon"])
    await dialog.locator("[name=target]").select_option(label="Goon")
    await assert_sound(gm)
    await stage.run(fight, "Brick: defend take", "override Thug: punch Brick rolled strike=2")
    await expect(dialog.get_by_role("alert")).to_contain_text("no longer the last")
    await expect(button(dialog, "Amend")).to_be_disabled()
    await assert_sound(gm)
    await close(gm)

    await pane(gm, "Fighters")
    await button(card(gm, "Goon"), "Goon", exact=True).click()
    pool = dialog.get_by_label("SDC", exact=True)
    await pool.fill("999")
    await pool.press("Enter")
    await expect(dialog.get_by_role("alert")).to_contain_text("SDC goes up to 90")
    await pool.fill("70")
    await pool.press("Enter")
    await expect(gm.locator(".story")).to_contain_text("sdc=70")
    await expect(pool).not_to_have_attribute("aria-busy", "true")
    await pool.fill("7")
    await pool.press("Escape")
    await expect(pool).to_have_value("70")
    await button(dialog, "Clear on fire").click()
    await expect(button(dialog, "Clear on fire")).to_have_count(0)
    await dialog.locator("[name=height]").fill("6'2\"")
    await dialog.locator("[name=height]").press("Enter")
    await expect(dialog.locator("[name=height]")).to_have_value("6.17")
    await assert_sound(gm)
    goon = named(await stage.run(fight), "Goon")
    assert (goon["pools"]["sdc"], goon["maximums"]["sdc"]) == (70, 90)
    await close(gm)

    await stage.run(fight, "pause", "set Brick auto=yes", "set Thug auto=yes", "resume")
    await button(gm.locator(".top"), "Replay").click()
    await gm.get_by_label("Timeline").press("End")
    await button(gm, "Fork").click()
    await expect(dialog.get_by_label("Keep the seats")).to_be_checked()
    await assert_sound(gm)
    await button(dialog, "Fork from here").click()
    await gm.wait_for_url(lambda url: fight.gm.encounter not in url)
    async with join(gm.url) as forked:
        assert forked.view["paused"]


@on_phone
async def test_links_stay_alive_and_private_scenes_can_be_reached(stage, device):
    gm = await stage.open((await stage.fight([*DUEL[:-1], "set Thug hidden=yes"])).gm, device)
    dialog = await tool(gm, "Seats")
    await button(dialog, "Link for spectators").click()
    first = await shown_link(gm)
    await close(gm)
    row = (await tool(gm, "Seats")).locator(".seat", has_text="Spectators,")
    await button(row, "Revoke").click()
    await assert_sound(gm)
    await button(row, "Keep").click()
    await button(row, "Replace link").click()
    await button(row, "Replace it").click()
    second = await shown_link(gm)
    await button(dialog, "Back to seats").click()
    await button(dialog, "Link for spectators").click()
    assert await shown_link(gm) == second != first
    async with join(second) as watcher:
        assert watcher.role == "spectator"
    await close(gm)

    await button(await tool(gm, "Library"), "Save from this scene").click()
    await dialog.get_by_label("Save as").fill("Ambush")
    await button(dialog, "Save", exact=True).click()
    await expect(dialog.locator(".shelved")).to_contain_text("Private")

    later = await stage.fight(["add Moss"])
    fresh = await stage.open(later.gm, device)
    dialog = await tool(fresh, "Library")
    await dialog.get_by_text("Enter the host key").click()
    await assert_sound(fresh)
    await dialog.get_by_label("Host key").fill(HOST_KEY)
    await button(dialog, "Show private items").click()
    await expect(dialog.get_by_label("Use this scene’s options")).to_be_checked()
    await assert_sound(fresh)
    await button(dialog, "Add Ambush").click()
    await expect(dialog).to_have_count(0)
    assert (await stage.run(later))["options"].items() >= {"scale": "sdc", "dice": "table"}.items()


@on_desktop
async def test_the_host_renames_deletes_and_brings_back_a_fight(stage, device, tmp_path):
    fight = await stage.fight(title="Last week")
    backup, archive = tmp_path / "backup.jsonl", tmp_path / "archive.jsonl"
    await back_up(stage.server.url, backup, key=HOST_KEY)
    archive.write_bytes(b"".join(backup.read_bytes().splitlines(keepends=True)[1:-1]))
    host = await stage.open("about:blank", device)
    lost = []

    def lose_the_first_reply_to_create(page_side):
        def pass_on(frame):
            if json.loads(frame)["type"] == "created" and not lost:
                lost.append(frame)
                return page_side.close()
            return page_side.send(frame)

        page_side.connect_to_server().on_message(pass_on)

    await host.route_web_socket("**/ws", lose_the_first_reply_to_create)
    await host.goto(stage.server.url)
    await host.get_by_label("Host key").fill(f"{stage.server.url}/host#key={HOST_KEY}")
    await button(host, "Open the host page").click()
    titles, dialog = host.locator(".fight h3"), host.get_by_role("dialog")
    await button(host, "Edit Last week").click()
    await dialog.get_by_label("Title").fill("The docks")
    await button(dialog, "Rename").click()
    await expect(titles).to_have_text(["The docks"])
    assert (await stage.run(fight))["title"] == "The docks"
    await button(host, "Edit The docks").click()
    await button(dialog, "Delete").click()
    await assert_sound(host)
    await button(dialog, "Delete for good").click()
    await expect(host.get_by_text("None yet")).to_be_visible()

    for count, (file, report) in enumerate([(backup, "restored 1 fight"), (archive, "The fight is back")], 1):
        await host.get_by_label("Bring back an archive").set_input_files(file)
        await expect(host.get_by_role("status")).to_contain_text(report)
        await expect(titles).to_have_text(["Last week"] * count)
    await titles.last.scroll_into_view_if_needed()
    await assert_sound(host)
    assert (await stage.run(fight))["status"] == "running"

    await button(host, "Open the table").click()
    await expect(host.locator(".card").first).to_be_visible()
    assert (len(lost), len(await list_encounters(stage.server.url, key=HOST_KEY))) == (1, 3)
    await (await tool(host, "Import")).get_by_label("choose a file").set_input_files(archive)
    await expect(dialog.get_by_role("alert")).to_contain_text("This is a fight's archive")


async def test_an_option_with_no_default_can_be_cleared(stage):
    fight = await stage.fight([*DUEL, "option collide=yes deadline=24h"])
    gm = await stage.open(fight.gm)
    await button(gm, "Options").click()
    await gm.locator("dialog [name=collide]").select_option("")
    await expect(gm.locator(".story")).to_contain_text("collide is no longer set")
    await gm.locator("dialog [name=deadline]").fill("")
    await gm.keyboard.press("Tab")
    await expect(gm.locator(".story")).to_contain_text("deadline is no longer set")
    assert {"collide", "deadline"}.isdisjoint((await stage.run(fight))["options"])
    assert "deadline" in (await stage.run(fight, "undo"))["options"]
