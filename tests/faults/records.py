"""Prints what the database holds, as JSON. It is a process of its own, since it needs the installation's settings."""

import json
import os
import sys
from collections import Counter, defaultdict

import django

COUNTED = [  # each with its model, the way to its organisation, and which of its rows
    ("programmes", "live.Programme", "", {}),
    ("programme_cards", "live.ProgrammeCard", "programme__", {}),
    ("pictures", "decks.Picture", "", {}),
    ("roles", "accounts.Role", "", {}),
    ("files_brought_in", "accounts.AuditEntry", "", {"deed": "exports.brought_in"}),
    ("workshops", "live.Workshop", "", {}),
    ("results", "reports.StoredResults", "workshop__", {}),
    ("notes", "live.Note", "workshop__", {}),
    ("pulses", "reports.Pulse", "workshop__", {}),
    ("signatures", "register.Entry", "workshop__", {}),
    ("evidence", "reports.EvidenceFile", "entry__action__workshop__", {}),
    *(("actions", "reports.Action", source, {}) for source in ("workshop__", "programme__")),
    *(("history", "reports.HistoryEntry", f"action__{source}", {}) for source in ("workshop__", "programme__")),
    ("quiz_decks", "decks.Deck", "", {"kind": "quiz"}),
    ("quiz_cards", "decks.Card", "deck__", {"deck__kind": "quiz"}),
    ("deck_imports", "decks.DeckImport", "deck__", {}),
]


def records():
    from reports.models import Action
    from sessions.models import PrivateCount, Run, Table, Tally, Workshop
    from sessions.play import storage

    return {
        "tables": {
            str(table.pk): {
                "game": table.workshop.game,
                "snapshot": storage.as_json(storage.state_of(table)),
                "deadline": table.deadline,
                "log": list(_log(table, storage.events_of(table))),
                "replay": storage.as_json(table.workshop.rules.replay(storage.events_of(table))),
            }
            for table in Table.objects.filter(workshop__ended_at=None)
        },
        "private": {count.card.content["text"]: count.by_option for count in PrivateCount.objects.all()},
        "actions": list(
            Action.objects.filter(workshop__organisation__slug="relief").values_list("owner_email", flat=True)
        ),
        "tallies": {tally.card.content["text"]: tally.counts for tally in Tally.objects.all()},
        "runs": sorted(Run.objects.values_list("done", flat=True)),
        "headcount": Workshop.objects.get(mode="self_paced").headcount,
        "offices": offices(),
    }


def offices():
    """How many things of each kind each organisation has."""
    from django.apps import apps

    found = defaultdict(Counter)
    for name, model, path, only in COUNTED:
        rows = apps.get_model(model).objects.filter(**only)
        for slug in rows.values_list(f"{path}organisation__slug", flat=True):
            found[slug][name] += 1
    return found


def _log(table, events):
    """Each event, with the step and phase that it found."""
    game = table.workshop.rules
    state = game.state()
    for stored, event in zip(table.events.all(), events, strict=True):
        yield {"type": stored.type, "data": stored.data, "step": str(state.step), "phase": state.phase}
        state = game.evolve(state, event)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps(offices() if "offices" in sys.argv else records(), default=str))
