import uuid
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.credentials import new_secret
from accounts.models import Member, Organisation
from decks.cards import outdating, starter_words, translations
from decks.cards.kinds import DEFAULT_KIND, kind_choices
from decks.cards.outdating import Texts
from decks.cards.schema import (
    LONGEST_CLAUSE,
    LONGEST_CLAUSE_NUMBER,
    LONGEST_HEADING,
    CardJSON,
    check_card,
    kinds_by_type,
)
from decks.cards.wording import clause_name


class _Length(models.Func):
    """Of a JSON list."""

    function = "json_array_length"
    output_field = models.IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_array_length", **extra)


class DeckQuerySet(models.QuerySet["Deck"]):
    def open_to(self, organisation: Organisation) -> "DeckQuerySet":
        """Its own decks, and the starter decks."""
        return self.filter(models.Q(organisation=organisation) | models.Q(organisation=None))

    def published(self) -> "DeckQuerySet":
        return self.filter(models.Exists(DeckVersion.objects.filter(deck=models.OuterRef("pk"))))

    def published_sizes(self) -> dict[uuid.UUID, int]:
        """How many cards the latest version of each has. The database counts them, so no document is sent."""
        latest = DeckVersion.objects.filter(deck=models.OuterRef("pk")).order_by("-number")
        return dict(self.values_list("pk", models.Subquery(latest.values(size=_Length("document__cards"))[:1])))

    def playable(self) -> "DeckQuerySet":
        return self.published().filter(archived=False)


class Deck(models.Model):
    """Its fields and cards are the draft. Workshops play its versions."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    organisation = models.ForeignKey(Organisation, models.CASCADE, null=True, related_name="decks")
    starter_key = models.SlugField(null=True, blank=True, unique=True)
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    kind = models.CharField(_("kind"), max_length=20, choices=kind_choices, default=DEFAULT_KIND)
    language = models.CharField(max_length=20, default="en")
    archived = models.BooleanField(default=False)

    objects = DeckQuerySet.as_manager()

    class Meta:
        ordering = [models.F("starter_key").asc(nulls_first=True), "title", "id"]
        constraints: ClassVar = [
            models.CheckConstraint(
                name="owned_or_starter",
                condition=models.Q(organisation__isnull=True, starter_key__isnull=False)
                | models.Q(organisation__isnull=False, starter_key__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return starter_words.translated(self.title)

    @property
    def shown_description(self) -> str:
        return starter_words.translated(self.description)

    @property
    def is_starter(self) -> bool:
        return self.starter_key is not None


class Card(models.Model):
    WRITTEN_FIELDS = ("content", "outdated_translations", "translated_from")  # all that `set_content` changes

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="cards")
    key = models.CharField(max_length=100)
    position = models.PositiveIntegerField()
    content = models.JSONField()  # the card as deck JSON, without its key; in a draft it may be incomplete
    outdated_translations = models.JSONField(default=list)  # language codes
    translated_from = models.JSONField(default=dict)  # by language, where that is not the original's present wording
    may_wait = models.BooleanField(db_default=False, default=False)  # from an incident or a clause, until published

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["deck", "key"], name="key_unique_in_deck")]

    def __str__(self) -> str:
        return self.key

    @property
    def sources(self) -> dict[str, Texts]:
        """Release 0.1 kept no source, so every text of a translation that it marked is in doubt."""
        return {language: {} for language in self.outdated_translations} | dict(self.translated_from)

    @property
    def waits(self) -> bool:
        """It is unfinished, and its deck is published without it. Any other unfinished card blocks publishing."""
        return self.may_wait and bool(check_card(kinds_by_type()[self.content["type"]], self.as_played())[1])

    def as_json(self) -> dict[str, Any]:
        """The draft keeps the translations of a deleted text only in case the text is typed again."""
        card = {"type": self.content["type"], "key": self.key, **self.content}
        kept = dict(card.get("translations", {}))
        for language in kept.keys() & self.translated_from.keys():
            deleted = self.translated_from[language].keys() - card.keys()
            kept[language] = {name: value for name, value in kept[language].items() if name not in deleted}
        return card if kept == card.get("translations", {}) else translations.with_translations(card, kept)

    def as_played(self) -> CardJSON:
        return translations.without_mismatches(self.as_json(), self.sources)

    def set_content(self, content: CardJSON) -> None:
        """A translation becomes outdated when the original's wording changes and its own does not."""
        sources = outdating.sources_after(self.content, content, self.sources)
        self.content = {name: value for name, value in content.items() if name != "key"}
        self.set_sources(sources)

    def set_sources(self, sources: Mapping[str, Texts]) -> None:
        texts, languages = outdating.texts_of(self.content), self.content.get("translations", {})
        self.translated_from = {code: sources[code] for code in languages if sources.get(code, texts) != texts}
        self.outdated_translations = [
            code for code, source in self.translated_from.items() if outdating.outdated_fields(self.content, source)
        ]


