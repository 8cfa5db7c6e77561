"""A button does what it says, to the thing that it was opened on, with everything that was typed."""

import json

from playwright.async_api import expect

from tests.browser.stage import DUEL, PHONE, answer, assert_sound, button, card, pane, press, region, settled

CROWD = (
    "option scale=sdc dice=table",
    "add Brick side=heroes ps=30 strength=superhuman attacks=9 spd=30 strike=2 sdc=200 hp=50 at=0,0",
    "add Moss side=heroes attacks=4 sdc=50 hp=20 at=0,3",
    "add Gaff side=crooks ps=12 attacks=6 spd=20 sdc=600 hp=20 at=3,0",
    "prop Rifle kind=weapon damage=2D6 range=500 weight=8 pool.ammo=30 uses=ammo:1",
    "prop Pipe weight=5 damage=1D6",
    "give Rifle to Brick",
    "give Pipe to Gaff",
    "start rolled initiative.Brick=15 initiative.Gaff=10 initiative.Moss=5",
)


def commit(page):
    return page.locator(".commit button")


def story(page):
    return page.locator(".story")


def requests_of(page):
    """The types of the requests that the page sends from its next connection on."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame)["type"])))
    return sent


async def test_a_draft_keeps_its_target_its_words_and_its_dice(stage):
    fight = await stage.fight([*CROWD, "Gaff: defend take"])
    page = await stage.open(await stage.player_link(fight, "Brick"), PHONE)
    await expect(card(page, "Brick").get_by_text("Rifle")).to_have_text("holds Rifle 30/30 ammo")
    assert await card(page, "Brick").locator(".stem").evaluate("(name) => name.scrollWidth <= name.clientWidth")
    await settled(page)
    await expect(page.locator(".dock .move")).to_have_count(5)
    await assert_sound(page)

    await press(page, "Punch")
    await expect(commit(page)).to_contain_text("Punch Gaff")
    await expect(page.get_by_role("group", name="Target")).not_to_contain_text("Rifle")
    await stage.run(fight, "set Gaff at=900,0")
    await expect(page.locator(".notice")).to_contain_text("Punch was not sent. It can no longer be aimed at Gaff.")
    await expect(page.locator(".composer")).to_have_count(0)
    await settled(page)
    await press(page, "Punch")
    await expect(button(page.get_by_role("group", name="Target"), "Moss")).to_have_attribute("aria-pressed", "false")
    await expect(commit(page)).to_be_disabled()
    await assert_sound(page)
    await button(page, "Back to moves").click()

    await press(page, "Improvise")
    await page.get_by_label("What happens").fill("Flexes")
    await stage.run(fight, "set Gaff at=3,0", "turn Gaff")
    await expect(page.locator("dialog")).to_contain_text("Your words are kept")
    await stage.run(fight, "turn Brick")
    await expect(page.locator("dialog")).not_to_contain_text("Your words are kept")
    await button(page, "Do it").click()
    await expect(story(page)).to_contain_text("Flexes")

    await stage.run(fight, "turn Brick")
    await expect(region(page, "Turn")).to_contain_text("Your turn")
    await press(page, "Power slam")
    await expect(page.locator(".dice")).to_contain_text("5D6, without the bonus")
    await expect(page.get_by_label("Tip roll")).to_have_count(0)
    for name, faces in (("Strike", "15"), ("Damage", "20"), ("Drop", "61")):
        await page.get_by_label(f"{name} roll").fill(faces)
    await assert_sound(page)
    await commit(page).click()
    await expect(story(page).locator(".faces")).to_contain_text(["15, typed", "20, typed", "61, typed"])
    await expect(card(page, "Gaff")).to_contain_text("Pipe")


async def test_a_prompt_shows_everywhere_and_takes_what_was_typed(stage):
    fight = await stage.fight([*CROWD, "turn Gaff"])
    page = await stage.open(await stage.player_link(fight, "Brick"), PHONE)
    sent = requests_of(page)
    await page.reload()
    await stage.run(fight, "turn Moss", "turn Gaff")
    await expect(story(page)).to_contain_text("Moss has the turn")
    assert "join" in sent and "menu" not in sent

    await button(page, "Brick", exact=True).click()
    await stage.run(fight, "Gaff: punch Brick rolled strike=15")
    sheet = page.locator("dialog")
    await expect(sheet.get_by_label("Parry roll")).to_be_visible()
    await expect(sheet.get_by_label("Roll-with roll")).to_have_count(0)
    await sheet.get_by_role("switch", name="Roll with").check()
    await sheet.get_by_label("Roll-with roll").fill("19")
    await assert_sound(page)
    await answer(sheet, "Take")
    await expect(story(page).locator(".faces")).to_contain_text(["19, typed"])
    await page.go_back()
    await expect(sheet).to_have_count(0)

    await button(page, "Replay").click()
    await stage.run(fight, "turn Gaff", "Gaff: punch Brick rolled strike=14")
    await page.get_by_label("Parry roll").fill("18")
    await assert_sound(page)
    await answer(page, "Dodge")
    await expect(page.locator(".composer")).to_contain_text("This move does not use it")
    await button(page, "Back to moves").click()
    await page.get_by_label("Parry roll").fill("")
    await answer(page, "Counter")
    await page.get_by_label("Strike roll").fill("17")
    await page.get_by_label("Damage roll").fill("3")
    await commit(page).click()
    await button(page, "Back to live").click()
    await expect(story(page).locator(".faces")).to_contain_text(["14, typed", "17, typed", "3, typed"])


async def test_a_power_throw_states_its_odds_and_calls_others_to_the_opening(stage):
    more = ("prop Car weight=2000 at=0,2", "add Shiv side=crooks attacks=4 sdc=9 at=-3,0", "set Gaff spd=900")
    fight = await stage.fight([*CROWD, *more, "drop Rifle", "turn Brick"])
    gm, shiv = await stage.open(fight.gm), await stage.open(await stage.player_link(fight, "Shiv"), PHONE)
    await press(gm, "Power throw")
    await button(gm.get_by_role("group", name="Target"), "Gaff").click()
    await button(gm.get_by_role("group", name="With"), "Car").click()
    await expect(gm.locator(".assumption")).to_contain_text("Gaff is taken to answer as best they can: run")
    await assert_sound(gm)
    await pane(shiv, "Story")
    await commit(gm).click()
    await expect(region(shiv, "Moves")).to_contain_text("An opening!")
    await expect(shiv.locator("#announcer")).to_contain_text("An opening!")
    await assert_sound(shiv)
    await assert_sound(gm)
    await press(shiv, "Punch")
    await commit(shiv).click()
    await expect(story(shiv)).to_contain_text("Shiv punches Brick")


async def test_every_face_can_be_typed_on_a_number_pad(stage):
    script = ("option dice=table", "add Ox str=20 dex=20 spd=4 at=0,0", "add Imp dex=8 at=1,0 defend=take", "start")
    fight = await stage.fight(script, "champions")
    page = await stage.open(await stage.player_link(fight, "Ox"), PHONE)
    await press(page, "Punch")
    await page.get_by_label("Strike roll").fill("5")
    await expect(page.locator(".dice")).to_contain_text("4D6: every face")
    await page.get_by_label("Damage roll").fill("3526")
    await expect(page.locator(".dice")).to_contain_text("4 of 4 faces typed")
    await assert_sound(page)
    await commit(page).click()
    await expect(story(page).locator(".faces")).to_contain_text(["3, 5, 2, 6"])


PHONE_STAND_INS = """
window.calls = [];
Object.defineProperty(window, "isSecureContext", { value: false });
Object.defineProperty(navigator, "wakeLock", { value: { request: async (kind) => void calls.push(kind) } });
window.AudioContext = class extends AudioContext {
  get state() { return window.isLocked ? "interrupted" : "running"; }
  async resume() { calls.push("resume"); }
};
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (frame) { if (!window.isCutOff) send.call(this, frame); };
"""


async def test_a_phone_stays_awake_chimes_after_a_lock_and_says_when_nothing_answers(stage):
    fight = await stage.fight([*DUEL, "turn Thug"])
    page = await stage.open(await stage.player_link(fight, "Brick"), PHONE)
    await page.add_init_script(PHONE_STAND_INS)
    await page.reload()
    await button(page, "Settings").click()
    await expect(page.get_by_label("Chime")).to_be_visible()
    await expect(page.get_by_label("Notify me")).to_have_count(0)
    await button(page, "Close").click()
    await page.evaluate("isLocked = true")
    await stage.run(fight, "turn Brick")
    await expect(region(page, "Turn")).to_contain_text("Your turn")
    assert await page.evaluate("calls") == ["screen", "resume"]

    await press(page, "Punch")
    await expect(commit(page)).to_be_enabled()
    await page.evaluate("isCutOff = true")
    await commit(page).click()
    await expect(commit(page)).to_contain_text("Sending…")
    await expect(page.locator(".offline")).to_contain_text("No reply yet")
    await assert_sound(page)
