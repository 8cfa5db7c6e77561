"""The GM's controls, and the host's page."""

from playwright.async_api import expect

from tests.browser.stage import DUEL, PHONE, answer, assert_sound, button, card, press, region, settled
from tests.support.servers import HOST_KEY

MARKUP = "<img src=x onerror=alert(1)>"


async def test_the_gm_corrects_hides_amends_and_undoes(stage):
    fight = await stage.fight([*DUEL, "add Goon side=crooks defend=take sdc=90 hp=9 at=0,3", "Thug: defend take"])
    gm, watcher = await stage.open(fight.gm), await stage.open(fight.spectator)
    pool = gm.get_by_label("Brick: SDC")
    await pool.fill("many")
    await pool.press("Enter")
    await expect(gm.get_by_role("alert")).to_contain_text("many")
    await expect(pool).to_have_value("200")
    await pool.fill("7")
    await pool.press("Enter")
    await expect(card(watcher, "Brick")).to_contain_text("Critical")
    await button(gm, "Undo").click()
    await expect(pool).to_have_value("200")
    await expect(gm.locator(".exchange s")).to_have_count(1)

    await stage.run(fight, "Brick: punch Thug rolled strike=15")
    await gm.locator(".exchange.move summary").click()
    await button(gm, "Amend").click()
    await gm.locator("dialog [name=target]").select_option(label="Goon")
    await button(gm.get_by_role("dialog"), "Amend").click()
    await expect(watcher.locator(".exchange s")).to_contain_text(["Brick punches Thug"])
    await expect(watcher.locator(".exchange.move:not(.struck) .headline")).to_have_text("Brick punches Goon.")
    await expect(gm.get_by_label("Thug: SDC")).to_have_value("600")

    await button(gm, "Goon", exact=True).click()
    await assert_sound(gm)
    await gm.get_by_label("Hidden").check()
    await expect(card(watcher, "Goon")).to_have_count(0)
    await expect(card(gm, "Goon")).to_contain_text("hidden")
    await gm.get_by_label("Hidden").uncheck()
    await expect(card(watcher, "Goon")).to_be_visible()
    await gm.get_by_label("Condition", exact=True).fill("dazed")
    await button(gm, "Apply").click()
    await expect(card(watcher, "Goon")).to_contain_text("dazed")
    await button(gm, "Clear dazed").click()
    await expect(card(watcher, "Goon")).not_to_contain_text("dazed")
    await button(gm, "Close").click()
    await assert_sound(gm)


async def test_a_blow_does_not_spoil_a_number_that_the_gm_is_typing(stage):
    fight = await stage.fight()
    gm = await stage.open(fight.gm)
    pool = gm.get_by_label("Brick: SDC")

    async def type_during_a_blow(keys, amount):
        await pool.press("ControlOrMeta+a")
        await pool.press_sequentially(keys)
        await stage.run(fight, f"damage Brick {amount}")
        await expect(gm.locator(".story .harm").last).to_contain_text(str(amount))

    await type_during_a_blow("9", 12)
    await gm.keyboard.type("5\n")
    await expect(gm.locator(".story")).to_contain_text("sdc=95")
    await expect(pool).not_to_have_attribute("aria-busy", "true")

    # Typed back to what it was, it is no correction, and the blow shows on leaving the field.
    await type_during_a_blow("95", 30)
    await pool.blur()
    await expect(pool).to_have_value("65")


async def test_the_gm_adds_gear_calls_a_check_and_leads_everybody_on(stage):
    fight = await stage.fight()
    gm, player = await stage.open(fight.gm), await stage.open(await stage.player_link(fight, "Brick"), PHONE)
    for kind, name, keys in (("Prop", "Pipe", {"damage": "2D6"}), ("Ability", "Roar", {"cost": "2"})):
        await button(gm, "Add", exact=True).click()
        await button(gm, kind, exact=True).click()
        await expect(button(gm, f"Add {kind}")).to_be_visible()
        await gm.get_by_label("Name", exact=True).fill(name)
        for key, value in keys.items():
            await gm.locator(f"dialog [name={key}]").fill(value)
        await button(gm, f"Add {kind}").click()
        await expect(gm.get_by_role("dialog")).to_have_count(0)
    await button(region(gm, "Fighters"), "Pipe").click()
    await gm.get_by_label("Give to").select_option(label="Brick")
    await expect(card(player, "Brick")).to_contain_text("holds Pipe")
    await player.get_by_text("More moves").click()
    await expect(button(player, "Roar 2 actions")).to_be_visible()

    await button(gm, "Check").click()
    await gm.get_by_role("checkbox", name="Brick").check()
    await gm.get_by_label("Against").fill("21")
    await gm.get_by_label("On a failure").fill("shaken")
    await assert_sound(gm)
    await button(gm, "Call for it").click()
    await answer(player, "Save")
    await expect(card(player, "Brick")).to_contain_text("shaken")

    await button(gm, "Options").click()
    await gm.get_by_role("group", name="The autopilot plays").get_by_label("crooks").check()
    await button(gm, "Close").click()
    await expect(card(player, "Thug")).to_contain_text("autopilot")

    await button(gm, "End", exact=True).click()
    await gm.get_by_label("Title").fill("Round two")
    await gm.get_by_label("Winner").select_option("crooks")
    await button(gm, "Open the next fight").click()
    await expect(player.get_by_role("heading", level=1)).to_have_text("Round two")
    await expect(card(player, "Brick")).to_contain_text("You")
    assert (await stage.run(fight))["winner"] == "crooks"


