"""What the game needs of `decks`, `sessions` and `reports`."""

from typing import TypedDict

from django import forms
from rest_framework import serializers

from decks.by_game.catalogue import GameDecks
from decks.cards.form import CardForm, text_input
from decks.cards.kinds import CardType, DeckKind
from decks.cards.schema import CardSerializer
from reports.by_game.reporter import Reporter
from reports.figures import privacy
from reports.figures.cards import cards_of, recorded
from reports.figures.charts import Bar
from reports.figures.record import Counted, PlayedCard
from reports.findings import any_game
from reports.findings.finding import Finding, basis
from reports.findings.sections import Section, shown_figure, withheld_figure
from sessions.by_game.profile import Bot, GameProfile, OwnSetting
from sessions.strict_fields import WholeNumber
from tests.third_game.rules import PILE


class ClaimSerializer(CardSerializer):
    translated = ("text",)
    labels = {"is_true": "It is true"}

    is_true = serializers.BooleanField(required=False)


class ClaimForm(CardForm):
    card_type, heading = "claim", "Claim"
    needed = ("text",)

    def own_fields(self):
        return {"text": text_input("Claim", 3), "is_true": forms.BooleanField(label="It is true", required=False)}


DECKS = GameDecks((DeckKind(PILE, "Claims", (CardType(ClaimSerializer, ClaimForm),)),))

PROFILE = GameProfile(
    name="hunch",
    label="Hunch",
    bot=Bot(move_fields=lambda move, view: {"is_true": True} if move == "guess" else {}),
    own_settings={
        "stride": OwnSetting(
            api_field=lambda: WholeNumber(required=False, min_value=1),
            form_field=lambda: forms.IntegerField(label="Fields for a right hunch", min_value=1),
            refusal_in_other_games="This game has no stride.",
        )
    },
    refusals={"no_finish": "This game needs a finish line."},
)


class Hunches(TypedDict):
    right: int
    total: int
    people: int


class HunchFigures(TypedDict):
    hunches: Hunches | None


def count(workshop, played):
    people = len({play.person(play.outcome.drawer) for play in played})
    hunches = Hunches(right=sum(play.outcome.right for play in played), total=len(played), people=people)
    cards = cards_of(workshop, {play.outcome.card for play in played})
    return Counted(
        cards=[recorded(card) for card in cards],
        figures=HunchFigures(hunches=privacy.if_enough(workshop, people, hunches)),
        to_discuss=[card.number for card in cards],
    )


def finding(report):
    if hunches := report["hunches"]:
        sentence = f"{hunches['right']} of {hunches['total']} hunches were right."
        return Finding("hunches", "Hunches", sentence, basis=basis(hunches["people"]), people=hunches["people"])
    return None


def section(report):
    if hunches := report["hunches"]:
        figure = shown_figure("All claims", [Bar("Right", hunches["right"], hunches["total"])], hunches["people"])
    else:
        figure = withheld_figure(report, "All claims")
    return Section("Hunches", "", [figure])


REPORTER = Reporter(
    game="hunch",
    card_type=PlayedCard,
    figures_type=HunchFigures,
    count=count,
    findings=(finding, any_game.most_wanted),
    card_names={"claim": "Claim"},
    sections=(section,),
    method="In Hunch, players say whether a claim is true.",
    needs_actions=False,
)
