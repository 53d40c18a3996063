"""What the parts of one file share while it is made, or read."""

import json
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import chain
from typing import Any, TypeVar, cast

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Member, Organisation
from accounts.write_lock import transactions
from decks.cards.schema import CardJSON, check_card, kinds_by_type, schema_of
from programmes.exchange import archive, shapes
from programmes.exchange.ledger import Shelf, digest_of
from sessions.models import Workshop

Answer = TypeVar("Answer")

WORDING_ID_LENGTH = 16


class Transfer:
    """`by` is None for a command, which has no limit."""

    def __init__(self, organisation: Organisation, by: Member | None) -> None:
        self.organisation, self.by = organisation, by
        self._shelves: dict[str, Shelf] = {}

    def shelf(self, kind: str, of: Workshop | None = None) -> Shelf:
        name = f"{kind} {of.pk}" if of else kind
        if name not in self._shelves:
            self._shelves[name] = Shelf(self.organisation, name)
        return self._shelves[name]

    def may_see(self, site: str) -> bool:
        return self.by is None or self.by.may_see(site)


class Outgoing(Transfer):
    def __init__(
        self, organisation: Organisation, by: Member | None, writer: archive.Writer, *, evidence: bool, register: bool
    ) -> None:
        super().__init__(organisation, by)
        self.writer, self.with_evidence, self.with_register = writer, evidence, register
        self.wordings: dict[str, CardJSON] = {}
        self.attachments: list[Iterable[tuple[str, bytes]]] = []  # read and zipped at the end, with no lock

    def finish(
        self, workshops: list[shapes.Workshop], site_actions: list[shapes.SiteAction], kit: shapes.Kit | None = None
    ) -> None:
        transactions.let_go()
        for name, content in chain.from_iterable(self.attachments):
            self.writer.add(name, content)
        ours = self.organisation
        self.writer.finish(
            shapes.Contents(
                ours.name, ours.made_up, ours.place, ours.today(), kit, self.wordings, workshops, site_actions
            )
        )

    def wording_id(self, card: dict[str, Any]) -> str:
        """Leaves the card's figures out."""
        wording, _figures = split(card)
        key = digest_of(wording)[:WORDING_ID_LENGTH]
        self.wordings[key] = wording
        return key


class State(StrEnum):
    NEW = auto()
    CHANGED = auto()
    UNCHANGED = auto()
    LEFT_OUT = auto()

    @classmethod
    def of(cls, *, is_new: bool, is_changed: object) -> "State":
        return cls.NEW if is_new else cls.CHANGED if is_changed else cls.UNCHANGED


@dataclass(frozen=True)
class Line:
    """What a file did with one thing."""

    state: State
    kind: str
    title: str = ""
    remark: str = ""

    @property
    def is_out_of_reach(self) -> bool:
        return self.state == State.LEFT_OUT and not self.title


class Incoming(Transfer):
    def __init__(
        self, organisation: Organisation, by: Member | None, reader: archive.Reader, rehearsed: "Incoming | None" = None
    ) -> None:
        super().__init__(organisation, by)
        self.reader, self.lines = reader, list[Line]()
        self.is_checked = rehearsed is not None
        self._wordings: dict[str, tuple[CardJSON, int]] = rehearsed._wordings if rehearsed else {}
        self._known: dict[str, Any] = rehearsed._known if rehearsed else {}

    def once(self, question: str, work: Callable[[], Answer]) -> Answer:
        """For slow work. What the rehearsal found is not worked out again while moves wait."""
        if question not in self._known:
            self._known[question] = work()
        return cast(Answer, self._known[question])

    def tell(self, state: State, kind: str, title: str = "", remark: str = "") -> None:
        self.lines.append(Line(state, kind, title, remark))

    def leave_out_of_reach(self, kind: str) -> None:
        """With no title, which may name the site."""
        self.tell(State.LEFT_OUT, kind)

    def wording(self, key: str) -> CardJSON:
        if key not in self._wordings:
            card = _checked(self.reader.contents.wordings[key])
            self._wordings[key] = card, len(json.dumps(card, ensure_ascii=False))
        card, size = self._wordings[key]
        self.reader.spend(size)
        return card


def split(card: dict[str, Any]) -> tuple[CardJSON, dict[str, Any]]:
    """A played card's own fields, and the rest."""
    own = set(schema_of(card["type"]).fields)
    return {name: card[name] for name in card if name in own}, {name: card[name] for name in card if name not in own}


def _checked(given: CardJSON) -> CardJSON:
    if given["text"] is None:  # a table wrote it, and the game master has not kept it
        shapes.require(given["type"] in kinds_by_type())
        return {"type": given["type"], "key": shapes.converter.structure(given["key"], str), "text": None}
    card, problems = check_card(kinds_by_type()[given["type"]], given)
    shapes.require(not problems and card["key"])
    return card


def place_name(organisation: Organisation, *, is_head_office: bool, site: str = "") -> str:
    with translation.override(organisation.language):
        laptop = _("%(site)s laptop") % {"site": site} if site else _("Laptop")
        return _("Head office") if is_head_office else laptop[:120]


def one_file_at_a_time(organisation: Organisation) -> AbstractContextManager[None]:
    """The transaction in which a file is made or read."""
    return transactions.late(f"files of {organisation.pk}")


def begin(organisation: Organisation, place: str) -> None:
    """The programmes are locked before any workshop is, as everywhere else.

    `place` names this installation, unless an earlier file has.
    """
    organisation.lock()
    list(organisation.programmes.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    Organisation.objects.filter(pk=organisation.pk, place="").update(place=place)
    organisation.refresh_from_db(fields=["place"])
