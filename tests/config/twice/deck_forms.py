from concurrent.futures import ThreadPoolExecutor

from decks.models import Deck
from decks.studio import drafts, suggestions
from tests.accounts.pictures import png
from tests.cards import deck, scenario, whom_scenario
from tests.config.twice.site import sends
from tests.decks.studio.editor import role_field
from tests.forms import filled


def our_deck(site, *cards):
    return Deck.objects.get(pk=site.owner.api.post("decks/", deck(*cards or map(scenario, "abc")), 201)["id"])


def keys(ours):
    return [card.key for card in ours.cards.all()]


@sends("decks/details.html")
def make_a_deck(site):
    site.twice(site.url("new-deck"), "Save the deck", title="Field office")
    assert site.organisation.decks.count() == 1


@sends("decks/deck.html")
def copy_a_starter_deck(site):
    site.twice(site.url("deck", Deck.objects.filter(organisation=None, kind="dilemma").first()), "Copy it")
    assert site.organisation.decks.count() == 1


@sends("decks/deck.html")
def copy_a_deck(site):
    site.twice(site.url("deck", our_deck(site)), "Make a copy")
    assert site.organisation.decks.count() == 2


@sends("decks/deck.html")
def bring_a_deck_back(site):
    ours = our_deck(site)
    site.twice(site.url("deck", ours), "Archive")
    site.twice(site.url("deck", ours), "Bring it back")
    assert not site.organisation.decks.get().archived


@sends("decks/deck.html")
def undo_a_deletion(site):
    ours = our_deck(site)
    site.twice(site.twice(site.url("card", ours.cards.first()), "Delete"), "Undo")
    assert keys(ours) == ["a", "b", "c"]


@sends("decks/bin.html")
def restore_from_the_bin(site):
    ours = our_deck(site)
    drafts.delete(ours.cards.first())
    site.twice(site.url("deck", ours), "Bring it back")
    assert keys(ours) == ["a", "b", "c"]


@sends("decks/add_buttons.html")
def add_a_card(site):
    ours = our_deck(site)
    site.twice(site.url("deck", ours), "+")
    assert ours.cards.count() == 4


@sends("decks/studio/page.html")
def duplicate_a_card(site):
    ours = our_deck(site)
    site.twice(site.url("card", ours.cards.first()), "Duplicate")
    assert ours.cards.count() == 4


@sends("decks/studio/page.html")
def drag_a_card(site):
    ours = our_deck(site)
    first = ours.cards.first()
    _address, values = site.form(site.url("card", first), "#reorder", place="3")
    site.both(site.browser, site.url("arrange-card", first), values)
    assert keys(ours) == ["b", "c", "a"]


@sends("decks/studio/page.html")
def save_a_card(site):
    card = our_deck(site).cards.first()
    site.both(site.browser, *site.form(site.url("card", card), "#card-form", text="New words?"), htmx=True)
    card.refresh_from_db()
    assert card.content["text"] == "New words?"


@sends("decks/studio/picture.html")
def add_a_picture(site):
    card = our_deck(site).cards.first()
    site.both(site.browser, *site.form(site.url("card", card), "Add the picture"), {"picture": ("a.png", png(40, 40))})
    card.refresh_from_db()
    assert card.content["picture"] == site.organisation.pictures.get().name


@sends("decks/flags.html")
def add_a_cards_role(site):
    site.twice(site.url("deck", our_deck(site, whom_scenario())), "Add it")
    assert site.organisation.roles.count() == 1


@sends("decks/checks.html")
def delete_a_duplicate(site):
    ours = our_deck(site, scenario("a", text="The same?"), scenario("b", text="The same?"))
    site.twice(site.url("deck", ours), "Delete this one")
    assert ours.cards.count() == 1


@sends("decks/map_roles.html")
def map_a_role(site):
    our_deck(site, whom_scenario())
    role = site.organisation.roles.create(name="Guard")
    choice = role_field(site.browser.get(site.url("map-roles")).text, "Secret-role")
    site.twice(site.url("map-roles"), "Save the roles", **{choice: str(role.pk)})
    assert role.aliases.count() == 1


@sends("decks/publish.html")
def publish(site):
    ours = our_deck(site)
    drafts.add_card(ours, scenario("d"))
    site.twice(site.url("publish-deck", ours), "Publish")
    assert ours.versions.count() == 2


@sends("decks/inbox.html")
def replace_the_suggestion_link(site):
    before = suggestions.box_of(site.organisation).key
    site.twice(site.url("inbox"), "Replace the link")
    assert site.browser.get(f"/suggest/{before}/").status_code == 404