class DeletedCard(models.Model):
    """A deck's bin. A card keeps its ID here, so an open editor can bring it back."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="deleted_cards")
    key = models.CharField(max_length=100)
    position = models.PositiveIntegerField()
    content = models.JSONField()
    outdated_translations = models.JSONField(default=list)
    translated_from = models.JSONField(default=dict)
    may_wait = models.BooleanField(db_default=False, default=False)
    deleted_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-deleted_at"]

    def __str__(self) -> str:
        return self.key


class DeckImportManager(models.Manager["DeckImport"]):
    def listed(self) -> models.QuerySet["DeckImport"]:
        return self.defer("cards")


class DeckImport(models.Model):
    """What one import did to a deck's draft, so that it can be shown and undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="imports")
    file_name = models.CharField(max_length=255, blank=True)  # empty for pasted text
    made_the_deck = models.BooleanField(default=False)
    details = models.JSONField(default=dict)  # each of the deck's fields that it changed, as [before, after]
    cards = models.JSONField(default=list)  # a `decks.importing.records.Entry` for each card that it wrote
    imported_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    objects = DeckImportManager()

    class Meta:
        ordering = ["-imported_at"]

    def __str__(self) -> str:
        return self.file_name or gettext("Pasted cards")


class DeckVersion(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    document = models.JSONField()  # the whole deck as deck JSON
    outdated_translations = models.JSONField(default=dict)  # by card key, the languages that were not up to date
    published_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="number_unique_in_deck")]

    def __str__(self) -> str:
        return f"{self.document['title']}, version {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A published version never changes: publish a new one.")
        super().save(*args, **kwargs)


class IncidentQuerySet(models.QuerySet["Incident"]):
    def open_to(self, member: Member) -> "IncidentQuerySet":
        """The only way to read incidents. One that is past its time is closed, even before it has been erased."""
        waiting = self.filter(deck__organisation=member.organisation_id, expires_at__gt=timezone.now())
        return waiting if member.is_owner else waiting.filter(brought_by=member)


class Incident(models.Model):
    """An entry of an incident log, until its card is written. Backups leave it out, so nothing may refer to it."""

    KEPT_FOR = timedelta(days=30)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)  # its card gets the same
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="incidents")
    brought_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    number = models.PositiveIntegerField()
    out_of = models.PositiveIntegerField()  # how many came in with it
    account = models.TextField()  # what happened
    details = models.JSONField(default=list)  # its other cells, each as [header, words]
    expires_at = models.DateTimeField(db_index=True)

    objects = IncidentQuerySet.as_manager()

    class Meta:
        ordering = ["expires_at", "number"]

    def __str__(self) -> str:
        return f"incident {self.pk}"

    @property
    def texts(self) -> list[str]:
        return [self.account, *(words for _header, words in self.details)]


class Picture(models.Model):
    """It never changes. Cards refer to it by its name, which is made from its content."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=40)
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="picture_unique_in_organisation")]

    def __str__(self) -> str:
        return self.name


class PolicyManager(models.Manager["Policy"]):
    def of(self, organisation: Organisation | int) -> models.QuerySet["Policy"]:
        """Without the previews."""
        return self.filter(organisation=organisation, read_from="")


class Policy(models.Model):
    """A document of the organisation's, in numbered clauses. Its `uid` stays the same wherever it travels."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="policies")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    title = models.CharField(_("title"), max_length=200)
    # Only a preview has the next four. No card can cite it until it is saved.
    read_from = models.CharField(max_length=64, blank=True)  # a hash of the file or the text
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    left_out = models.JSONField(default=list)  # texts
    warnings = models.JSONField(default=list)

    objects = PolicyManager()

    class Meta:
        ordering = ["title", "id"]
        constraints = [models.UniqueConstraint(fields=["organisation", "uid"], name="policy_unique_in_organisation")]

    def __str__(self) -> str:
        return self.title

    @property
    def is_preview(self) -> bool:
        return bool(self.read_from)


class ClauseManager(models.Manager["Clause"]):
    def of(self, organisation: Organisation | int) -> models.QuerySet["Clause"]:
        """Those that a card can cite."""
        clauses = self.filter(policy__organisation=organisation, policy__read_from="").select_related("policy")
        return clauses.order_by("policy__title", "policy_id", "position")


class Clause(models.Model):
    """Cards cite it by its `uid`, which outlasts new words, a new number and a new edition."""

    policy = models.ForeignKey(Policy, models.CASCADE, related_name="clauses")
    uid = models.UUIDField(default=uuid.uuid4, editable=False, db_index=True)
    position = models.PositiveIntegerField()
    number = models.CharField(_("number"), max_length=LONGEST_CLAUSE_NUMBER)
    heading = models.CharField(_("heading"), max_length=LONGEST_HEADING, blank=True)
    text = models.TextField(_("text"), max_length=LONGEST_CLAUSE)

    objects = ClauseManager()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["policy", "uid"], name="clause_unique_in_policy")]

    def __str__(self) -> str:
        return clause_name({"number": self.number, "heading": self.heading, "text": self.text})


class SuggestionBox(models.Model):
    organisation = models.OneToOneField(Organisation, models.CASCADE, related_name="suggestion_box")
    key = models.CharField(max_length=40, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"suggestion box of {self.organisation}"


class Suggestion(models.Model):
    """It has no author and no time, and is listed by its random ID."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    box = models.ForeignKey(SuggestionBox, models.CASCADE, related_name="suggestions")
    text = models.TextField(_("What is the situation?"), max_length=2000)
    options = models.TextField(_("What could someone do?"), max_length=2000, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"suggestion {self.pk}"