async def test_the_host_gives_the_key_sets_a_scene_and_finds_old_fights(stage):
    await stage.fight([*DUEL, "end"], title="Last week")
    host = await stage.open(stage.server.url, PHONE)
    for key in ("a guess", HOST_KEY):
        await host.get_by_label("Host key").fill(key)
        await button(host, "Open the host page").click()
        if key != HOST_KEY:
            await expect(host.get_by_role("alert")).to_contain_text("not this server's host key")
    await host.get_by_role("radio", name="Rifts", exact=True).check()
    await host.get_by_role("radio", name="Dockyard").check()
    await button(host, "Open the table").click()
    await expect(card(host, "Anvil")).to_be_visible()
    await host.get_by_role("link", name="all fights").click()
    await expect(host.locator(".fights :is(h2, h3)")).to_have_text(["Live", "Dockyard Dust-Up", "Past", "Last week"])
    await assert_sound(host)
    await button(host.locator(".fight").last, "Replay").click()
    await expect(region(host, "Replay")).to_be_visible()
    await expect(region(host, "Turn")).to_contain_text("Brick")


async def test_markup_in_names_stays_text_everywhere(stage):
    script = [DUEL[0], f'add "{MARKUP}" sdc=50 at=0,0', "add Thug sdc=50 at=3,0", "start", f'turn "{MARKUP}"']
    fight = await stage.fight([*script, f"say {MARKUP}"], title=MARKUP)
    gm = await stage.open(fight.gm)
    overlay = await stage.open(str(fight.spectator).replace("#", "?overlay#"))
    host = await stage.open(f"{stage.server.url}/host#key={HOST_KEY}")

    async def shows(page, *selectors):
        for selector in selectors:
            await expect(page.locator(selector).filter(has_text=MARKUP).first).to_be_attached()
        await expect(page.locator("img:not([src='/web/icon.svg'])")).to_have_count(0)

    await shows(gm, "h1", ".banner h2", ".card .name", ".token title", ".exchange.chat", ".acting option")
    assert MARKUP in await gm.title()
    await shows(overlay, ".name", ".caption")
    assert await overlay.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgba(0, 0, 0, 0)"
    await shows(host, ".fight h3")
    await press(gm, "Punch")
    await gm.get_by_label("Strike roll").fill("15")
    await gm.locator(".commit button").click()
    await shows(gm, ".question", ".exchange.move", "#announcer")
    for opener, selector in ((MARKUP, "dialog h2"), ("Seats", "dialog .tick")):
        await button(gm, opener, exact=True).click()
        await shows(gm, selector)
        await button(gm, "Close").click()
    await button(gm, "Replay", exact=True).click()
    await button(gm, "Statistics").click()
    await shows(gm, "tbody th", "figcaption")


async def test_thirty_fighters_fit_the_gms_screen_and_a_phone(stage):
    crowd = ("add Grunt x28 side=crooks sdc=40 hp=20", "damage Grunt 3 70", "set Grunt 4 hidden=yes")
    fight = await stage.fight([*DUEL[:-1], *crowd, "start"])
    gm = await stage.open(fight.gm, {"viewport": {"width": 1440, "height": 900}})
    await settled(gm)
    await expect(gm.locator(".card")).to_have_count(30)
    for end in (gm.locator(".card").first, gm.locator(".card").last):
        await expect(end).to_be_in_viewport(ratio=0.9)
    watcher = await stage.open(fight.spectator, PHONE, color_scheme="dark")
    await expect(watcher.locator(".card")).to_have_count(29)
    await assert_sound(watcher)


async def test_a_gang_keeps_its_numbers_in_a_crowd_on_a_phone(stage):
    fight = await stage.fight([*DUEL[:-1], "add Waterfront Strikebreaker x12 side=crooks sdc=40"])
    gm = await stage.open(fight.gm, PHONE)
    await button(gm, "Start the fight").click()
    await settled(gm)
    last = card(gm, "Waterfront Strikebreaker 12")
    await expect(last.locator(".number")).to_have_text("12")
    assert await last.evaluate(
        "(card) => card.querySelector('.number').getBoundingClientRect().right"
        " <= card.querySelector('.pips').getBoundingClientRect().left"
    )
