"""An organisation that has `size` of everything, and as much inside each thing. It gives each route its address."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import cycle

from django.urls import reverse
from django.utils import timezone

from accounts import audit
from accounts.credentials import new_secret
from accounts.directory import pasting
from accounts.members import invitations, membership, tokens
from accounts.models import Deed
from decks.formats.exports import export
from decks.formats.files import read_file
from decks.importing import saving
from decks.incidents import entries, queue
from decks.policies.citing import citation
from decks.studio import publishing, suggestions
from installation.demo import playing
from programmes.set_up import lifecycle as programmes
from programmes.set_up.workshops import start_workshop
from register import signing
from register.models import StaffMember
from register.names import Named
from reports.actions import lifecycle, owner_links
from reports.debrief import dot_vote, proposals
from reports.debrief.leading import debrief_of
from reports.models import FollowUp
from reports.pulse import collecting
from sessions.models import Mode, Player, Workshop
from sessions.own_pace import runs
from sessions.people import devices, seating
from sessions.play import writer
from sessions.room import ending
from sessions.set_up import plans
from sessions.set_up.selection import Selection
from sessions.set_up.ways import Way
from sessions.set_up.workshops import create_from_plan
from tests.cards import deck, dilemma_decks, quiz, whom_scenario
from tests.config.addresses import ARGUMENTS
from tests.config.routes import API_ROUTES
from tests.conftest import person
from tests.programmes.every_site import set_change


@dataclass
class Stage:
    """A workshop at one point of its life, and the browser of an owner who has also joined it."""

    workshop: Workshop
    token: str = ""


class Sized:
    def __init__(self, slug, size):
        self.numbers = range(size)
        self.organisation = membership.create_organisation(slug, slug.title())
        self.owner = person(self.organisation, f"owner@{slug}.example.org", "owner")
        self.member, self.values = self.owner.member, {"organisation": slug}
        self._add_people()
        self._add_decks()
        self._add_programmes()
        self.stages = {
            "ended": self._ended(self._room(self._conduct(), cards=size)),
            "debrief": self._debriefed(self._room(self._conduct(), cards=1)),
            "playing": self._room(self._conduct(), cards=0),
            "lobby": self._room(self._conduct()),
            "link": self._without_tables(Mode.SELF_PACED),
            "paper": self._without_tables(Mode.PAPER),
            "ended link": self._ended(self._without_tables(Mode.SELF_PACED)),
            "dilemmas": self._room(self._dilemmas(), cards=0),
            "ended dilemmas": self._room(self._dilemmas(), cards=size),
        }
        ending.end_workshop(self.stages["ended dilemmas"].workshop)
        self._seek_a_team(self.stages["playing"])
        self.stages["stranger"] = Stage(self.stages["lobby"].workshop)
        Workshop.objects.filter(pk=self.stages["paper"].workshop.pk).update(is_prepared=True)
        collecting.close(self.stages["ended"].workshop.pulses.get())
        self.values["query"] = {"q": "Situation"}

    def get(self, name, stage, other):
        """A function that asks for the page, so that finding its address is not counted."""
        workshop, token = self.stages[stage].workshop, self.stages[stage].token
        given = self.values | self._of(workshop, name) | other
        given["id"] = given.get(API_ROUTES.get(name, ("", ""))[1])
        url = reverse(name, kwargs={argument: given[argument] for argument in ARGUMENTS[name]})
        browser = self.owner.pages
        browser.cookies["device"], browser.cookies["run"] = token, f"{token}.0"
        bearer = self.owner.api.token if name in API_ROUTES else token
        return lambda: browser.get(url, self.values["query"], headers={"Authorization": f"Bearer {bearer}"})

    def _of(self, workshop, name):
        table = workshop.tables.first()
        keys = {
            "projector": table and table.projector_key,
            "agreed": FollowUp.objects.filter(workshop=workshop).values_list("players_key", flat=True).first(),
            "pulse-link": workshop.pulses.values_list("key", flat=True).first(),
            "suggest": suggestions.box_of(self.organisation).key,
        }
        found = {
            "workshop_id": workshop.pk,
            "code": workshop.code or "NONE",
            "key": keys.get(name) or workshop.projector_key,
            "table_id": table and table.pk,
            "player_id": table and table.players.first().pk,
        }
        return {"table_id": workshop.pk, "player_id": 0} | {key: value for key, value in found.items() if value}

    def _add_people(self):
        ours = self.organisation
        self.sites = [ours.sites.create(name=f"Site {n}", staff=50) for n in self.numbers]
        rows = [pasting.Row(f"Role {n}", f"Holder {n}", "555", site.name) for n in self.numbers for site in self.sites]
        pasting.add_rows(ours, rows, self.member)
        for n, role in zip(self.numbers, ours.roles.all(), strict=True):
            role.aliases.create(name=f"Alias {n}")
            colleague = membership.add_member(ours, f"{n}@{ours.slug}.example.org", "manager")
            colleague.sites.set(self.sites)
            self.values["secret"] = secret = new_secret()
            invitation, _path = invitations.invite(self.member, f"new{n}@example.org", "manager", secret, self.sites)
            tokens.create_token(self.member, f"Program {n}")
            audit.record(ours, colleague, Deed.SITE_CHANGED, "Made up")
            for site in self.sites:
                StaffMember.of(Named(f"{site} staff {n}"), organisation=ours, site=site, listed_on=ours.today()).save()
        self.values |= {"site_id": self.sites[0].pk, "role_id": role.pk, "member_id": colleague.pk}
        self.values |= {"invitation_id": invitation.pk, "token_id": self.member.tokens.first().pk}

    def _add_decks(self):
        ours, cards = self.organisation, []
        for n in self.numbers:
            policy = ours.policies.create(title=f"Policy {n}")
            clauses = [
                policy.clauses.create(position=c, number=f"{c}", text=f"Rule {n} {c}")
                for c in range(len(self.numbers) + 1)
            ]
            named = {"contact_role": f"Role {n}", "tags": [f"Theme {n}", f"chs2024:{n + 1}"]}
            cards += [whom_scenario(f"{n}-{c}", clause=citation(clauses[c])) | named for c in range(2)]
            suggestion = suggestions.box_of(ours).suggestions.create(text=f"Idea {n}")
        for n in self.numbers:
            self.deck = publishing.create_published(ours, deck(*cards, title=f"Deck {n}"))
            incident = queue.bring_in([entries.Entry(f"Loss {n} {i}") for i in self.numbers], self.deck, self.member)
        for n in self.numbers:
            file = export(deck(*(card | {"guidance": f"Advice {n}"} for card in cards)), "json")
            done, _plan = saving.carry_out(read_file("deck.json", file, {}), self.deck, keep_faulty=False)
            publishing.publish(self.deck)
        self.values |= {"policy_id": policy.uid, "clause_id": clauses[0].uid, "incident_id": incident.pk}
        self.values |= {"deck_id": self.deck.pk, "card_id": self.deck.cards.first().pk, "import_id": done.pk}
        self.values |= {"deleted_id": self.deck.deleted_cards.first().pk, "suggestion_id": suggestion.pk}
        self.values |= {"number": 2, "card_type": "wild", "kind": "quiz", "extension": "csv"}

    def _add_programmes(self):
        plan, self.programme = plans.draw_up("conduct", Selection([self.deck]), {"shuffle": False}), None
        for n in self.numbers:
            self.programme = programmes.create_programme(
                self.organisation, f"Programme {n}", plan, self.sites, previous=self.programme
            )
            self.programme.keeps_register = True
            self.programme.save()
            for site in self.sites if n >= len(self.numbers) - 2 else ():  # the last run, and the one before it
                held = self._without_tables(Mode.PAPER, site).workshop
                ending.end_workshop(held)
                held.actions.create(title="Fix", owner_name="Guard", due=date(2020, 1, 1))
        for n in self.numbers:
            change = set_change(self.programme, self.member, f"Change {n}")[self.sites[0].name]
        self.values |= {"programme_id": self.programme.pk, "common_id": change.common_id, "card_number": 0}

    def _conduct(self):
        return start_workshop(self.programme, self.sites[0].name, tables=len(self.numbers))

    def _dilemmas(self):
        decks = dilemma_decks(*(quiz(f"q{n}", tags=[f"Topic {n}"]) for n in self.numbers))
        selection = Selection([publishing.create_published(self.organisation, each) for each in decks])
        plan = plans.draw_up("dilemma", selection, {"shuffle": False}, keeps_register=True)
        return create_from_plan(self.organisation, "Dilemmas", plan, 1, "")

    def _seek_a_team(self, stage):
        stage = self.stages["seeking a team"] = Stage(stage.workshop, new_secret())
        stage.workshop.tables.first().players.create(device=devices.create(stage.token), name="Sam")

    def _room(self, workshop, cards=None):
        """With `cards`, it has started, and its first table has played that many."""
        for table in workshop.tables.all():
            with writer.open_table(table.pk) as opened:
                for seat in range(len(self.numbers) + 2):
                    player = Player(device=devices.create(token := new_secret()), name=f"Player {table.number} {seat}")
                    seating.sit_down(opened, player, seating.NEW_SEAT)
            if cards is not None:
                writer.start(table, first_seat=0)
        playing._play_cards(workshop.tables.first(), cards or 0, lambda theme: 0.5)
        self._sign(workshop)
        self._write_notes(workshop)
        return Stage(workshop, token)

    def _without_tables(self, mode, site=None):
        workshop, token = start_workshop(self.programme, (site or self.sites[0]).name, way=Way(mode)), ""
        for _person in self.numbers if mode == Mode.SELF_PACED else ():
            runs.start(workshop, token := new_secret())
        playing.tally_up(workshop, 10 * len(self.numbers), lambda theme: 0.5)
        self._sign(workshop)
        return Stage(workshop, token)

    def _sign(self, workshop):
        signing.sign(workshop, [Named(f"{workshop.site} staff {n}") for n in self.numbers])

    def _write_notes(self, workshop):
        for card, status in zip(workshop.cards.all(), cycle(["approved", "waiting"])):
            workshop.notes.create(card=card, kind="idea", text=f"Note on {card.number}", status=status)

    def _debriefed(self, stage):
        workshop = stage.workshop
        ending.end_play(workshop)
        for card in workshop.cards.all():
            proposals.propose(workshop.conclusions.create(card=card, text="Agreed"), f"Change {card.number}")
        for note in workshop.notes.filter(status="approved"):
            proposals.propose(note, note.text)
        dot_vote.open_vote(debrief_of(workshop))
        return stage

    def _ended(self, stage):
        workshop = stage.workshop
        if workshop.has_tables:
            self._debriefed(stage)
        else:
            self._write_notes(workshop)
        ending.end_workshop(workshop)
        workshop.ended_at = timezone.now() - timedelta(days=31)
        workshop.save(update_fields=["ended_at"])
        for n, note in enumerate(workshop.notes.filter(status="approved")):
            for is_done in (False, True):
                plan = lifecycle.Plan(f"Action {n} {is_done}", date(2090, 1, 1), f"Owner {n}", f"owner{n}@example.org")
                action = lifecycle.create(workshop, self.member, plan, f"note:{note.pk}" if is_done else "")
            for _reply in self.numbers:
                lifecycle.reply(action, None, "Under way")
            lifecycle.complete(action, None, lifecycle.Evidence("Done", "", "page.txt", b"done"))
        collecting.open_pulse(workshop, 30)
        token = (owner_links.link_to(action) or "").split("/")[-2]
        self.values |= {"action_id": action.pk, "entry_id": action.history.last().pk, "token": token, "day": 30}
        self.values["row_id"] = workshop.register_entries.first().pk
        return stage
