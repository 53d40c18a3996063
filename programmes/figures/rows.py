"""A programme's cards and its run before, as rows in the reader's language."""

from dataclasses import dataclass
from itertools import compress

from django.utils.translation import gettext as _

from decks.cards.translations import for_reader
from decks.cards.wording import naming_its_contact
from programmes.figures.comparing import Comparison
from programmes.figures.findings import GAP, card_text, some_of
from programmes.figures.picture import Picture, SiteRow, name_of
from programmes.figures.sums import Sum
from reports.figures.charts import Bar
from reports.figures.scores import Score

NO_FIGURE = "\N{EN DASH}"


@dataclass(frozen=True)
class CardRow:
    number: int
    text: str
    score: Score | None

    @property
    def is_gap(self) -> bool:
        return self.score is not None and self.score.share < GAP


@dataclass(frozen=True)
class RunRow:
    name: str
    before: int  # per cent
    now: int
    people_before: int
    people_now: int
    is_clear: bool
    verdict: str


def out_of(count: int, total: int | None) -> str:
    """People who played twice can outnumber the staff."""
    return _("%(n)s of %(of)s") % {"n": count, "of": total} if total and count <= total else str(count)


def card_rows(picture: Picture) -> list[CardRow]:
    """Those with a figure, the widest gap first."""
    rows = [CardRow(number, card_text(picture, number), card.score) for number, card in picture.total.by_card.items()]
    return sorted(rows, key=lambda row: (row.score is None, row.score and row.score.share))


def counts_on(played: Sum, number: int) -> list[int]:
    return played.by_card[number].counts if number in played.by_card else []


def bars_on(played: Sum, number: int) -> list[Bar]:
    """Without those for a question that no workshop asked."""
    return [bar for bar in _all_bars(played, number) if bar.of]


def counts_by_site(picture: Picture, number: int) -> list[tuple[SiteRow, list[int]]]:
    """One count for each of the total's bars."""
    was_asked = [bar.of for bar in _all_bars(picture.total, number)]
    return [(site, list(compress(counts_on(site.played, number), was_asked))) for site in picture.sites]


def _all_bars(played: Sum, number: int) -> list[Bar]:
    counts = counts_on(played, number)
    if not (played.pooling and counts):
        return []
    return played.pooling.bars(naming_its_contact(for_reader(played.cards.by_number[number])), counts)


def run_rows(picture: Picture) -> list[RunRow]:
    return [_run_row(name_of(found.tag), found) for found in picture.against_last_run]


def clause_run_rows(picture: Picture) -> list[RunRow]:
    return [_run_row(picture.clauses[found.tag], found) for found in picture.clauses_against_last_run]


def run_basis(picture: Picture) -> str:
    sentence = _("Only on the cards that both runs played, at: %(sites)s. So these shares can differ from those above.")
    return sentence % {"sites": some_of(list(picture.in_both_runs))}


def _run_row(name: str, found: Comparison) -> RunRow:
    now, before = found.percents
    if found.is_clear:
        verdict = _("Clearly lower") if found.is_lower else _("Clearly higher")
    else:
        verdict = _("Could be chance") if now != before else _("The same")
    return RunRow(name, before, now, found.other.people, found.one.people, found.is_clear, verdict)
