from decks.models import Card, Clause
from decks.policies.citing import citation
from tests.cards import scenario
from tests.config.twice.deck_forms import our_deck
from tests.config.twice.site import sends
from tests.decks.policies.making import store

RULES = "Staff code\n1. Take no gifts. Give none.\n2. Carry no weapons."


def cited_and_then_changed(site, **change):
    clause = store(site.organisation, RULES)["2"]
    ours = our_deck(site, scenario(clause=citation(clause)))
    Clause.objects.filter(pk=clause.pk).update(**change)
    return ours


@sends("decks/policies/policy.html")
def save_a_policy(site):
    preview = site.twice(site.url("import-policy"), "Show the clauses", source="pasted", pasted=RULES)
    site.twice(preview, "Save the policy")
    assert Clause.objects.of(site.organisation).count() == 2


@sends("decks/policies/policy.html")
def delete_a_policy(site):
    site.twice(site.url("policy", store(site.organisation, RULES)["1"].policy.uid), "Delete the policy")
    assert not site.organisation.policies.exists()


@sends("decks/policies/clause.html")
def split_a_clause(site):
    site.twice(site.url("clause", store(site.organisation, RULES)["1"].uid), "Split", rest="Give none.")
    assert [clause.number for clause in Clause.objects.of(site.organisation)] == ["1", "1b", "2"]


@sends("decks/policies/coverage.html")
def start_a_card_from_a_clause(site):
    store(site.organisation, RULES)
    site.twice(site.url("policies"), "Write a card")
    assert Card.objects.filter(deck__organisation=site.organisation).count() == 1


@sends("decks/policies/coverage.html")
def take_a_clauses_new_number(site):
    ours = cited_and_then_changed(site, number="9")
    site.twice(site.url("policies"), "Bring up to date")
    assert ours.cards.get().content["clause"]["number"] == "9"


@sends("decks/policies/outdated.html")
def take_a_clauses_new_words(site):
    ours = cited_and_then_changed(site, text="Carry no soldiers.")
    site.twice(site.url("policies"), "Use the new words")
    assert ours.cards.get().content["clause"]["text"] == "Carry no soldiers."
