"""What the form of any card has. It takes an unfinished card too: the deck checks say what it lacks."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.utils.functional import classproperty
from django.utils.translation import gettext_lazy as _

from decks.cards.fields import LABELS_OF_ANY_CARD, flatten, gather
from decks.cards.model_marks import marks_of
from decks.cards.schema import LONGEST_DESCRIPTION, LONGEST_FIELD, CardJSON, Citation, check_card, kinds_by_type
from decks.cards.wording import clause_choice, theme_tag


def text_input(
    label: Any, rows: int = 0, help_text: Any = "", longest: int = LONGEST_FIELD, **attrs: str
) -> forms.CharField:
    widget = (
        forms.Textarea({"rows": rows, "dir": "auto", **attrs}) if rows else forms.TextInput({"dir": "auto", **attrs})
    )
    return forms.CharField(label=label, required=False, help_text=help_text, widget=widget, max_length=longest)


def _clause_input(clauses: Iterable[Citation]) -> forms.ChoiceField:
    by_policy: dict[str, list[tuple[str, str]]] = {}
    for clause in clauses:
        by_policy.setdefault(clause["policy"], []).append((clause["id"], clause_choice(clause)))
    return forms.ChoiceField(
        label=LABELS_OF_ANY_CARD["clause"],
        help_text=_("Players see its words with the answer."),
        choices=[("", _("No clause")), *by_policy.items()],
        required=False,
        error_messages={"invalid_choice": _("This clause has been deleted. Choose another.")},
    )


class CardForm(forms.Form):
    card_type: ClassVar[str]
    heading: ClassVar[Any]
    needed: ClassVar[tuple[str, ...]]  # all that is asked of a player who writes a card

    theme = text_input(_("Theme"), longest=100, list="themes")
    tags = text_input(_("Other tags"), help_text=_("With semicolons between them, such as chs2024:8; drivers."))
    source = text_input(LABELS_OF_ANY_CARD["source"])
    sensitive = forms.BooleanField(label=_("Sensitive: it touches on abuse, violence or death"), required=False)
    content_note = text_input(
        LABELS_OF_ANY_CARD["content_note"], longest=200, help_text=_("Shown above a sensitive card.")
    )

    def __init__(self, data: Any, stored: CardJSON, clauses: Iterable[Citation] = ()) -> None:
        """The card may cite one of `clauses`, or keep the words that it cites now."""
        tags = list(stored.get("tags", []))
        if first := theme_tag(tags):
            tags.remove(first)
        cited = {stored["clause"]["id"]: stored["clause"]} if "clause" in stored else {}
        shown = {"theme": first, "tags": "; ".join(tags), "clause": next(iter(cited), "")}
        super().__init__(data, initial=flatten(stored) | shown)
        self.stored = stored
        self.clauses = {clause["id"]: clause for clause in clauses} | cited
        citing = {"clause": _clause_input(self.clauses.values())} if self.clauses else {}
        self.fields = self.own_fields() | citing | self.fields
        if "picture" in stored or "picture_description" in stored:
            self.fields["picture_description"] = text_input(
                LABELS_OF_ANY_CARD["picture_description"],
                2,
                _("It is read aloud to people who cannot see the picture. Give no answer away."),
                LONGEST_DESCRIPTION,
            )

    @classproperty
    def kind(cls) -> str:  # noqa: N805
        return kinds_by_type()[cls.card_type]

    def own_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def ask_only_what_is_needed(self) -> None:
        self.fields = {name: self.fields[name] for name in self.needed}
        for field in self.fields.values():
            field.required = True

    @property
    def card(self) -> CardJSON:
        typed = dict(self.cleaned_data)
        first, others = typed.pop("theme", ""), typed.pop("tags", "")
        if (first, others) == (self.initial["theme"], self.initial["tags"]):  # an imported tag may hold a semicolon
            tags = self.stored.get("tags")
        else:
            tags = list(dict.fromkeys(tag.strip() for tag in (first, *others.split(";")) if tag.strip()))
        typed["clause"] = self.clauses.get(typed.get("clause", self.initial["clause"]))
        card = gather({"type": self.card_type, **typed, "tags": tags, "picture": self.stored.get("picture")})
        card |= marks_of(self.stored)
        return check_card(self.kind, card)[0] or card
