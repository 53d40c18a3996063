from playwright.sync_api import expect

from tests.browser.console import code_on, lead_on
from tests.browser.stage import LAPTOP, PASSWORD, PHONE, pick, press, unfold_set_up
from tests.cards import deck, scenario

MESSY_SHEET = """Hændelser 2025;;;;;;
;;;;;;
Situation;Option 1;Option 2;Option 3;Policy options;Contact role
The safe is short by a day's café money. What do you do?;Top it up yourself;Count again tomorrow;;;Finance manager
;;;;;;
A stranger asks for a lift.;Yes;No;Ask the driver;B
"""


def test_from_a_messy_spreadsheet_to_the_table(stage):
    laptop = stage.owners_laptop()
    laptop.get_by_role("link", name="Directory").click()
    laptop.get_by_label("Rows from a spreadsheet").fill("Role\tName\tPhone\nTreasurer\tMade Up\t555 0100\nHead guard")
    press(laptop, "Add to the directory")
    stage.look(laptop, "directory")
    laptop.get_by_role("link", name="Decks", exact=True).click()
    stage.look(laptop, "decks")
    laptop.get_by_role("link", name="Import a deck").click()
    sheet = {"name": "incidents.csv", "mimeType": "text/csv", "buffer": MESSY_SHEET.encode("cp1252")}
    laptop.get_by_label("Your file").set_input_files(sheet)
    laptop.get_by_label("Import cards with errors too").check()
    stage.look(laptop, "import")
    press(laptop, "Create the deck")

    expect(laptop.get_by_text("Too few options")).to_be_visible()
    stage.look(laptop, "flagged")
    laptop.get_by_role("link", name="Fix").first.click()
    expect(laptop.get_by_label("Option 3")).to_be_focused()
    laptop.keyboard.type("Tell")
    press(laptop, "Insert “whom it may concern”")
    expect(laptop.get_by_role("figure")).to_contain_text("Tell whom it may concern")
    stage.look(laptop, "studio")
    laptop.get_by_label("3", exact=True).check()
    laptop.get_by_role("link", name="Done").click()  # before the autosave's pause is over
    expect(laptop.locator("#card-form")).to_have_count(0)
    laptop.get_by_role("link", name="We call it something else").click()
    laptop.get_by_label("Finance manager").select_option(label="Treasurer")
    stage.look(laptop, "roles")
    press(laptop, "Save the roles")
    expect(laptop.get_by_text("All deck checks pass")).to_be_visible()
    laptop.get_by_role("link", name="Review and publish").click()
    stage.look(laptop, "publish")
    press(laptop, "Publish version 1")

    laptop.get_by_role("link", name="Workshops").click()
    laptop.get_by_role("link", name="New workshop").click()
    unfold_set_up(laptop)
    laptop.get_by_label("Card by card").check()
    laptop.get_by_label("incidents (2)").check()
    laptop.get_by_label("The safe is short by a day's café money").check()
    stage.look(laptop, "pile")
    press(laptop, "Create the workshop")
    code = code_on(laptop)
    amina, jonas = stage.join(code, "Amina"), stage.join(code, "Jonas")
    lead_on(laptop, "Start the game")
    press(amina, "Draw a card")
    for phone in (amina, jonas):
        press(phone, "Skip")
    amina.get_by_label("Whom would you tell?").select_option(label="Treasurer · Made Up")
    stage.look(amina, "phone-directory")
    press(amina, "That is who")
    pick(amina, "option", 3)
    press(amina, "Choose option 3")
    pick(jonas, "option", 3)
    pick(jonas, "stake", 1)
    press(jonas, "Bet 1")
    press(amina, "Reveal")
    for words in ("Our policy: option 3", "Treasurer ✓ as named", "Made Up · 555 0100"):
        expect(jonas.locator(".guidance")).to_contain_text(words)
    stage.look(jonas, "phone-reveal")


def test_two_editors_a_translation_and_a_drag(stage):
    first = stage.owners_laptop()
    first.get_by_role("link", name="Decks", exact=True).click()
    first.get_by_role("link", name="Code of Conduct").click()
    press(first, "Copy it to adapt it")
    first.get_by_role("link", name="Edit card 1", exact=True).click()
    expect(first.get_by_label("Situation")).to_be_visible()
    second = stage.open(LAPTOP | {"storage_state": first.context.storage_state()}, first.url)
    first.get_by_label("Option 1").fill("The first editor's option")
    expect(first.get_by_role("figure")).to_contain_text("The first editor's option")
    second.get_by_label("Guidance").fill("The second editor's guidance ")
    expect(second.get_by_label("Option 1")).to_have_value("The first editor's option")
    second.keyboard.type("goes on")
    expect(second.get_by_role("figure")).to_contain_text("The second editor's guidance goes on")
    stage.look(second, "merged")

    first.get_by_label("Situation").fill("The first editor's words")
    expect(first.get_by_role("figure")).to_contain_text("The first editor's words")
    second.get_by_label("Situation").fill("The second editor's words")
    expect(second.get_by_role("alert")).to_contain_text("The first editor's words")
    second.get_by_label("The right contact").fill("Storekeeper")
    second.keyboard.press("Enter")
    second.get_by_role("button", name="Keep mine").focus()
    expect(second.get_by_role("figure")).to_contain_text("Storekeeper")
    second.reload()
    expect(second.get_by_role("alert")).to_contain_text("The first editor's words")
    stage.look(second, "conflict")
    press(second, "Keep mine")
    expect(second.get_by_text("Saved in the draft")).to_be_visible()

    second.get_by_role("combobox", name="Language").select_option(label="Arabic")
    press(second, "Translate")
    second.get_by_label("Situation").fill("ماذا تفعل؟")
    expect(second.get_by_role("figure")).to_contain_text("ماذا تفعل؟")
    stage.look(second, "translation")
    press(second, "It is up to date")
    expect(second.get_by_role("link", name="Arabic", exact=True)).to_be_visible()
    cards = second.get_by_role("navigation", name="Cards").get_by_role("link")
    cards.nth(0).drag_to(cards.nth(2))
    expect(cards.nth(2)).to_have_text("The second editor's words")
    second.set_viewport_size(PHONE["viewport"])
    stage.look(second, "studio-on-a-phone")


def test_an_open_card_outlasts_signing_out_in_another_tab(stage):
    card = stage.owners_laptop(f"decks/{stage.api.post('decks/', deck(scenario()), 201)['id']}/")
    card.get_by_role("link", name="Edit card 1").click()
    expect(card.get_by_label("Situation")).to_be_visible()
    other_tab = card.context.new_page()
    other_tab.goto("/accounts/logout/")
    press(other_tab, "Sign out")
    other_tab.locator("[name=login]").fill(stage.email)
    card.get_by_label("Situation").fill("Typed while signed out")
    expect(card.get_by_text("you are signed out")).to_be_visible()
    stage.look(card, "signed-out")
    other_tab.locator("[name=password]").fill(PASSWORD)
    other_tab.keyboard.press("Enter")
    expect(other_tab.get_by_role("link", name="Sign out")).to_be_visible()
    expect(card.get_by_role("figure")).to_contain_text("Typed while signed out")

    card.context.clear_cookies(name="sessionid")
    card.get_by_label("Guidance").fill("Typed before signing in here")
    card.get_by_role("link", name="Sign in").click()
    card.locator("[name=login]").fill(stage.email)
    card.locator("[name=password]").fill(PASSWORD)
    card.keyboard.press("Enter")
    expect(card.get_by_role("figure")).to_contain_text("Typed before signing in here")
