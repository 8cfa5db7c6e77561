"""A character file's powers and notes, from the preview to the ability form."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.stage import DESKTOP, PHONE, assert_sound, button, pane
from tests.browser.test_library import at_tool
from tests.clients.tools import named
from tests.support.characters import roll20, row


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_a_note_is_previewed_kept_and_made_an_ability(stage, device):
    fight = await stage.fight()
    page = await at_tool(stage, fight, "Import", device)
    spell = row("ability", ability_name="Knit", ability_text="Heals <b>2D6</b> by touch")
    rifle = row("weaponmodern", weapon_name_modern="Rifle", weapon_damage_modern="3d6 MD")
    data = json.dumps(roll20(ps="20", charactertype_select="mdc", character_dc="50", **spell, **rifle)).encode()
    await page.get_by_label("Or choose a file").set_input_files(
        {"name": "g.json", "mimeType": "text/plain", "buffer": data}
    )
    dialog = page.get_by_role("dialog")
    await expect(dialog.get_by_label("Holds")).to_have_value("Rifle")
    await expect(dialog.get_by_label("It says")).to_have_value("Heals 2D6 by touch")
    await dialog.get_by_label("It says").fill("Heals 3D6 by touch")
    await assert_sound(page)
    await button(dialog, "Add 1 fighter").click()
    await expect(dialog).to_have_count(0)

    await pane(page, "Fighters")
    await page.get_by_title("Gant", exact=True).first.click()
    await button(dialog.get_by_role("group", name="Knit"), "Make it an ability").click()
    await expect(dialog).to_contain_text("Heals 3D6 by touch")
    await dialog.get_by_text("The rest of the sheet").click()
    await dialog.locator("[name=heals]").fill("3d6")
    await assert_sound(page)
    await button(dialog, "Add ability").click()
    await expect(dialog).to_have_count(0)
    view = await stage.run(fight)
    (knit,) = view["abilities"].values()
    assert (knit["name"], knit["sheet"]["heals"]) == ("Knit", "3D6")
    assert view["fighters"][knit["holder"]]["name"] == "Gant"

    await page.get_by_title("Gant", exact=True).first.click()
    await button(dialog, "Remove the note Knit").click()
    await expect(dialog.get_by_role("group", name="Knit")).to_have_count(0)
    assert "note.knit" not in named(await stage.run(fight), "Gant")["sheet"]
