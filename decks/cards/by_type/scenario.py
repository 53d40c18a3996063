"""A situation with options. The player who draws it chooses one, and the others bet on which."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from decks.bounded_fields import BoundedList
from decks.cards.fields import label, with_marker
from decks.cards.form import CardForm, text_input
from decks.cards.kinds import CardType
from decks.cards.schema import CardJSON, CardSerializer, Text, TextList, WebAddress
from games.conduct.cards import OPTION_COUNTS

WRONG_COUNT = _("A scenario needs 3 or 4 options, not %(n)d.")


class ScenarioSerializer(CardSerializer):
    translated = ("text", "options", "guidance", "discussion", "contact_role", "content_note", "picture_description")
    decisive = ("options",)
    labels = {
        "options": _("Options"),
        "policy_options": _("Options in line with our policy"),
        "undecided": _("Policy not decided yet"),
        "guidance": _("Guidance"),
        "discussion": _("Question for the table"),
        "policy_url": _("Link to the policy"),
        "contact_role": _("The right contact"),
    }
    lists = {"options": TextList("option", _("Option %(n)s"), OPTION_COUNTS, _("Too few options: it needs 3 or 4."))}

    options = BoundedList(child=Text(), most=OPTION_COUNTS[-1], too_many=WRONG_COUNT)
    policy_options = BoundedList(child=serializers.IntegerField(), required=False, most=30)
    undecided = serializers.BooleanField(
        required=False, help_text="The policy is not decided yet. Without it, no policy options means no right answer."
    )
    guidance = Text(optional=True)
    discussion = Text(optional=True, help_text="The question that the table talks over after the reveal.")
    policy_url = WebAddress()
    contact_role = Text(optional=True, max_length=100)

    def validate_text(self, text: str) -> str:
        return with_marker(text)

    def validate_options(self, options: list[str]) -> list[str]:
        if len(options) not in OPTION_COUNTS:
            raise serializers.ValidationError(WRONG_COUNT % {"n": len(options)})
        return [with_marker(option) for option in options]

    def validate(self, attrs: CardJSON) -> CardJSON:
        attrs["policy_options"] = sorted(set(attrs.get("policy_options", [])))
        for number in attrs["policy_options"]:
            if not 1 <= number <= len(attrs["options"]):
                cause = _("There is no option %(n)d: this card has options 1 to %(last)d.") % {
                    "n": number,
                    "last": len(attrs["options"]),
                }
                raise serializers.ValidationError({"policy_options": cause})
        attrs["undecided"] = attrs.get("undecided") and not attrs["policy_options"]
        return super().validate(attrs)

    def tidy_faulty(self, card: CardJSON) -> CardJSON:
        options = [with_marker(option) for option in card.get("options", [])]
        policy = [number for number in card.get("policy_options", []) if 1 <= number <= len(options)]
        return card | {"text": with_marker(card.get("text", "")), "options": options, "policy_options": policy}


class ScenarioForm(CardForm):
    card_type, heading = "scenario", _("Scenario")
    needed = ("text", "option_1", "option_2", "option_3")

    def own_fields(self) -> dict[str, forms.Field]:
        # An imported card may have too many options: they are all shown, so that none is lost unseen.
        numbers = range(1, max(OPTION_COUNTS[-1], len(self.stored.get("options", []))) + 1)
        sent = [number for number in range(numbers.stop, 27) if f"option_{number}" in self.data]
        is_settled = self.stored.get("options") and not (
            self.stored.get("policy_options") or self.stored.get("undecided")
        )
        self.initial["undecided"] = "no" if is_settled else "yes"
        return {
            "text": text_input(_("Situation"), 4, _("Put “you” in one moment, and end with a question.")),
            **{f"option_{number}": text_input(label(f"option_{number}"), 2) for number in (*numbers, *sent)},
            "policy_options": forms.TypedMultipleChoiceField(
                label=label("policy_options"),
                choices=[(number, number) for number in (*numbers, *sent)],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "inline"}),
            ),
            "undecided": forms.ChoiceField(
                label=_("If you tick none"),
                choices=[("yes", label("undecided")), ("no", _("No single right answer"))],
                required=False,
                widget=forms.RadioSelect({"class": "inline"}),
            ),
            "contact_role": text_input(
                label("contact_role"), 0, _("The role that “whom it may concern” is here."), 100, list="roles"
            ),
            "guidance": text_input(label("guidance"), 4, _("Shown after the reveal. Give the reasoning.")),
            "discussion": text_input(label("discussion"), 2, _("One open question, shown large to start the talk.")),
            "policy_url": text_input(label("policy_url"), longest=500, inputmode="url"),
        }

    def clean(self) -> dict[str, Any]:
        takes_whom = ("text", "option_")
        chosen = self.cleaned_data.get("undecided")  # a player's form lacks it, and so does a page of release 0.1
        undecided = chosen == "yes" if chosen else self.stored.get("undecided")
        return {
            name: with_marker(value) if name.startswith(takes_whom) else value
            for name, value in self.cleaned_data.items()
        } | {"undecided": undecided and not self.cleaned_data.get("policy_options")}


SCENARIO = CardType(ScenarioSerializer, ScenarioForm)
