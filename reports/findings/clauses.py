"""The gap at each clause in words and bars, for a workshop and a programme, on a page and in an export."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from reports.figures.charts import Bar
from reports.figures.clauses import ClauseGap, full_name
from reports.findings.finding import basis
from reports.findings.sections import Figure, Section
from reports.findings.shortening import cut_in_the_middle

WORDS_OF_A_CARD = 20


def section_of(clauses: list[ClauseGap]) -> Section:
    lead = _("How many private answers followed each clause, with the widest gap first.")
    return Section(_("By clause"), lead, [figure_of(gap) for gap in clauses])


def figure_of(gap: ClauseGap) -> Figure:
    shown = [
        Bar(cut_in_the_middle(card["text"], WORDS_OF_A_CARD), answers["in_line"], answers["total"], good=True)
        for card in gap["cards"]
        if (answers := card["answers"])
    ]
    pooled = gap["answers"]
    if pooled and len(shown) > 1:
        shown.append(Bar(_("These cards together"), pooled["in_line"], pooled["total"], good=True))
    return Figure(full_name(gap), rests_on(gap), shown, pooled["people"] if pooled else None, gap["text"])


def rests_on(gap: ClauseGap) -> str:
    """Whom its figure comes from, and why any of its cards is not in it."""
    counted = sum(bool(card["answers"]) for card in gap["cards"])
    undecided = sum(card["undecided"] for card in gap["cards"])
    sentences = []
    if answers := gap["answers"]:
        at_least = _("From at least %(n)d people.") % {"n": answers["people"]}
        sentences.append(at_least if counted > 1 else basis(answers["people"]))
    if undecided:
        wording = ngettext(
            "On %(n)d card, our policy is not decided yet.", "On %(n)d cards, our policy is not decided yet.", undecided
        )
        sentences.append(wording % {"n": undecided})
    if others := len(gap["cards"]) - counted - undecided:
        wording = ngettext(
            "%(n)d card has no figure: too few people answered it, or it has no policy option.",
            "%(n)d cards have no figure: too few people answered them, or they have no policy option.",
            others,
        )
        sentences.append(wording % {"n": others})
    return " ".join(sentences)
