from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.access import member_page
from accounts.models import Deed, Member
from programmes import changes
from programmes.exports import pdf
from programmes.exports.proof import Proof
from programmes.figures import findings, grids, rows
from programmes.figures.method import method_of
from programmes.figures.picture import Picture
from reports.actions import revising
from reports.views.exports import download


@member_page()
@require_safe
def brief(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = _picture(member, programme_id)
    words = {"headline": findings.headline(picture), "findings": findings.findings_of(picture)}
    runs = {"runs": rows.run_rows(picture), "run_basis": rows.run_basis(picture)}
    return _show(request, "brief", picture, grid=grids.by_theme(picture), **runs, **words)


@member_page()
@require_safe
def standard(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = _picture(member, programme_id)
    return _show(request, "standard", picture, grid=grids.by_standard(picture))


@member_page()
@require_safe
def clauses(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = _picture(member, programme_id)
    shown = revising.rows(member, picture.total.by_clause, changes.revisions(picture.programme))
    runs = {"runs": rows.clause_run_rows(picture), "run_basis": rows.run_basis(picture)}
    return _show(request, "clauses", picture, clauses=shown, grid=grids.by_clause(picture), **runs)


@member_page()
@require_safe
def contacts(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = _picture(member, programme_id)
    return _show(request, "contacts", picture, grid=grids.by_role(picture))


@member_page()
@require_safe
def cards(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    picture = _picture(member, programme_id)
    shown = rows.card_rows(picture)
    return _show(request, "cards", picture, cards=shown, unshown=len(picture.cards.by_number) - len(shown))


@member_page()
@require_safe
def card(request: HttpRequest, member: Member, programme_id: UUID, card_number: int) -> HttpResponse:
    picture = _picture(member, programme_id)
    if card_number not in picture.cards.by_number:
        raise Http404
    sites = rows.counts_by_site(picture, card_number)
    text, bars = findings.card_text(picture, card_number), rows.bars_on(picture.total, card_number)
    numbered = [replace(bar, label=f"{number}. {bar.label}") for number, bar in enumerate(bars, 1)]
    return _show(request, "card", picture, text=text, bars=numbered, sites=sites)


@member_page()
@require_safe
def method(request: HttpRequest, member: Member, programme_id: UUID) -> HttpResponse:
    programme = get_object_or_404(member.organisation.programmes, pk=programme_id)
    return render(request, "programmes/report/method.html", {"programme": programme, "method": method_of(programme)})


def _write_xlsx(proof: Proof) -> bytes:
    from programmes.exports import xlsx  # openpyxl is large, and loads Pillow

    return xlsx.write(proof)


WRITERS = {"pdf": pdf.write, "xlsx": _write_xlsx}


@member_page()
@require_safe
def export(request: HttpRequest, member: Member, programme_id: UUID, extension: str) -> HttpResponse:
    if extension not in WRITERS:
        raise Http404
    proof = Proof(_picture(member, programme_id))
    audit.record(member.organisation, member, Deed.REPORT_EXPORTED, f"{proof.programme} ({extension.upper()})")
    return download(WRITERS[extension](proof), proof.file_name, extension)


def _picture(member: Member, programme_id: UUID) -> Picture:
    return Picture(get_object_or_404(member.organisation.programmes, pk=programme_id), member)


def _show(request: HttpRequest, page: str, picture: Picture, **context: Any) -> HttpResponse:
    context |= {"programme": picture.programme, "picture": picture}
    return render(request, f"programmes/report/{page}.html", context)
