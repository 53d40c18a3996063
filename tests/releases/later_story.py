"""What the story's organisation has had since release 0.2. A record of 0.1 has none of it."""

import io
from datetime import date

from django.urls import reverse

from accounts.members import membership, tokens
from decks import pictures
from decks.formats import redrawing
from decks.models import Clause
from decks.policies.citing import citation
from installation import deleting
from programmes import changes
from programmes.exchange import archive, importing, kits, sending
from programmes.figures.picture import Picture
from reports.actions import lifecycle, revising
from sessions.models import Workshop
from tests.accounts.pictures import png
from tests.api import Api
from tests.cards import deck, scenario
from tests.releases.comparing import assert_holds

FAR_OFF = date(2090, 3, 1)
SITES = {"Made-up Coast": 20, "Made-up Delta": 9}
COAST, DELTA = SITES
SIGNED = {"name": "Made-up signer", "staff_id": "7"}
WORDS = {"number": "4.2", "heading": "Gifts", "text": "Made-up: send every gift back."}
REWORDED = "Made-up: record every gift."


def tell(owner, api, folder):
    """Writes a kit and a results file into the folder. Returns the paths of the reports, and what `check` needs."""
    organisation = owner.organisation
    clause = organisation.policies.create(title="Made-up code").clauses.create(position=0, **WORDS)
    programme, picture = _programme(owner, api, clause)
    ended = [_on_paper(api, programme, COAST, [6, 1, 1, 0]), _at_own_pace(api, programme)]
    _from_a_laptop(organisation, programme)
    link = _start(api, programme, site=DELTA, mode="self_paced")
    Workshop.objects.filter(pk=link["id"]).update(closes=FAR_OFF)
    halfway = _answer(api, link, 3)

    actions = [
        revising.revise(Workshop.objects.get(pk=ended[0]), owner, str(clause.uid)),
        changes.revise_clause(Picture(programme, owner), str(clause.uid)),
        *changes.set_for_every_site(programme, owner, "Hang it up", FAR_OFF, dict.fromkeys(SITES, ("Guard", ""))),
    ]
    for action in actions:
        lifecycle.correct(action, owner, action.title, FAR_OFF)
    Clause.objects.filter(pk=clause.pk).update(text=REWORDED)
    with (folder / "kit.zip").open("wb") as kit, (folder / "results.zip").open("wb") as results:
        kits.write_kit(kit, programme, None)
        sending.write_results(results, organisation, register=True)

    paths = ["sites/", f"programmes/{programme.pk}/", f"workshops/{ended[1]}/register/"]
    paths += [f"actions/{action.pk}/" for action in actions]
    return [f"workshops/{workshop.pk}/" for workshop in programme.workshops.exclude(ended_at=None)], {
        "answers": {path: api.get(path) for path in paths},
        "programme": str(programme.pk),
        "figures": _figures(api, programme.pk),
        "picture": [ended[0], picture],
        "halfway": [link["id"], halfway.token],
    }


def check(told, api, pages, folder):
    for path, answer in told["answers"].items():
        assert_holds(api.get(path), answer, path)
    assert_holds(_figures(api, told["programme"]), told["figures"])
    # By hand: 1 of 8 on paper, 3 of 5 at their own pace, and 5 of 6 at the laptop.
    assert told["figures"]["clauses"][0]["answers"] == {"in_line": 9, "total": 19, "people": 19}
    assert Clause.objects.get().text == REWORDED
    workshop, name = told["picture"]
    assert redrawing.name_of(pages.get(reverse("report-picture", args=["made-up", workshop, name])).getvalue()) == name

    link, token = told["halfway"]
    assert _move(api.with_token(token), "guess", 1)["phase"] == "talking"
    assert Workshop.objects.get(pk=link).cards.get().tally.counts == {"would": [0, 0, 1, 0], "guess": [1, 0, 0, 0]}

    office, its_api = _new_organisation("office")
    for file in ("kit.zip", "results.zip"):
        _bring_in(office, (folder / file).read_bytes())
    programme = office.programmes.get()
    assert_holds(_figures(its_api, programme.pk), told["figures"])
    assert programme.actions.get(site=None).clause["text"] == WORDS["text"]
    assert [entry.name for each in programme.workshops.all() for entry in each.register_entries.all()] == [
        SIGNED["name"]
    ]
    assert office.pictures.get().name == name


def _programme(owner, api, clause):
    for name, staff in SITES.items():
        api.post("sites/", {"name": name, "staff": staff}, 201)
    pictures.store(owner.organisation_id, [jpeg := redrawing.redrawn(png(60, 30))])
    card = scenario(clause=citation(clause), picture=redrawing.name_of(jpeg), picture_description="A gate")
    decks = [api.post("decks/", deck(card, title="Made-up deck that cites"), 201)["id"]]
    body = {"title": "Made-up programme", "game": "conduct", "decks": decks, "sites": list(SITES), "register": True}
    return owner.organisation.programmes.get(pk=api.post("programmes/", body, 201)["id"]), card["picture"]


def _start(api, programme, **body):
    return api.post(f"programmes/{programme.pk}/workshops/", body, 201)


def _on_paper(api, programme, site, would):
    workshop = _start(api, programme, site=site, mode="paper")["id"]
    api.post(f"workshops/{workshop}/tally/", {"people": sum(would), "cards": [{"key": "gift", "would": would}]})
    api.post(f"workshops/{workshop}/end/")
    return workshop


def _answer(api, link, option):
    joined = api.with_token(None).post("join/", {"code": link["code"]}, 201)
    _move(person := api.with_token(joined["token"]), "own_answer", option)
    return person


def _move(person, move, option):
    return person.post("play/", {"id": move, "step": person.get("play/")["step"], "move": move, "option": option})


def _at_own_pace(api, programme):
    link = _start(api, programme, site=COAST, mode="self_paced")
    first, *_others = [_answer(api, link, option) for option in (1, 2, 2, 2, 4)]
    first.post("play/register/", SIGNED, 201)
    api.post(f"workshops/{link['id']}/end/")
    return link["id"]


def _from_a_laptop(organisation, programme):
    """So that the database has a workshop with no log, which can never be counted again."""
    laptop, api = _new_organisation("laptop")
    kits.write_kit(kit := io.BytesIO(), programme, organisation.sites.get(name=DELTA))
    _bring_in(laptop, kit.getvalue())
    _on_paper(api, laptop.programmes.get(), DELTA, [0, 5, 1, 0])
    sending.write_results(results := io.BytesIO(), laptop)
    _bring_in(organisation, results.getvalue())
    deleting.delete(laptop)


def _new_organisation(slug):
    organisation = membership.create_organisation(slug, "Made-up Relief")
    owner = membership.add_member(organisation, f"{slug}@made-up.invalid", "owner")
    return organisation, Api.in_process(tokens.create_token(owner, "made up"))


def _bring_in(organisation, file):
    importing.bring_in(archive.Reader(io.BytesIO(file)), organisation)


def _figures(api, programme):
    return {name: part for name, part in api.get(f"programmes/{programme}/report/").items() if name != "findings"}
