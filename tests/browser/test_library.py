"""The GM's import and library dialogs."""

import pytest
from playwright.async_api import expect

from tests.browser.stage import DESKTOP, PHONE, assert_sound, button, card, pane
from tests.clients.tools import named

TROLL = """Bridge Troll
Attributes: I.Q. 7, P.S. 34 (supernatural), P.P. 14, P.E. 22, Spd: quick
Hit Points: 1D4xlO+40
S.D.C.: 120
Attacks per melee: five
Bonuses: +3 to strike, +2 to parry
Weapons: Stone club does 3D6 S.D.C.
"""


async def at_tool(stage, fight, tool, device=DESKTOP):
    page = await stage.open(fight.gm, device)
    await pane(page, "GM")
    await button(page, tool).click()
    return page


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_paste_is_checked_edited_added_and_undone(stage, device):
    fight = await stage.fight()
    page = await at_tool(stage, fight, "Import", device)
    await page.get_by_label("Paste stat blocks").fill(TROLL)
    await assert_sound(page)
    await button(page, "Read it").click()
    dialog = page.get_by_role("dialog")
    strength = dialog.locator("label", has=page.locator("[name=ps]"))
    await expect(strength).to_contain_text("Line 2: “P.S. 34")
    await expect(dialog.locator(".remarks.doubt")).to_contain_text("quick")
    await assert_sound(page)

    await strength.locator("input").fill("<b>lots</b>")
    await button(dialog, "Add 1 fighter").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("<b>lots</b>")
    await strength.locator("input").fill("36")
    await dialog.get_by_label("Add a value").select_option("spd")
    await dialog.locator("[name=spd]").fill("22")
    await dialog.get_by_label("Add to it").select_option(label="New pool…")
    await dialog.get_by_placeholder("Its name").fill("charges")
    await page.keyboard.press("Enter")
    await dialog.get_by_label("Charges").fill("3")
    await dialog.get_by_label("How many").fill("2")
    await button(dialog, "Add 2 fighters").click()
    await expect(dialog).to_have_count(0)
    view = await stage.run(fight)
    troll = named(view, "Bridge Troll 2")
    assert view["props"][troll["holding"][0]]["pools"]["charges"] == 3
    assert (troll["sheet"]["ps"], troll["sheet"]["spd"], len(troll["holding"])) == (36, 22, 1)
    assert len((await stage.run(fight, "undo"))["fighters"]) == 2


async def test_a_file_comes_in_pieces_and_one_past_the_limit_is_refused(stage):
    fight = await stage.fight(["option scale=sdc"])
    page = await at_tool(stage, fight, "Import")

    async def choose(data):
        await page.get_by_label("choose a file").set_input_files(
            {"name": "army.csv", "mimeType": "text/csv", "buffer": data}
        )

    await choose(b"x" * (2 * 1024 * 1024 + 1))
    await expect(page.get_by_role("alert")).to_contain_text("takes up to 2,097,152")
    rows = "".join(f"Zoë {n};{10 + n};30;{'on guard ' * 100}\r\n" for n in range(40))
    await choose(f"Name;P.S.;Hit Points;Notes\r\n{rows}".encode("utf-16"))
    await button(page, "Add 40 fighters").click()
    await expect(card(page, "Zoë 39")).to_be_visible()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_fighter_is_saved_and_added_to_a_later_fight(stage, device):
    page = await at_tool(stage, await stage.fight(), "Library", device)
    await button(page, "Save from this scene").click()
    await page.get_by_label("Save as").fill("<i>Goon</i>")
    await page.get_by_role("dialog").get_by_label("Thug").check()
    await assert_sound(page)
    async with page.expect_download() as download:
        await button(page, "Download the scene").click()
    assert 'add "Brick"' in (await (await download.value).path()).read_text(encoding="utf-8")
    await button(page, "Save", exact=True).click()
    await expect(page.locator(".shelved")).to_contain_text("1 fighter · Shared")
    await assert_sound(page)

    later = await stage.fight(["option scale=sdc"])
    other = await at_tool(stage, later, "Library", device)
    await other.get_by_label("Copies of").fill("3")
    await expect(button(other, "Delete")).to_have_count(0)
    await button(other, "Add <i>Goon</i>").click()
    await expect(other.get_by_role("dialog")).to_have_count(0)
    assert [each["name"] for each in (await stage.run(later))["fighters"].values()] == ["Thug 1", "Thug 2", "Thug 3"]

    await button(page, "Delete <i>Goon</i>").click()
    await button(page, "Delete for good").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Nothing is saved")
