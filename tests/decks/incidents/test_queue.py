import lxml.html
import pytest

from decks.models import Card, Deck, Incident
from decks.studio import drafts
from decks.studio.identifying.copying import is_nearly, quoted_run
from tests.decks.importing import importer
from tests.decks.incidents.made_up_log import STORIES, as_csv, rows
from tests.decks.studio.editor import Editor

OPTIONS = {"option_1": "Keep it", "option_2": "Send it back", "option_3": "Ask first"}


def bring_in(person, table=None):
    """Gives the address of the first incident."""
    return person.pages.post(f"{person.home}decks/incidents/", {"pasted": as_csv(table or rows(), "\t").decode()}).url


def address_of(person, number):
    incident = Incident.objects.get(number=number)
    return f"{person.home}decks/{incident.deck_id}/incidents/{incident.pk}/"


def publish(person):
    deck = importer.own_decks(person).get()
    person.pages.post(f"{person.home}decks/{deck.pk}/publish/")
    return [card["text"] for card in deck.versions.last().document["cards"]]


def test_a_log_that_is_offered_as_a_deck_arrives_as_the_queue(game_master):
    page = importer.preview(game_master, as_csv(rows())).text
    assert "15 incidents found" in page
    assert "Error" not in page
    first = importer.save(game_master, as_csv(rows()), "Okello.csv", keep_faulty="on", title="Okello")
    assert "Incident 1 of 15" in game_master.pages.get(first.url).text
    deck = importer.own_decks(game_master).get()
    assert (deck.title, deck.cards.count(), deck.imports.count()) == ("From our own work", 0, 0)
    assert bring_in(game_master) == first.url
    assert (Incident.objects.count(), importer.own_decks(game_master).count()) == (15, 1)


def test_a_log_that_is_too_long_does_not_become_cards_instead(game_master):
    page = importer.save(game_master, "Date,Incident\n" + "1 May,A tyre burst.\n" * 501, keep_faulty="on")
    assert "limit of 500 incidents" in page.text
    assert not importer.own_decks(game_master).exists()


def test_a_list_of_ideas_can_still_become_cards(game_master):
    importer.save(game_master, "A gift comes.\nA tyre bursts.", "a.txt", keep_faulty="on", not_incidents="on")
    assert (importer.own_decks(game_master).get().cards.count(), Incident.objects.count()) == (2, 0)


def test_a_clause_and_a_contact_are_offered_but_only_the_sensitive_mark_is_filled_in(game_master):
    policy = game_master.member.organisation.policies.create(title="Made-up code")
    for position, text in enumerate(["Declare every gift.", "No soldier rides in our vehicles."]):
        clause = policy.clauses.create(position=position, number=str(position), heading="Rules", text=text)
    game_master.member.organisation.roles.create(name="Head of safety").aliases.create(name="Security focal point")
    bring_in(game_master)
    lift, abuse = (game_master.pages.get(address_of(game_master, number)) for number in (2, 3))
    assert "a friendly soldier" in lift.context["proposal"].starters[0]["text"]
    shown = {field.name: field.value() for field in lift.context["form"] if field.value()}
    assert shown == {"undecided": "yes"}
    page = lxml.html.fromstring(lift.text)
    offered = page.find(".//button[@data-fills='clause']")
    assert (offered.get("value"), offered.text_content()) == (str(clause.uid), f"1 Rules {clause.text}")
    assert page.xpath("//select/optgroup/option/text()") == ["0 Rules: Declare every gift.", f"1 Rules: {clause.text}"]
    assert page.xpath("//button[@data-fills='contact_role']/@value")[0] == "Head of safety"
    assert abuse.context["proposal"].contacts[0] == "Safeguarding focal point"
    assert abuse.context["form"]["sensitive"].value()
    preview = lxml.html.fromstring(abuse.text).find(".//figure").text_content()
    assert "Our policy is not decided yet" in preview
    assert "No single right answer" not in preview


@pytest.mark.parametrize(
    "typed",
    [
        {"text": STORIES[4][0]},
        {"text": "THE TEAM was still on a road two hours after dusk because of a flat tire. What do you do?"},
        {"text": STORIES[4][1], "guidance": "Once, the team was still on the road two hours later."},
        {"text": STORIES[4][1], "option_1": "A written warning was given to both of them"},
    ],
)
def test_a_card_that_repeats_its_incident_is_not_saved_and_nothing_typed_is_lost(game_master, typed):
    bring_in(game_master, rows("A written warning was given to both of them."))
    page = game_master.pages.post(address_of(game_master, 5), typed)
    assert "your own words" in lxml.html.fromstring(page.text).get_element_by_id("beside").text_content()
    assert {name: page.context["form"][name].value() for name in typed} == typed
    assert (Incident.objects.count(), Card.objects.filter(may_wait=True).count()) == (15, 0)


