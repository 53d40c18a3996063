"""What the two kinds of file hold. Each ID is global. A file is untrusted, so reading one coerces nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Any, get_args
from uuid import UUID

from cattrs.preconf.json import make_converter
from django.core.validators import validate_email as is_email

from decks.cards.deck_json import MOST_CARDS
from decks.cards.schema import LONGEST_CLAUSE, LONGEST_CLAUSE_NUMBER, LONGEST_HEADING, WEB_ADDRESS
from decks.policies.numbering import MOST_CLAUSES
from games.catalogue import GAMES
from register import names, signing
from reports.models import Happening
from reports.pulse.schedule import WINDOWS
from sessions.models import Mode, NoteKind

KIT, RESULTS = "kit", "results"
FORMATS = {KIT: 2, RESULTS: 2}  # raise one with any change that an earlier release would misread
MOST_COUNTED = 10_000_000
YEARS = range(1900, 3000)  # wide, since a laptop's clock can be far out


def require(condition: object) -> None:
    if not condition:
        raise ValueError("A file holds what no installation writes.")


def _such_that(test: Callable[[Any], object]) -> Callable[[Any], None]:
    return lambda value: require(test(value))


def _at_most(length: int) -> Callable[[Any], None]:
    return _such_that(lambda value: len(value) <= length)


def _within(low: int, high: int) -> Callable[[Any], None]:
    return _such_that(lambda number: low <= number <= high)


_ONE_LINE = _such_that(lambda text: not {"\r", "\n"} & set(text))  # it may go into the header of a mail
_NOT_BLANK = _such_that(str.strip)

Name = Annotated[str, _at_most(100)]
Title = Annotated[str, _at_most(200)]
Person = Annotated[str, _at_most(254)]
Place = Annotated[str, _at_most(120), _NOT_BLANK]
Words = Annotated[str, _at_most(10_000)]
Game = Annotated[str, _such_that(lambda name: name in GAMES)]
Digest = Annotated[str, _at_most(64)]
Revision = Annotated[int, _within(0, 2**62)]
Seed = Annotated[int, _within(0, 2**63 - 1)]
MinimumGroup = Annotated[int, _within(3, 10)]
JSON = dict[str, Any]


@dataclass(frozen=True)
class SiteName:
    id: UUID | None
    name: Annotated[str, _at_most(100), _NOT_BLANK]


@dataclass(frozen=True)
class Entry:
    id: UUID
    rank: int
    place: Place
    happening: Happening
    at: datetime
    by: Person
    recorded_by: Person
    checked_on: date | None
    text: Words
    link: Annotated[str, _at_most(500), _such_that(lambda link: not link or WEB_ADDRESS.match(link))]
    file_name: Title
    withdraws: UUID | None


@dataclass(frozen=True)
class Owner:
    name: Annotated[str, _at_most(100), _ONE_LINE]
    email: Annotated[str, _at_most(254), lambda address: address and is_email(address)]
    assigned_at: datetime
    has_left: bool


@dataclass(frozen=True)
class Clause:
    """Of a policy, or as an action remembers it."""

    id: UUID
    policy: Title
    number: Annotated[str, _at_most(LONGEST_CLAUSE_NUMBER), _NOT_BLANK]
    heading: Annotated[str, _at_most(LONGEST_HEADING)]
    text: Annotated[str, _at_most(LONGEST_CLAUSE), _NOT_BLANK]


@dataclass(frozen=True)
class Action:
    id: UUID
    revisions: dict[str, Revision]  # of the next three
    title: Annotated[str, _at_most(200), _ONE_LINE]
    due: date
    owner: Owner
    origin: Annotated[str, _at_most(80)]
    origin_text: Words
    history: list[Entry]
    clause: Clause | None = None  # since format 2


@dataclass(frozen=True)
class SiteAction:
    """One site's copy of a change that a programme sets for every site. One that revises a clause has no site."""

    programme: UUID
    site: SiteName | None
    common_id: UUID | None
    action: Action


@dataclass(frozen=True)
class Note:
    id: UUID
    era: int
    revisions: dict[str, Revision]  # of its text
    text: Words
    kind: NoteKind
    card: int | None


@dataclass(frozen=True)
class Withheld:
    """A note that once travelled."""

    id: UUID
    era: int


@dataclass(frozen=True)
class Conclusion:
    id: UUID
    text: Words
    card: int | None


@dataclass(frozen=True)
class Proposal:
    title: Title | None  # none: it is the words of its note
    note: UUID | None
    conclusion: UUID | None


@dataclass(frozen=True)
class Vote:
    """It has counts only if enough people voted."""

    ranking: list[tuple[UUID, int | None]]
    voters: int | None


@dataclass(frozen=True)
class Debrief:
    cards: list[tuple[int, Digest]]  # those that notes and conclusions are about, by their number
    conclusions: list[Conclusion]
    proposals: list[Proposal]
    vote: Vote | None


