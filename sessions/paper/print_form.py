from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import logos
from accounts.directory.lookup import Directory
from decks.cards.languages import usual_code
from decks.printing.form import KitForm
from decks.printing.print_kit import PRINT_KITS, PrintKit
from sessions.models import Workshop
from sessions.paper.printout import Parts, WorkshopPrintout
from sessions.paper.questions import numbered_cards
from sessions.screens.card_languages import card_languages
from sessions.set_up import hand

USUAL_PEOPLE, MOST_PEOPLE = 18, 60  # of one PDF, which can be printed again for more
MOST_SLIPS = 600  # Typst needs over half a megabyte for each


def print_kit_of(workshop: Workshop) -> PrintKit | None:
    has_cards = workshop.profile.hand_pattern and not workshop.received_from
    return PRINT_KITS.get(workshop.rules.deck_kinds[0]) if has_cards else None


class WorkshopPrintForm(KitForm):
    parts = forms.ChoiceField(label=_("What to print"), choices=Parts, required=False, widget=forms.RadioSelect)
    people = forms.IntegerField(
        label=_("Slips for how many people?"),
        min_value=1,
        max_value=MOST_PEOPLE,
        required=False,
        help_text=_("For a larger group, print them twice."),
    )
    field_order = ["parts", "people", "paper"]

    def __init__(self, data: Any, workshop: Workshop, print_kit: PrintKit, within: list[str] | None) -> None:
        self.workshop, self.print_kit, self.within = workshop, print_kit, within
        self.cards = numbered_cards(workshop)
        cards = workshop.hand_size or hand.usual_size(len(self.cards))
        proposed = {
            "parts": Parts.ALL,
            "people": min(workshop.headcount or USUAL_PEOPLE, MOST_PEOPLE, MOST_SLIPS // cards),
            "cards": cards,
            "paper": "a4",
            "language": get_language(),
        }
        super().__init__(data, initial=proposed)
        if workshop.has_tables:  # a room draws from all of its cards
            most = min(len(self.cards), hand.SIZES[-1])
            self.fields["cards"] = forms.IntegerField(
                label=_("How many cards?"), min_value=1, max_value=most, required=False
            )
        # Slips come in every language that players have, even for cards that are translated aloud.
        of_cards = card_languages(workshop)
        taken = {usual_code(code) for code in of_cards}
        self._ask_for_language([*of_cards, *(code for code, _name in settings.PLAYERS_LANGUAGES if code not in taken)])
        if print_kit.boards:
            self._ask_for_board(print_kit.boards)

    def clean(self) -> dict[str, Any]:
        choices = self._choices(self.cleaned_data)
        if choices["parts"] != Parts.GAME and choices["people"] > (most := MOST_SLIPS // choices["cards"]):
            problem = _("With so many cards, one PDF has slips for at most %(most)d people. Print them more than once.")
            self.add_error("people", problem % {"most": most})
        return self.cleaned_data

    def printout(self) -> WorkshopPrintout:
        """As chosen, or as proposed until a valid choice has been made."""
        choices = self._choices(self.cleaned_data if self.is_valid() else {})
        organisation, boards = self.workshop.organisation, self.print_kit.boards
        return WorkshopPrintout(
            print_kit=self.print_kit,
            organisation=organisation.name,
            logo=logos.png_of(organisation),
            directory=Directory(organisation.pk, self.workshop.site, within=self.within),
            batches=[],
            paper=choices["paper"],
            language=choices["language"],
            board=boards.by_name[choices["board"]] if boards else None,
            sensitive=True,  # set-up has decided which cards the workshop has
            workshop=self.workshop,
            cards=self.cards[: choices["cards"]],
            people=choices["people"],
            parts=choices["parts"],
        )

    def _choices(self, given: dict[str, Any]) -> dict[str, Any]:
        return {**self.initial, **{name: value for name, value in given.items() if value}}