def test_what_counts_as_a_copy():
    assert not any(is_nearly(retold, account) or quoted_run(retold, [account]) for account, retold in STORIES)
    assert is_nearly("A laptop was stolen. What do you do?", "A laptop was stolen.")
    assert is_nearly("سُرق حاسوب من السيارة ليلاً", "سرق حاسوب من السيارة")
    assert is_nearly("司机在检查站让一名士兵上了车。怎么办", "司机在检查站让一名士兵上了车。")
    assert quoted_run("So: B, c d é f g h! Then", ["a b c d e f g h i"]) == "B, c d é f g h"
    assert quoted_run("b c d e f g", ["a b c d e f g h i"]) == ""


@pytest.mark.parametrize("name", ["Okello", "Wanjiru", "Lokori"])
def test_a_name_that_only_the_incident_has_is_saved_only_after_a_warning(game_master, name):
    bring_in(game_master, rows())
    address, typed = address_of(game_master, 2), {"text": f"A soldier asks {name} for a ride. The driver waits."}
    page = game_master.pages.post(address, typed)
    assert f'data-identifying="{name}" data-replacement="someone"' in page.text
    assert Incident.objects.count() == 15
    kept = lxml.html.fromstring(page.text).xpath("//button[@name='warned']/@value")
    assert game_master.pages.post(address, typed | {"warned": kept}).url == address_of(game_master, 3)


@pytest.mark.parametrize(
    ("account", "retold", "warned_of"),
    [
        ("Halima reported that her supervisor locked the door.", "Halima tells you about her boss.", ["Halima"]),
        ("أبلغت فاطمة أن المشرف أغلق باب المكتب عليها.", "تخبرك فاطمة عن مديرها.", ["فاطمة"]),
        ("Drivers reported that fuel was sold at the market.", "Drivers tell you about missing fuel.", []),
    ],
)
def test_a_first_name_needs_no_capital_within_a_sentence(game_master, account, retold, warned_of):
    page = game_master.pages.post(bring_in(game_master, [["What happened"], [account]]), {"text": retold}, follow=True)
    assert lxml.html.fromstring(page.text).xpath("//@data-identifying") == warned_of


def test_finished_cards_are_published_while_incidents_and_unfinished_cards_wait(game_master):
    second = game_master.pages.post(bring_in(game_master), {"text": STORIES[0][1], **OPTIONS}).url
    game_master.pages.post(second, {"text": STORIES[1][1], "undecided": "yes"})
    assert (publish(game_master), Incident.objects.count()) == ([STORIES[0][1]], 13)

    finished, waiting = importer.own_decks(game_master).get().cards.all()
    waiting = drafts.restore(drafts.delete(waiting))
    assert waiting.waits
    Editor(game_master, waiting).type(**OPTIONS)
    assert publish(game_master) == [STORIES[0][1], STORIES[1][1]]
    Editor(game_master, finished).type(option_3="")  # a published card must not drop out of its deck unseen
    assert publish(game_master) == [STORIES[0][1], STORIES[1][1]]


def test_skipping_comes_round_again_and_a_second_tab_keeps_its_words(game_master):
    first = bring_in(game_master, rows()[:4])
    second = address_of(game_master, 2)
    assert game_master.pages.get(second).context["following"].number == 1
    assert game_master.pages.post(second, {"discard": ""}).url == first
    assert game_master.pages.post(first, {"text": "A gift?", **OPTIONS}).url.endswith("/publish/")
    late = game_master.pages.post(first, {"text": "Typed in another tab"}).text
    assert "Typed in another tab" in late
    assert "Edit its card" in late
    assert Deck.objects.get(organisation__isnull=False).cards.get().content["text"] == "A gift?"


def test_an_empty_situation_or_a_ticked_empty_option_is_refused(game_master):
    first = bring_in(game_master)
    page = game_master.pages.post(first, {"policy_options": [4], **OPTIONS})
    assert page.context["form"].errors.keys() == {"text", "option_4"}
    assert game_master.pages.post(first, {"text": "Long. " * 400}).context["form"].errors.keys() == {"text"}


def test_a_situation_with_no_options_goes_into_the_request_for_an_assistant_without_its_incident(game_master):
    game_master.pages.post(bring_in(game_master), {"text": STORIES[0][1], "undecided": "yes"})
    deck_page = game_master.pages.get(f"{game_master.home}decks/{importer.own_decks(game_master).get().pk}/").text
    assert "Review and publish" not in deck_page
    link = lxml.html.fromstring(deck_page).xpath("//*[contains(@class, 'notice')]/a[contains(., 'assistant')]/@href")
    request = game_master.pages.get(link[0]).text
    assert STORIES[0][1] in request
    assert "Renquist" not in request
