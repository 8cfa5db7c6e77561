"""A player on a phone sets orders, leaves, and comes back to see what was missed and how long is left."""

from playwright.async_api import expect

from tests.browser.stage import DUEL, PHONE, assert_sound, button, pane, region


async def test_the_time_left_is_shown_and_what_was_missed_is_marked(stage):
    fight = await stage.fight([*DUEL, "say Before.", "option deadline=2h"])
    link = await stage.player_link(fight, "Brick")
    page = await stage.open(link, PHONE)
    await expect(region(page, "Turn").get_by_role("timer")).to_contain_text("1 h 59 min left")
    await expect(page.locator(".away")).to_have_count(0)
    await page.goto("about:blank")

    await stage.run(fight, "Brick: wait", "say Meanwhile.")
    await page.goto(str(link))
    await expect(page.locator(".exchange.missed")).to_contain_text(["Brick waits", "Meanwhile."])
    await stage.run(fight, "say Welcome back.", "pause")
    await expect(region(page, "Turn").get_by_role("timer")).to_have_count(0)
    await pane(page, "Story")
    await expect(page.get_by_text("While you were away")).to_be_visible()
    await expect(page.locator(".exchange.missed")).to_have_count(2)
    await assert_sound(page)

    await page.reload()
    await expect(page.locator(".exchange").last).to_contain_text("paused")
    await expect(page.locator(".exchange.missed")).to_have_count(0)


async def test_an_order_for_a_kind_of_attack_is_set_by_tapping_and_answers_it(stage):
    fight = await stage.fight([*DUEL, "prop Pistol gun=yes damage=2D6 range=100", "give Pistol to Thug", "Brick: wait"])
    page = await stage.open(await stage.player_link(fight, "Brick"), PHONE)
    await page.get_by_text("By kind of attack").click()
    await page.get_by_label("Guns").select_option("dodge")
    await page.get_by_label("Blades").select_option("parry")
    await expect(page.get_by_text("But: parry blades, dodge guns.")).to_be_visible()
    await button(page.get_by_role("group", name="Standing order"), "Take").click()
    await expect(button(page, "Take", exact=True)).to_have_attribute("aria-pressed", "true")
    await page.get_by_label("Blades").select_option("")
    await expect(page.get_by_text("But: dodge guns.")).to_be_visible()
    await assert_sound(page)
    await stage.run(fight, "Thug: shoot Brick rolled strike=15")
    await expect(page.locator(".story")).to_contain_text("Brick dodges")
