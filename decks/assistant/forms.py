"""The two pages' forms. Each sends everything again with each change, so nothing is stored before saving."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from decks.assistant import drafted, drafting, translated, translating
from decks.cards.languages import language_names
from decks.cards.wording import clause_choice, plain
from decks.formats.reading import Reading, Unreadable
from decks.importing import screening
from decks.models import Card, Clause, Deck
from decks.policies.citing import citation
from decks.studio.changes import FieldChange
from decks.studio.identifying import known_names
from decks.studio.identifying.in_cards import Checker, Sighting

LONGEST_ANSWER = 200_000
MOST_CARDS_ASKED = 15  # a longer answer is often cut short


class AssistantForm(forms.Form):
    keeps_faulty_cards: ClassVar[bool]

    answer = forms.CharField(
        label=_("The assistant’s answer"),
        help_text=_("Paste all of it. Nothing is saved until you have seen the cards."),
        required=False,
        strip=False,
        max_length=LONGEST_ANSWER,
        widget=forms.Textarea({"rows": 8, "dir": "auto"}),
    )
    basis = forms.CharField(required=False)  # of the plan that the preview showed

    def __init__(self, data: Any, member: Member, deck: Deck, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.member, self.deck = member, deck
        self.cards: list[Card] = [] if self.is_for_a_new_deck else list(deck.cards.all())
        self.to_replace = set(data.getlist("replace") if data else ())
        self.reading: Reading | None = None
        self._as_read: Reading | None = None

    def clean_answer(self) -> str:
        answer: str = self.cleaned_data["answer"]
        try:
            self._as_read = self._read(answer) if answer.strip() else None
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        self.reading = self._as_read and screening.without(self._as_read, self._checker, self.to_replace)
        return answer

    @property
    def is_for_a_new_deck(self) -> bool:
        return self.deck._state.adding

    @property
    def request(self) -> str:
        """Empty until something is chosen."""
        return "\n".join(self._checker.without(self._request_lines, self.to_replace)["lines"])

    @cached_property
    def in_request(self) -> list[Sighting]:
        return self._checker.sightings(self._request_lines)

    @property
    def in_answer(self) -> list[Sighting]:
        listed = {sighting.clue.words for sighting in self.in_request}
        found = screening.sightings_in(self._as_read, self._checker) if self._as_read else []
        return [sighting for sighting in found if sighting.clue.words not in listed]

    @cached_property
    def _request_lines(self) -> dict[str, list[str]]:
        return {"lines": self._request().split("\n")}

    @cached_property
    def _checker(self) -> Checker:
        """Not `Checker.of`, which reads incidents: nothing that makes a request may."""
        return Checker(known_names(self.member.organisation, self.member.site_names), self.deck.language)

    def _request(self) -> str:
        raise NotImplementedError

    def _read(self, answer: str) -> Reading:
        raise NotImplementedError


class Ticks(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        """What someone has finished or deleted since is simply no longer asked for."""
        return True


def _own_direction(label: str) -> str:
    return format_html("<bdi>{}</bdi>", label)


class DraftingForm(AssistantForm):
    keeps_faulty_cards = True  # they are drafts

    situations = Ticks(label=_("Situations that need options"), required=False)
    clauses = Ticks(label=_("Clauses to write a card about"), required=False)

    def __init__(self, data: Any, member: Member, deck: Deck, clause_ids: list[str]) -> None:
        super().__init__(data, member, deck)
        self._situations = {str(card.pk): card for card in self.cards if drafting.is_a_situation(card.content)}
        self._clauses = {str(clause.uid): clause for clause in Clause.objects.of(member.organisation)}
        by_policy: dict[str, list[tuple[str, str]]] = {}
        for uid, clause in self._clauses.items():
            by_policy.setdefault(clause.policy.title, []).append((uid, _own_direction(clause_choice(citation(clause)))))
        texts = [
            (pk, _own_direction(Truncator(plain(card.content["text"])).chars(140)))
            for pk, card in self._situations.items()
        ]
        self.fields["situations"].choices = texts  # type: ignore[attr-defined]
        self.fields["clauses"].choices = list(by_policy.items())  # type: ignore[attr-defined]
        self.initial = {"clauses": clause_ids} if clause_ids else {"situations": [*self._situations][:MOST_CARDS_ASKED]}

    @property
    def asks_too_much(self) -> bool:
        return len(self["situations"].value() or ()) + len(self["clauses"].value() or ()) > MOST_CARDS_ASKED

    def _request(self) -> str:
        situations = [card for pk, card in self._situations.items() if pk in (self["situations"].value() or ())]
        clauses = [clause for uid, clause in self._clauses.items() if uid in (self["clauses"].value() or ())]
        roles = self.member.organisation.roles.values_list("name", flat=True)
        return drafting.request_for(self.deck, situations, clauses, roles) if situations or clauses else ""

    def _read(self, answer: str) -> Reading:
        return drafted.read(answer, self.deck, self.cards, list(self._clauses.values()))


class TranslatingForm(AssistantForm):
    keeps_faulty_cards = False  # a wrong translation would teach the wrong answer

    overwrite = forms.BooleanField(label=_("Replace these with the assistant’s"), required=False)

    def __init__(self, data: Any, member: Member, deck: Deck, language: str, part: int) -> None:
        super().__init__(data, member, deck)
        self.language = language
        self.languages = language_names(deck.language, language or deck.language)
        del self.languages[deck.language]
        self.batches = translating.batches(deck, self.cards, language) if language else []
        self.part = min(part, len(self.batches))  # counting from 1
        self.outdated: list[FieldChange] = []

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.batches))

    def _request(self) -> str:
        return translating.request_for(self.deck, self.batches[self.part - 1], self.language) if self.batches else ""

    def _read(self, answer: str) -> Reading:
        if not self.language:
            raise Unreadable(_("Choose a language first."))
        found = translated.read(answer, self.deck, self.cards, self.language, overwrite=bool(self["overwrite"].data))
        self.outdated = found.outdated
        return found.reading