@sends("decks/inbox.html")
def make_a_suggestion_a_card(site):
    suggestions.box_of(site.organisation).suggestions.create(text="A gift comes.")
    site.twice(site.url("inbox"), "Make it a card")
    assert site.organisation.decks.get().cards.count() == 1


@sends("decks/suggest.html")
def suggest(site):
    box = suggestions.box_of(site.organisation)
    site.twice(f"/suggest/{box.key}/", "Send it", site.browser_of(), text="A gift comes.")
    assert box.suggestions.count() == 1


@sends("decks/files/import.html")
def import_a_deck(site):
    pasted = "Question,Answer\nWhich gas?,Methane\n"
    address, values = site.form(site.url("import-deck"), "Preview", source="pasted", pasted=pasted)
    previewed = site.browser.post(address, data=values).text
    site.both(site.browser, *filled(previewed, address, "Create the deck"), htmx=True)
    assert site.organisation.decks.get().cards.count() == 1


@sends("decks/incidents/import.html")
def bring_in_incidents(site):
    first = site.twice(site.url("import-incidents"), "Start with", pasted="A laptop was stolen.\nA tyre burst.")
    assert site.organisation.decks.get().incidents.count() == 2
    return first


@sends("decks/incidents/page.html")
def retell_an_incident(site):
    site.twice(site.twice(bring_in_incidents(site), "Save", text="Your bag is gone."), "Discard")
    ours = site.organisation.decks.get()
    assert (ours.cards.count(), ours.incidents.count()) == (1, 0)


@sends("decks/incidents/list.html")
def erase_all_incidents(site):
    bring_in_incidents(site)
    ours = site.organisation.decks.get()
    site.twice(site.url("incidents", ours), "Erase them all")
    assert not ours.incidents.exists()


@sends("decks/files/past_import.html")
def undo_an_import(site):
    import_a_deck(site)
    ours = site.organisation.decks.get()
    site.twice(site.url("past-import", ours, ours.imports.get()), "Undo the import")
    assert (ours.cards.count(), ours.deleted_cards.count()) == (0, 1)


@sends("accounts/role.html")
def add_a_role(site):
    site.twice(site.url("new-role"), "Save the role", name="Guard")
    assert site.organisation.roles.count() == 1
    address, values = site.form(site.url("new-role"), "Save the role", name="Nurse", once="")
    with ThreadPoolExecutor(4) as pool:  # with no key, all but one are told that the directory has it
        statuses = pool.map(lambda _: site.browser.post(address, data=values).status_code, range(4))
    assert sorted(statuses) == [200, 200, 200, 302]


@sends("accounts/directory.html")
def paste_a_directory(site):
    page = site.url("directory")
    preview = site.browser.post(page, data=site.form(page, "Preview", rows="Guard,Made Up,555 0100")[1])
    site.both(site.browser, *filled(preview.text, page, "Add to the directory"))
    assert site.organisation.roles.get().holders.count() == 1


@sends("accounts/directory.html")
def undo_a_paste_that_came_twice_with_no_key(site):
    page = site.url("directory")
    token = site.form(page, "Preview")[1]["csrfmiddlewaretoken"]
    site.both(site.browser, page, {"csrfmiddlewaretoken": token, "rows": "Guard,Made Up,555 0100"})
    assert site.organisation.roles.get().holders.count() == 1
    site.twice(page, "Undo this paste")
    assert not site.organisation.roles.exists()


@sends("decks/identifying/in_deck.html")
def replace_a_name(site):
    ours = our_deck(site, scenario(text="You see Tendai Moyo leave."))
    site.twice(site.url("deck", ours), "Replace with")
    assert ours.cards.get().content["text"] == "You see someone leave."


@sends("decks/deck.html")
def accept_a_models_card(site):
    ours = our_deck(site, scenario(model_written=True))
    site.twice(site.url("deck", ours), "Accept it")
    assert "model_written" not in ours.cards.get().content


@sends("decks/assistant/page.html")
def save_an_assistants_answer(site):
    answer = "Scenario: A gift comes.\na) Keep it\nb) Return it\nc) Share it\nPolicy: b"
    address, values = site.form(site.url("draft-with-assistant"), "Preview", answer=answer, once="")
    site.both(site.browser, *filled(site.browser.post(address, data=values).text, address, "Save the drafts"))
    assert site.organisation.decks.get().cards.count() == 1
