from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from programmes.figures.changes import Progress
from programmes.figures.grids import Cell
from programmes.figures.rows import NO_FIGURE, out_of
from reports.by_game.catalogue import REPORTERS
from reports.figures.scores import Pooling
from sessions.models import Programme

register = template.Library()
register.filter(out_of)


@register.filter
def pooling(programme: Programme) -> Pooling | None:
    return REPORTERS[programme.game].pooling


@register.filter
def cites_clauses(programme: Programme) -> bool:
    return programme.cards.filter(content__type="scenario", content__has_key="clause").exists()


@register.simple_tag(takes_context=True)
def programme_tab(context: RequestContext, route: str, label: str) -> str:
    url = reverse(route, args=[context["organisation"].slug, context["programme"].pk])
    is_here = context.request.path == url if route == "programme" else context.request.path.startswith(url)
    current = "page" if is_here else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag
def score_cells(cells: list[Cell]) -> str:
    """In Python, since fifty sites have many hundreds of them."""
    return format_html_join("", "{}", ([_cell(cell)] for cell in cells))


@register.simple_tag
def progress_cell(progress: Progress) -> str:
    if not progress.planned:
        return format_html("<td>{}</td>", NO_FIGURE)
    late = ngettext("%(n)d overdue", "%(n)d overdue", progress.overdue) % {"n": progress.overdue}
    overdue = format_html('<small class="overdue">{}</small>', late) if progress.overdue else ""
    return format_html("<td>{}{}</td>", out_of(progress.verified, progress.planned), overdue)


def _cell(cell: Cell) -> str:
    if cell.score is None:
        return format_html("<td>{}</td>", NO_FIGURE)
    look = "gap" if cell.is_gap else "good"
    if cell.differs:
        marked = '<td class="{} differs">{}%<span class="visually-hidden"> {}</span></td>'
        return format_html(marked, look, cell.score.percent, _("More than chance"))
    return format_html('<td class="{}">{}%</td>', look, cell.score.percent)
