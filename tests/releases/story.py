"""A made-up organisation with some of everything. `tell` stores it, and `check` sees that all of it is there."""

import json
from datetime import date
from pathlib import Path

from django.test import Client
from django.urls import reverse

from accounts.directory import pasting
from accounts.members import membership, tokens
from accounts.models import Organisation
from decks.formats import exports
from decks.models import Deck
from decks.starter_library import FOLDER
from decks.studio import drafts
from reports.actions import lifecycle
from reports.models import StoredResults
from sessions.models import Player, Table, Workshop
from sessions.people import joining
from sessions.play import storage
from tests.api import Api, Device, Room, play_debate, play_question, play_scenario
from tests.cards import deck, dilemma_decks, scenario, whom_scenario
from tests.releases import later_story
from tests.releases.comparing import assert_holds

NAMES = ["Zyxomma", "Quorbix", "Vrandulo", "Oxwyrth", "Jubzeka"]
EMAIL, PASSWORD = "owner@made-up.invalid", "a made-up password"
EVIDENCE = bytes(range(256))
TRANSLATION = {"text": "هدية", "options": ["احتفظ", "أعد", "شارك", "اسأل"]}
DECK = deck(scenario("gift", translations={"ar": TRANSLATION}), *map(scenario, "bcde"), title="Made-up scenarios")
NOT_FIGURES = {"findings"}  # their wording may improve


def tell(record):
    """Writes down the IDs, tokens and figures that `check` needs."""
    organisation = membership.create_organisation("made-up", "Made-up Relief")
    membership.create_user(EMAIL, "Made-up owner", PASSWORD)
    owner = membership.add_member(organisation, EMAIL, "owner")
    pasting.add_rows(organisation, pasting.read_rows("Guard\tMade-up guard\t555"))
    api = Api.in_process(tokens.create_token(owner, "made up"))
    ended = [_ended_conduct(api), _ended_dilemma(api)]
    action = _verified_action(owner, Workshop.objects.get(pk=ended[0].workshop["id"]))
    without_tables, later = later_story.tell(owner, api, Path(record).parent)
    reports = {path: api.get(f"{path}report/") for path in (*(room.path for room in ended), *without_tables)}
    told = {
        "later": later,
        "token": api.token,
        "deck": str(organisation.decks.get(title=DECK["title"]).pk),
        "reports": {
            path: {key: report[key] for key in report.keys() - NOT_FIGURES} for path, report in reports.items()
        },
        "action": api.get(f"actions/{action.pk}/"),
        "evidence": action.history.get(file_name="register.bin").pk,
        "running": {
            room.workshop["game"]: [device.api.token for device in room.devices]
            for room in (_running_conduct(api), _running_dilemma(api))
        },
    }
    Path(record).write_text(json.dumps(told, sort_keys=True, indent=1) + "\n")


def export_deck(path):
    Path(path).write_bytes(exports.export(drafts.as_json(Deck.objects.get(title=DECK["title"])), "json"))


def check(record):
    told = json.loads(Path(record).read_text())
    api, pages = Api.in_process(told["token"]), Client()
    _assert_logs_replay()
    assert StoredResults.objects.count() == len(told["reports"]), "the upgrade counts them, before anyone reads one"
    assert_holds(api.get(f"decks/{told['deck']}/"), DECK)
    _assert_starter_decks_are_new(api)
    for path, report in told["reports"].items():
        assert_holds(api.get(f"{path}report/"), report)
    assert_holds(api.get(f"actions/{told['action']['id']}/"), told["action"])
    assert pages.post("/accounts/login/", {"login": EMAIL, "password": PASSWORD}).status_code == 302
    assert (
        pages.get(reverse("action-file", args=["made-up", told["action"]["id"], told["evidence"]])).content == EVIDENCE
    )

    conduct, dilemma = (
        [Device(api.with_token(token), None, seat) for seat, token in enumerate(told["running"][game])]
        for game in ("conduct", "dilemma")
    )
    _finish_the_scenario(conduct)
    dilemma[-1].play("judge", right=True)
    dilemma[0].play("next")
    play_debate(dilemma, "aab")
    _assert_logs_replay()

    # New rows get new keys.
    membership.create_organisation("later", "Made later")
    Room.playing(api).end()
    assert Organisation.objects.count() == 2
    if "later" in told:
        later_story.check(told["later"], api, pages, Path(record).parent)


def _assert_starter_decks_are_new(api):
    for file in FOLDER.glob("*.json"):
        starter = Deck.objects.get(starter_key=file.stem)
        assert_holds(api.get(f"decks/{starter.pk}/"), json.loads(file.read_bytes()), file.stem)
        assert not any(card.outdated_translations for card in starter.cards.all()), file.stem


def _assert_logs_replay():
    assert Table.objects.count() == 4
    for table in Table.objects.all():
        assert table.workshop.rules.replay(storage.events_of(table)) == storage.state_of(table)
        assert table.has_seats


def _seated(api, *decks, **settings):
    room = Room.set_up(api, *decks, **settings)
    for name in NAMES:
        room.join(name)
    room.start()
    return room


def _ended_conduct(api):
    room = _seated(api, DECK)
    for _turn in range(5):
        play_scenario(room.devices, would=[1, 2, 2, 3, 4])
    for text in ("We need a register", "Not for managers"):
        room.devices[0].ask("note", kind="idea", text=text)
    Workshop.objects.get(pk=room.workshop["id"]).notes.filter(text="We need a register").update(status="approved")
    room.end()
    return room


def _ended_dilemma(api):
    room = _seated(api, *dilemma_decks(), game="dilemma", triangles=[2])
    for sides in ("aab", "abb", "aaa"):
        play_question(room.devices, True)
        play_debate(room.devices, sides)
    room.end()
    return room


def _verified_action(owner, workshop):
    plan = lifecycle.Plan("Open a gift register", date(2090, 3, 1), "Finance", "finance@made-up.invalid")
    action = lifecycle.create(workshop, owner, plan)
    lifecycle.complete(action, None, lifecycle.Evidence("It is open.", file_name="register.bin", file=EVIDENCE))
    lifecycle.verify(action, owner)
    return action


def _running_conduct(api):
    """On its second card, with one bet made, and with a name in every place where a name can be."""
    room = _seated(api, deck(whom_scenario("a"), whom_scenario("b")))
    first, second, *others = room.devices
    first.play("draw")
    first.play("name_contact", contact="The night porter")
    first.play("choose", option=1)
    for device in (second, *others):
        device.play("bet", option=1, stake=1)
    first.play("reveal")
    first.play("next")
    second.play("draw")
    first.play("own_answer", option=2)
    second.play("name_contact", contact=f"I would ask {NAMES[2].upper()}")
    second.play("choose", option=2)
    first.play("bet", option=2, stake=1)
    Table.objects.filter(pk=room.table_id).update(message=f"{NAMES[3]}, please come to the front")
    joining.offer_handover(Player.objects.get(table=room.table_id, seat=4))
    return room


def _finish_the_scenario(devices):
    first, drawer, *others = devices
    assert "own_answer" not in first.view["moves"]
    assert sorted(drawer.view["waiting_for"]) == [2, 3, 4]
    for device in others:
        device.play("bet", option=1, stake=1)
    drawer.play("reveal")
    assert drawer.play("next")["active"] == 2


def _running_dilemma(api):
    room = _seated(api, *dilemma_decks(), game="dilemma", triangles=[2])
    room.devices[0].play("draw")
    return room
