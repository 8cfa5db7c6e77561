"""The battle map, played and drawn as people do."""

import math
import re

from playwright.async_api import expect

from slugfest_clients.scripts.examples import example_files, read_script
from tests.browser.stage import assert_sound, button, press, settled
from tests.support.pictures import picture

PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
CENTRE = "token => { const { e, f } = token.getScreenCTM(); return [e, f]; }"
MARKS = ("add Ann at=0,0", "add Bob at=40,30", "map grid=square")


async def example(stage, name):
    (scene,) = read_script(example_files()[name])
    return await stage.fight([line.text for line in scene.commands], scene.ruleset)


def token(page, name):
    return button(page, f"{name} at ")


async def pixel(page, x, y):
    """Where a spot is on the screen, going by the tokens of MARKS."""
    await page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    (left, top), (right, _) = [await token(page, name).evaluate(CENTRE) for name in ("Ann", "Bob")]
    return left + x * (right - left) / 40, top + y * (right - left) / 40


async def drag(page, start, end):
    start, end = await pixel(page, *start), await pixel(page, *end)
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end, steps=3)
    await page.mouse.up()


async def walls(stage, fight):
    found = (await stage.run(fight))["terrain"].get("walls", {}).values()
    return sorted((wall["kind"], *wall["start"], *wall["end"]) for wall in found)


async def test_a_phone_draws_true_positions_and_a_tap_on_a_prop_ends_within_reach(stage):
    fight = await example(stage, "rifts-street-brawl")
    await stage.run(fight, "turn Keystone")
    page = await stage.open(await stage.player_link(fight, "Keystone"), PHONE)
    await button(page, "Map", exact=True).tap()
    await settled(page)
    keystone, slag, jemmy = [await token(page, name).evaluate(CENTRE) for name in ("Keystone", "Slag", "Jemmy")]
    assert math.isclose(math.dist(slag, jemmy) / math.dist(keystone, slag), math.hypot(4, 12) / 40, rel_tol=0.01)

    await token(page, "Slag").locator(".body").tap(force=True)
    await expect(page.get_by_role("region", name="Moves against Slag")).to_contain_text("Go to it")
    await token(page, "Taxi").locator(".body").tap(force=True)
    await expect(page.locator(".line.planned")).to_have_count(1)
    await expect(page.locator(".reach")).to_have_count(1)
    await page.set_viewport_size({"width": 720, "height": 390})
    await page.wait_for_function("() => document.querySelector('.plan').clientHeight > 300")
    await assert_sound(page)
    await page.locator(".commit button").tap()
    await expect(page.locator(".trail")).to_have_count(1)
    await stage.run(fight, "turn Keystone", "Keystone: pick up Taxi")


async def test_a_slam_plays_out_and_is_seen_in_the_overlay_and_the_replay(stage):
    fight = await example(stage, "rifts-bank-job")
    await stage.run(fight, "set Gaff defend=take")
    page = await stage.open(await stage.player_link(fight, "Anvil"), reduced_motion="no-preference")
    await expect(page.locator(".rubble")).to_have_count(1)
    await settled(page)
    await token(page, "Gaff").press("Enter")
    await expect(page.get_by_role("region", name="Moves against Gaff")).to_contain_text("Power slam")
    await page.keyboard.press("Escape")
    await page.evaluate("""() => {
      window.seen = new Set();
      const note = () => [".streak", ".debris"].forEach((kind) => document.querySelector(kind) && seen.add(kind));
      new MutationObserver(note).observe(document.querySelector(".plan"), { childList: true });
    }""")
    await stage.run(fight, "Anvil: power slam Gaff rolled strike=17 damage=28")
    await expect(page.locator(".rubble")).to_have_count(2)
    assert await page.evaluate("seen.size") > 0

    overlay = await stage.open(str(fight.spectator).replace("#", "?overlay#"))
    await expect(overlay.locator(".overlay-map .rubble")).to_have_count(2)
    await expect(overlay.locator(".impact").first).to_be_visible()
    await button(page, "Ping").click()
    await page.locator(".plan").click()
    await expect(overlay.locator("#announcer")).to_contain_text("Anvil points at")
    await button(page, "Replay").click()
    await expect(page.locator(".rubble")).to_have_count(0)