@dataclass(frozen=True)
class Record:
    """In the record, each card has its figures, and a `wording` in place of its other fields."""

    format: int
    record: JSON
    has_private_answers: bool


@dataclass(frozen=True)
class Pulse:
    day: Annotated[int, _such_that(lambda day: day in WINDOWS)]
    closed_on: date
    people: int
    left_out: int
    changes: list[Title]
    cards: list[tuple[Digest, list[int]]]  # each with its counts at the workshop
    shown: list[list[int] | None]
    paper_only: list[int]


@dataclass(frozen=True)
class Signature:
    id: UUID
    name: Annotated[str, _at_most(names.LONGEST_NAME), _NOT_BLANK]
    staff_id: Annotated[str, _at_most(names.LONGEST_NUMBER)]
    acknowledged: bool


@dataclass(frozen=True)
class Workshop:
    id: UUID
    place: Place
    game: Game
    mode: Mode
    settings: JSON
    as_colleague: bool
    keeps_register: bool
    created_at: datetime
    play_ended_at: datetime
    ended_at: datetime
    revisions: dict[str, Revision]  # of the next seven
    title: Title
    site: SiteName | None
    programme: UUID | None
    summary: Words
    closed_with_no_actions: bool
    results: Record
    debrief: Debrief
    notes: list[Note]
    withheld_notes: list[Withheld]
    pulses: list[Pulse]
    actions: list[Action]
    register: Annotated[list[Signature], _at_most(signing.MOST_ENTRIES)]
    erased_rows: list[UUID]


@dataclass(frozen=True)
class Version:
    deck: UUID
    number: int
    hash: Digest
    document: JSON


@dataclass(frozen=True)
class Programme:
    id: UUID
    title: Title
    game: Game
    settings: JSON
    seed: Seed
    same_order: bool
    as_colleague: bool
    keeps_register: bool
    usual_tables: Annotated[int, _within(1, 50)]
    starts_on: date
    ends_on: date
    sites: list[UUID]  # of the kit's, those that take part
    versions: list[Version]
    # Each is the place of its version in `versions`, and its key.
    cards: Annotated[list[tuple[int, str]], _such_that(len), _at_most(20 * MOST_CARDS)]


@dataclass(frozen=True)
class Holder:
    role: UUID
    name: Name
    reach: Title


@dataclass(frozen=True)
class Role:
    id: UUID
    name: Annotated[str, _at_most(100), _NOT_BLANK]
    aliases: list[Name]


@dataclass(frozen=True)
class Site:
    id: UUID
    name: Annotated[str, _at_most(100), _NOT_BLANK]
    staff: int | None
    holders: list[Holder]


@dataclass(frozen=True)
class Policy:
    id: UUID
    title: Annotated[str, _at_most(200), _NOT_BLANK]
    clauses: Annotated[list[Clause], _at_most(MOST_CLAUSES)]


@dataclass(frozen=True)
class Kit:
    revision: Revision
    minimum_group: MinimumGroup
    time_zone: Name
    programme: Programme
    roles: list[Role]
    holders: list[Holder]  # who serve every site
    sites: list[Site]
    policies: list[Policy] = field(default_factory=list)  # since format 2

    @property
    def only_site(self) -> str:
        return self.sites[0].name if len(self.sites) == 1 else ""


@dataclass(frozen=True)
class Contents:
    organisation: Annotated[str, _at_most(100), _NOT_BLANK]
    made_up: bool
    place: Place
    made_on: date
    kit: Kit | None
    wordings: dict[Digest, JSON]  # each card once, however many workshops played it
    workshops: list[Workshop]
    site_actions: list[SiteAction]


def _exactly(value: Any, kind: type) -> Any:
    require(type(value) is kind)
    return value


def _text(value: Any, kind: type[str]) -> str:
    return kind(_exactly(value, str).replace("\0", ""))  # PostgreSQL cannot store it


def _count(value: Any, _kind: type) -> int:
    require(0 <= _exactly(value, int) <= MOST_COUNTED)
    return int(value)


def _moment(value: Any, kind: type[date]) -> date:
    moment = kind.fromisoformat(value)
    require(moment.year in YEARS and getattr(moment, "tzinfo", True))
    return moment


def _checked(value: Any, annotated: Any) -> Any:
    kind, *checks = get_args(annotated)
    value = _exactly(value, int) if kind is int else converter.structure(value, kind)
    for check in checks:
        check(value)
    return value


converter = make_converter(detailed_validation=False)
converter.register_structure_hook(bool, _exactly)
converter.register_structure_hook(str, _text)  # also for a choice of texts
converter.register_structure_hook(int, _count)
converter.register_structure_hook(date, _moment)
converter.register_structure_hook(datetime, _moment)
converter.register_structure_hook_func(lambda kind: hasattr(kind, "__metadata__"), _checked)
converter.register_structure_hook(UUID, lambda value, _kind: UUID(_exactly(value, str)))
converter.register_unstructure_hook(UUID, str)
