"""From head office on PostgreSQL to a fresh laptop on SQLite and back, as two servers that share only files."""

import pytest
from playwright.sync_api import expect

from tests.api import NAMES
from tests.browser.backstage.server import CuedServer
from tests.browser.console import code_on, end_with_no_discussion, lead_on
from tests.browser.stage import LAPTOP, Stage, pick, press, unfold_set_up
from tests.cards import deck, scenario
from tests.server import databases
from tests.server.process import Server

ACTION = "Open a gift register"


def follow(page, link):
    page.get_by_role("link", name=link).first.click()


def download(page, button, folder):
    with page.expect_download() as started:
        press(page, button)
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def make_a_kit(page, folder):
    follow(page, "Programmes")
    follow(page, "Conduct for all")
    follow(page, "Kit for a laptop")
    page.get_by_label("Coast").check()
    return download(page, "Download the kit", folder)


def choose(page, file):
    page.wait_for_load_state()
    page.get_by_label("The file that you were sent").set_input_files(file)


def play_one_card(field, console):
    lead_on(console, "Let people join")
    phones = [field.join(code_on(console), name) for name in NAMES[:3]]
    follow(console, "Table 1")
    press(console, "Start with Amina")
    press(phones[0], "Draw a card")
    for phone, option in zip(phones, [2, 1, 1], strict=True):
        pick(phone, "option", option)
        press(phone, "Answer in private")
        expect(phone.locator(".private")).to_have_count(0)
    lead_on(console, "Last card")
    pick(phones[0], "option", 2)
    press(phones[0], "Choose option 2")
    for phone in phones[1:]:
        pick(phone, "option", 2)
        pick(phone, "stake", 1)
        press(phone, "Bet 1 on option 2")
        expect(phone.get_by_text("Your bet is in")).to_be_visible()
    press(phones[0], "Reveal")
    press(phones[0], "Done talking")


@pytest.mark.own_services
def test_a_kit_goes_out_and_results_come_home(chromium, tmp_path_factory):
    stick = tmp_path_factory.mktemp("stick")
    with (
        CuedServer(tmp_path_factory.mktemp("office"), **databases.new_on_postgres(migrated=True)) as hosted,
        Server(tmp_path_factory.mktemp("laptop")) as local,
        Stage(chromium, hosted, "head-office") as office,
        Stage(chromium, local, "laptop") as field,
    ):
        gifts = office.api.post("decks/", deck(scenario(tags=["Gifts"])), 201)["id"]
        lead = office.owners_laptop("organisation/")
        lead.get_by_label("Smallest group behind a figure").fill("3")
        press(lead, "Save the settings")
        follow(lead, "Workshops")
        follow(lead, "Set up a programme")
        lead.get_by_label("Title").fill("Conduct for all")
        lead.get_by_label("New sites").fill("Coast\nDelta")
        unfold_set_up(lead)
        for box in lead.locator("input[name=conduct]").all():
            box.set_checked(box.input_value() == gifts)
        press(lead, "Create the programme")
        expect(lead.get_by_role("heading", name="Delta")).to_be_visible()
        kit = make_a_kit(lead, stick)
        office.look(lead, "kit")

        laptop = field.open(LAPTOP, local.link_path)
        field.look(laptop, "first-run")
        follow(laptop, "Start from a kit")
        choose(laptop, kit)
        field.look(laptop, "from-a-kit")
        press(laptop, "Start from this kit")
        expect(laptop.get_by_text("The kit is brought in.")).to_be_visible()
        field.look(laptop, "programme")
        press(laptop, "Start a workshop")
        play_one_card(field, laptop)
        end_with_no_discussion(laptop)
        follow(laptop, "Make this an action")
        laptop.get_by_label("What will change").fill(ACTION)
        laptop.get_by_label("Owner's name or role").fill("Finance officer")
        press(laptop, "Add the action")
        follow(laptop, ACTION)
        laptop.get_by_label("What was done").fill("It lies at reception.")
        laptop.get_by_label("A file").set_input_files({"name": "page.txt", "mimeType": "", "buffer": b"Page one"})
        press(laptop, "Mark as done")
        expect(laptop.get_by_text("Download page.txt")).to_be_visible()
        follow(laptop, "Workshops")
        expect(laptop.get_by_text("1 workshop or action has news for head office.")).to_be_visible()
        field.look(laptop, "workshops")
        follow(laptop, "Send results")
        field.look(laptop, "send")
        results = download(laptop, "Download the results", stick)
        expect(laptop.get_by_text("It is all in a file that you have downloaded.")).to_be_visible()

        follow(lead, "Conduct for all")
        follow(lead, "Bring in results")
        (stick / "other.zip").write_bytes(bytes(17 * 1024 * 1024))  # more than any other page takes
        choose(lead, stick / "other.zip")
        expect(lead.get_by_text("This is not a kit or a results file, or it is damaged.")).to_be_visible()
        choose(lead, results)
        expect(lead.get_by_role("heading", name="Results from Coast laptop")).to_be_visible()
        office.look(lead, "preview")
        lead.locator("form:has(#preview)").dispatch_event("submit")  # it reaches no server, so the page stays
        expect(lead.get_by_text("Saving…")).to_be_visible()
        lead.evaluate("dispatchEvent(new Event('pageshow'))")  # as after Back
        expect(lead.get_by_text("Saving…")).to_be_hidden()
        lead.get_by_role("button", name="Bring it in").dblclick()
        expect(lead.get_by_role("row", name="Coast")).to_contain_text("33%")
        office.look(lead, "programme")
        follow(lead, "Follow-up")
        follow(lead, "Check it")
        with lead.expect_download() as evidence:
            follow(lead, "Download page.txt")
        assert evidence.value.path().read_bytes() == b"Page one"
        press(lead, "Verify")
        expect(lead.get_by_text("This workshop is complete.")).to_be_visible()

        follow(laptop, "Programmes")
        follow(laptop, "Conduct for all")
        follow(laptop, "Bring in a newer kit")
        choose(laptop, make_a_kit(lead, stick))
        expect(laptop.locator("#preview li")).to_have_text([f"{ACTION}Action · Verified Changed"])
        press(laptop, "Bring it in")
        follow(laptop, "Conduct for all · Coast")
        expect(laptop.get_by_role("heading", name="1 of 1 change verified")).to_be_visible()
        follow(laptop, ACTION)
        expect(laptop.locator(".history li")).to_contain_text(["Coast laptop", "Coast laptop", "Head office"])
        field.look(laptop, "verified")
        follow(laptop, "Workshops")
        expect(laptop.get_by_role("link", name="New workshop")).to_be_visible()
        expect(laptop.get_by_text("news for head office")).to_have_count(0)