async def test_the_gm_draws_moves_erases_and_undoes(stage):
    fight = await stage.fight([*MARKS, "add Cal"])
    gm = await stage.open(fight.gm)
    await button(gm, "Place Cal").click()
    await gm.mouse.click(*await pixel(gm, 12, 22))
    await expect(token(gm, "Cal")).to_have_accessible_name("Cal at 12.5,22.5")

    await button(gm, "Edit the map").click()
    await button(gm, "Wall", exact=True).click()
    await drag(gm, (5.3, 10.2), (29.8, 9.7))
    await expect(gm.locator(".core.wall")).to_have_count(1)
    await button(gm, "Door", exact=True).click()
    await drag(gm, (15, 10.3), (20, 9.8))
    await expect(gm.locator(".core.door")).to_have_count(1)
    assert await walls(stage, fight) == [("door", 15, 10, 20, 10), ("wall", 5, 10, 15, 10), ("wall", 20, 10, 30, 10)]

    await button(gm, "Select").click()
    await gm.mouse.click(*await pixel(gm, 25, 10))
    await expect(gm.get_by_label("From")).to_have_value("20,10")
    await drag(gm, (30, 10), (30, 20))
    await expect(gm.get_by_label("To", exact=True)).to_have_value("30,20")
    await assert_sound(gm)
    await button(gm, "Erase", exact=True).click()
    await drag(gm, (10, 5), (10, 15))
    await expect(gm.locator(".story")).to_contain_text("is erased")
    assert await walls(stage, fight) == [("door", 15, 10, 20, 10), ("wall", 20, 10, 30, 20)]
    await button(gm, "Undo").click()
    await expect(gm.locator(".core.wall")).to_have_attribute("d", re.compile("M5 10L15 10"))


async def drop(page, selector, file):
    box, session = await page.locator(selector).bounding_box(), await page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        await session.send(
            "Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "data": data}
        )


async def test_a_picture_is_dropped_and_lined_up_and_a_portrait_is_shown(stage, tmp_path):
    fight, file = await stage.fight(MARKS), tmp_path / "a.png"
    file.write_bytes(picture((700, 560)))
    gm = await stage.open(fight.gm)
    await button(gm, "Edit the map").click()
    await drop(gm, ".roster", file)
    await expect(gm.get_by_role("alert")).to_contain_text("That file was not used")
    await drop(gm, ".plan", file)
    await expect(gm.locator(".ground image")).to_be_visible()
    await button(gm, "Grid", exact=True).click()
    # At 70 pixels to a square there are 14 to a foot. Five painted squares that span 40 ft are 112 pixels each.
    await drag(gm, (4, 20), (44, 20))
    await expect(gm.get_by_label("Pixels per ft")).to_have_value(re.compile(r"22\.[345]"))

    await button(gm, "Edit the map").click()
    await token(gm, "Bob").press("Enter")
    await gm.get_by_label("Height, ft").fill("12")
    await gm.keyboard.press("Enter")
    await gm.get_by_label("Portrait").set_input_files({"name": "b.png", "mimeType": "image/png", "buffer": picture()})
    await expect(gm.locator(".token image")).to_have_count(1)
    await expect(gm.locator(".token .height")).to_have_text("▲ 12 ft")


async def test_by_keyboard_and_by_pinch_with_sight_on(stage):
    fight = await stage.fight(
        [
            *MARKS,
            "set Ann side=heroes spd=30",
            "set Bob side=heroes",
            "add Lurker side=crooks at=-20,0",
            "wall Screen from=-10,-40 to=-10,70",
            "option sight=heroes",
            "start",
            "turn Ann",
        ]
    )
    page = await stage.open(await stage.player_link(fight, "Ann"), PHONE)
    await settled(page)
    await expect(page.locator(".token")).to_have_count(2)
    is_lit = "([x, y]) => document.querySelector('.lit').isPointInFill(new DOMPoint(x, y))"
    assert [await page.evaluate(is_lit, spot) for spot in ([-8, 0], [-20, 0])] == [True, False]

    await page.locator(".plan").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator(".walk-length")).to_have_text("11.2 ft")
    await page.keyboard.press("Enter")
    await expect(token(page, "Ann")).to_have_accessible_name("Ann at 10,5")
    await stage.run(fight, "set Ann at=0,0", "turn Ann")
    await expect(token(page, "Ann")).to_have_accessible_name("Ann at 0,0")
    await settled(page)

    before = math.dist(await pixel(page, 0, 0), await pixel(page, 10, 0))
    touch = await page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": 190 + way * gap, "y": 300, "id": way + 1} for way in (-1, 1) if gap]
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert math.isclose(math.dist(await pixel(page, 0, 0), await pixel(page, 10, 0)), 2 * before, rel_tol=0.02)


async def test_a_move_with_no_spot_is_not_sent_and_the_compass_follows_the_game(stage):
    fight = await stage.fight(["add Ann side=a at=0,0", "add Bob side=b at=0,0.1", "start", "turn Ann"], "faserip")
    page = await stage.open(await stage.player_link(fight, "Ann"))
    await expect(page.get_by_role("img", name="North is down")).to_be_visible()
    await stage.run(fight, "remove Bob")
    await press(page, "Move")
    await expect(page.locator(".commit button")).to_contain_text("Choose a spot")
    await expect(page.locator(".commit button")).to_have_attribute("aria-disabled", "true")
