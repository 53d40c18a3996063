"""The one page that sets up a workshop. What it asks follows from what the game declares."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.directory import lookup
from accounts.models import Organisation
from decks.cards import starter_words
from decks.cards.kinds import KINDS
from decks.cards.languages import language_names, usual_code
from decks.cards.schema import CardJSON
from decks.cards.translations import for_reader, playable
from decks.cards.wording import plain
from decks.models import Deck, DeckQuerySet
from games.protocol import Game
from sessions.by_game.catalogue import PROFILES
from sessions.models import Mode, Workshop
from sessions.set_up import hand, plans, ways, workshops
from sessions.set_up.selection import Selection
from sessions.set_up.size_form import SizeForm, within

FEWEST_CARDS_FOR_A_DEFAULT = 6
THEME = "theme:"  # so that "no theme" is not an empty value
PARTS = [("all", _("All")), ("themes", _("By theme")), ("cards", _("Card by card"))]
ABOUT_TABLES = ("class_minutes", "tables", "minutes", "length", "board", "own_order", "as_colleague")
HIDDEN_IN = {Mode.ROOM: ("hand_size", "closes"), Mode.SELF_PACED: ABOUT_TABLES, Mode.PAPER: (*ABOUT_TABLES, "closes")}


def register_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Keep a register of who took part"),
        required=False,
        help_text=_("People sign with their name. It is never tied to their answers."),
    )


def mode_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("How will people take part?"),
        choices=Mode.choices,
        initial=Mode.ROOM,
        required=False,
        widget=forms.RadioSelect({"class": "inline"}),
    )


def newest_cards_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Use the newest version of these cards"),
        required=False,
        help_text=_("Their deck has been published again. Cards that were deleted from it are left out."),
    )


class PlanForm(SizeForm):
    """What the set-up of a workshop and of a programme both ask."""

    in_view = frozenset({"title", "people", "class_minutes"})  # the rest is folded away

    title = forms.CharField(label=_("Title"), max_length=200)
    shuffle = forms.BooleanField(label=_("Shuffle the cards"), required=False)
    part = forms.ChoiceField(
        label=_("Cards to play"), choices=PARTS, required=False, widget=forms.RadioSelect({"class": "inline"})
    )
    themes = forms.MultipleChoiceField(label=_("Themes"), required=False, widget=forms.CheckboxSelectMultiple)
    cards = forms.MultipleChoiceField(label=_("Cards"), required=False, widget=forms.CheckboxSelectMultiple)
    sensitive = forms.BooleanField(
        label=_("Include sensitive cards"),
        required=False,
        help_text=_("They touch on abuse, violence or death. Tell people beforehand, and have support at hand."),
    )
    as_colleague = forms.BooleanField(
        label=_("On their turn, players answer as “a typical colleague”"),
        required=False,
        help_text=_("Safer where people do not know or trust each other yet. Private answers stay their own."),
    )
    keeps_register = register_field()

    def __init__(self, data: Any, organisation: Organisation, game: Game[Any], asked: Mapping[str, Any]) -> None:
        """`asked` is what the page holds just now, for drawing a part of it again."""
        initial = {"part": "all", **vars(game.agree_settings({}))}
        super().__init__(data, game, asked, initial, organisation.minimum_group)
        self.organisation = organisation
        for kind in game.deck_kinds:
            self._ask_for_decks(kind, Deck.objects.open_to(organisation).playable().filter(kind=kind))
        self._offer_cards(asked)
        for name, setting in PROFILES[game.name].own_settings.items():
            if setting.form_field:
                self.fields[name] = setting.form_field()

    @property
    def deck_fields(self) -> list[forms.BoundField]:
        return [self[kind] for kind in self.game.deck_kinds]

    @property
    def card_languages(self) -> list[str]:
        """Of the ticked decks, with a count where not every card has the language."""
        counts: Counter[str] = Counter()
        for each in self._offered:
            counts.update({usual_code(code) for code in (each.version.document["language"], *playable(each.card))})
        names, partly = language_names(*counts), _("%(language)s (%(n)d of %(all)d cards)")
        total = len(self._offered)
        return [
            names[code] if n == total else partly % {"language": names[code], "n": n, "all": total}
            for code, n in sorted(counts.items(), key=lambda item: (-item[1], names[item[0]]))
        ]

    @property
    def has_folded_errors(self) -> bool:
        return not self.in_view.issuperset(self.errors)

    def plan(self) -> plans.Plan:
        typed = self.cleaned_data
        settings = {
            setting.name: typed[setting.name] for setting in fields(self.game.settings) if setting.name in typed
        }
        for size in self.game.board_sizes:
            if size.name == typed["board"]:
                settings |= size.settings
        selection = Selection(
            self.decks,
            themes=[theme.removeprefix(THEME) for theme in typed["themes"]] if typed["part"] == "themes" else None,
            cards=typed["cards"] if typed["part"] == "cards" else None,
            sensitive=typed["sensitive"],
        )
        return plans.draw_up(
            self.game.name,
            selection,
            settings,
            same_order=not typed.get("own_order"),
            as_colleague=typed["as_colleague"],
            keeps_register=typed["keeps_register"],
        )

    def _offer_cards(self, asked: Any) -> None:
        """The themes and cards of the decks that are ticked just now."""
        self.decks: list[Deck] = []
        for kind in self.game.deck_kinds:
            field = self.fields[kind]
            with suppress(forms.ValidationError):
                found = field.clean(
                    field.widget.value_from_datadict(asked, {}, kind)
                    if "part" in asked or self.is_bound
                    else field.prepare_value(field.initial)
                )
                self.decks += [found] if isinstance(found, Deck) else found
        cards = self._offered = Selection(self.decks).offered()
        self.has_sensitive_cards = any(each.card.get("sensitive") for each in cards)
        self.fields["themes"].choices = [  # type: ignore[attr-defined]
            (THEME + theme, f"{starter_words.translated(theme) or _('No theme')} ({count})")
            for theme, count in sorted(Counter(each.theme for each in cards).items())
        ]
        self.fields["cards"].choices = [(each.id, _card_label(each.card)) for each in cards]  # type: ignore[attr-defined]
        if "part" in asked:  # what was ticked stays ticked when another deck is added
            ticked = {name: asked.getlist(name) for name in ("themes", "cards")}
            self.initial |= ticked | {"part": asked["part"], "sensitive": "sensitive" in asked}  # type: ignore[operator]

    def _ask_for_decks(self, kind: str, decks: DeckQuerySet) -> None:
        sizes = decks.published_sizes()
        usual = sorted(decks, key=lambda deck: sizes[deck.pk] < FEWEST_CARDS_FOR_A_DEFAULT)
        shared: dict[str, Any] = {"label": KINDS[kind].label, "error_messages": {"required": _("Choose a deck.")}}
        if self.game.one_deck_of_each_kind:
            self.fields[kind] = forms.ModelChoiceField(
                decks, widget=forms.RadioSelect, initial=usual[0] if usual else None, **shared
            )
        else:
            shared |= {"label": _("Decks"), "widget": forms.CheckboxSelectMultiple, "initial": usual[:1]}
            self.fields[kind] = forms.ModelMultipleChoiceField(decks, **shared)
        labels = {deck.pk: format_html("<span><bdi>{}</bdi> ({})</span>", deck, sizes[deck.pk]) for deck in decks}
        self.fields[kind].label_from_instance = lambda deck: labels[deck.pk]  # type: ignore[attr-defined]


class SetUpForm(PlanForm):
    in_view = PlanForm.in_view | {"site", "mode", "closes", "hand_size"}

    mode = mode_field()
    hand_size = within(hand.SIZES, _("How many cards?"), required=False)
    closes = forms.DateField(label=_("Last day"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    own_order = forms.BooleanField(
        label=_("Give each table its own order of cards"),
        required=False,
        help_text=_("With one order for all, the debrief and the report can pool the tables."),
    )

    def __init__(
        self,
        data: Any,
        organisation: Organisation,
        game: Game[Any],
        asked: Mapping[str, Any],
        own_sites: list[str] | None = None,
    ) -> None:
        """`own_sites` are those of a member who is limited to some."""
        mode = asked.get("mode") if "rehearse" not in asked and asked.get("mode") in Mode.values else Mode.ROOM
        if data:
            data = asked = _without_hidden_answers(data, mode)
        super().__init__(data, organisation, game, asked)
        if not PROFILES[game.name].hand_pattern:
            del self.fields["mode"]
        self.initial |= {"mode": mode, "hand_size": hand.USUAL_SIZE, "closes": organisation.today() + ways.USUALLY_OPEN}  # type: ignore[operator]
        self.initial["title"] = _("%(organisation)s workshop") % {"organisation": organisation.name}
        self.sites = own_sites or lookup.sites(organisation)
        self.only_site = own_sites[0] if own_sites and len(own_sites) == 1 else ""
        self.fields["site"] = forms.ChoiceField(
            label=_("Site"),
            initial=asked.get("site"),
            choices=([] if own_sites else [("", _("No site"))]) + [(site, site) for site in self.sites],
            required=bool(own_sites) and not self.only_site,
            error_messages={"invalid_choice": _("Choose one of your sites.")},
        )

    def clean_closes(self) -> date | None:
        closes: date | None = self.cleaned_data["closes"]
        if closes and (problem := ways.problem_with_last_day(self.organisation, closes)):
            raise forms.ValidationError(problem)
        return closes

    def clean_hand_size(self) -> int | None:
        """Cards that someone picked one by one must not be dropped without a word."""
        size: int | None = self.cleaned_data["hand_size"]
        typed = self.cleaned_data
        picked = len(typed.get("cards", ())) if typed.get("part") == "cards" and self.data["mode"] != Mode.ROOM else 0
        if picked > (size or hand.usual_size(picked)):
            raise forms.ValidationError(_("You picked %(n)d cards. Raise this number, or pick fewer.") % {"n": picked})
        return size

    def save(self) -> Workshop:
        typed = self.cleaned_data
        site = typed["site"] or self.only_site
        way = ways.Way(typed.get("mode") or Mode.ROOM, typed["closes"], typed["hand_size"])
        return workshops.create_from_plan(
            self.organisation, typed["title"], self.plan(), typed["tables"], site, way=way
        )


def _without_hidden_answers(data: QueryDict, mode: Any) -> QueryDict:
    """The page hides what this mode does not ask, so a mistake there must not stop it."""
    kept = data.copy()
    for name in HIDDEN_IN[mode]:
        kept.pop(name, None)
    kept["mode"] = mode
    if mode != Mode.ROOM:
        kept["people"] = ""  # the tables and the board then take their usual values
    return kept


def _card_label(card: CardJSON) -> str:
    text = Truncator(plain(for_reader(card)["text"])).chars(120)
    return _("%(text)s (sensitive)") % {"text": text} if card.get("sensitive") else text
