"""The reveal as a room sees it: in two beats, green only for the policy, and legible on a small projector."""

import json

from playwright.sync_api import expect

from decks.cards.schema import LONGEST_FIELD
from decks.starter_library import FOLDER
from tests.api import Room
from tests.browser.play.legibility import pages_to_read
from tests.browser.stage import PHONE, WITH_MOTION, in_phase, with_cookie
from tests.cards import CLAUSE, deck, scenario

SMALL_PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
COLOURS = "all => all.map((each) => getComputedStyle(each)).map((style) => [style.borderColor, style.backgroundColor])"
PLAIN, INK = ["rgb(221, 211, 188)", "rgb(255, 253, 248)"], ["rgb(22, 48, 58)", "rgb(255, 253, 248)"]
GREEN = ["rgb(11, 110, 110)", "rgb(225, 241, 238)"]
LONGEST = ("Words of an everyday length. " * 100)[:LONGEST_FIELD]
GO_TO = "ms => document.getAnimations().forEach((each) => { each.pause(); each.currentTime = ms; })"


def projector_of(stage, **screen):
    return stage.open(SMALL_PROJECTOR | screen, f"/projector/{stage.server.cue.projector_keys(stage.slug)[0]}/")


def bet_on_the_first_option(room):
    drawer = room.devices[room.projector["active"]]
    if drawer.play("draw")["phase"] == "naming":
        drawer.play("name_contact", contact="The line manager")
    drawer.play("choose", option=1)
    for device in room.devices:
        if device is not drawer:
            device.play("bet", option=1, stake=1)
    return drawer


def test_the_policy_follows_the_choice_and_a_reload_shows_both(stage):
    room = Room.playing(stage.api, deck(scenario(discussion="Why?")), seats=2)
    drawer = bet_on_the_first_option(room)
    projector = projector_of(stage, **WITH_MOTION)
    options = projector.locator(".option")

    def shown():
        marks = [projector.locator(each) for each in (".choice", ".bet", ".policy-sign", ".discussion")]
        colours = options.evaluate_all(COLOURS)
        return [mark.evaluate("mark => getComputedStyle(mark).opacity") for mark in marks], colours

    drawer.play("reveal")
    in_phase(projector, "talking")
    projector.evaluate(GO_TO, 3000)
    assert shown() == (["1", "1", "0", "0"], [INK, PLAIN, PLAIN, PLAIN])
    projector.evaluate(GO_TO, 6000)
    whole = (["1"] * 4, [INK, GREEN, PLAIN, PLAIN])
    assert shown() == whole
    projector.reload()
    assert shown() == whole


def test_a_phone_offers_to_end_the_turn_only_with_the_policy_and_at_once_without_motion(stage):
    room = Room.playing(stage.api, deck(scenario()), seats=2)
    drawer = bet_on_the_first_option(room)
    phone = stage.open(PHONE | WITH_MOTION | with_cookie("device", drawer.api.token), "/play/")
    done, sign = phone.locator("[data-move=next] button"), phone.locator(".policy-sign")
    drawer.play("reveal")
    in_phase(phone, "talking")
    phone.evaluate(GO_TO, 3000)
    expect(phone.locator(".moved")).to_have_text("+1")
    expect(sign).to_have_css("opacity", "0")
    expect(done).to_be_hidden()
    phone.emulate_media(reduced_motion="reduce")
    expect(sign).to_have_css("opacity", "1")
    expect(done).to_be_visible()
    assert phone.evaluate("document.getAnimations().length") == 0


def test_the_longest_starter_card_fits_and_the_longest_of_all_turns_its_own_pages(stage):
    starters = json.loads((FOLDER / "conduct.json").read_bytes())["cards"]
    scenarios = [card for card in starters if card["type"] == "scenario" and not card.get("sensitive")]
    starter = max(scenarios, key=lambda card: len("".join([card["text"], *card["options"], card["guidance"]])))
    longest = scenario(text=LONGEST, options=[LONGEST] * 4, guidance=LONGEST, discussion=LONGEST)
    longest["clause"] = CLAUSE | {"text": LONGEST * 2}
    room = Room.playing(stage.api, deck(starter, longest), seats=6)
    projectors = [projector_of(stage, locale=language) for language in ("en", "ar")]

    def pages():
        version = str(room.projector["version"])
        for projector in projectors:
            expect(projector.locator("#live")).to_have_attribute("data-version", version)
        return [pages_to_read(projector) for projector in projectors]

    drawer = bet_on_the_first_option(room)
    assert pages() == [1, 1]
    drawer.play("reveal")
    assert pages() == [1, 1]
    drawer.play("next")
    drawer = bet_on_the_first_option(room)
    assert min(pages()) > 1
    projectors[0].clock.install()
    drawer.play("reveal")
    assert min(pages()) > 1
    turner = projectors[0].get_by_role("button", name="Next page")
    expect(turner).to_contain_text("1 /")
    projectors[0].clock.fast_forward("02:00")
    expect(turner).to_contain_text("2 /")
