"""A made-up policy, and cards that cite it."""

import re

from django.utils.html import strip_tags

from tests.cards import deck, scenario

GIFTS, DRIVING, LEAVE = (
    {"id": f"00000000-0000-4000-8000-00000000000{n}", "policy": "Staff code", "number": number}
    | {"heading": heading, "text": text}
    for n, (number, heading, text) in enumerate(
        [("4.10", "Gifts", "Send every gift back."), ("4.2", "Driving", "Stop at dusk."), ("7", "", "Ask for leave.")]
    )
)
CARDS = [  # the policy is option 2
    scenario("gift", clause=GIFTS),
    scenario("driver", clause=DRIVING),
    scenario("dinner", clause=GIFTS | {"text": "Send gifts back."}, policy_options=[2, 4]),
    scenario("cousin", clause=GIFTS, policy_options=[], undecided=True),
    scenario("holiday", clause=LEAVE),
    scenario("uncited"),
]
DECK = deck(*CARDS)


def store_policy(organisation):
    """Returns the clause on gifts."""
    policy = organisation.policies.create(title="Staff code")
    gifts, _driving = (
        policy.clauses.create(uid=each["id"], position=n, **{key: each[key] for key in ("number", "heading", "text")})
        for n, each in enumerate([GIFTS, DRIVING])
    )
    return gifts


def on_paper(person, path, people, body=None, **would):
    made = person.api.post(path, {"mode": "paper"} | (body or {}), 201)
    cards = [{"key": key, "would": counts} for key, counts in would.items()]
    person.api.post(f"workshops/{made['id']}/tally/", {"people": people, "cards": cards})
    person.api.post(f"workshops/{made['id']}/end/")
    return made["id"]


def counted(clauses):
    return [(clause["id"], clause["answers"] and tuple(clause["answers"].values())) for clause in clauses]


def words(response):
    assert response.status_code == 200
    return re.sub(r"\s+", " ", strip_tags(response.text.replace("<", " <"))).replace("&#x27;", "'")
