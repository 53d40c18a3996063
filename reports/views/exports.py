from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.access import member_page
from accounts.models import Deed, Member
from reports.exports import changes, csv_file, pdf
from reports.exports.contents import Contents
from sessions.models import Workshop
from sessions.refusals import Refusal


def _write_xlsx(contents: Contents) -> bytes:
    from reports.exports import xlsx  # openpyxl is large, and loads Pillow

    return xlsx.write(contents)


FORMATS = {
    "pdf": (pdf.write, "application/pdf"),
    "xlsx": (_write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": (csv_file.write, "text/csv; charset=utf-8"),
}


@never_cache  # a proxy may take these extensions for static files
@member_page()
def export_report(request: HttpRequest, member: Member, workshop_id: UUID, extension: str) -> HttpResponse:
    workshop = get_object_or_404(Workshop.objects.open_to(member), pk=workshop_id)
    if extension not in FORMATS:
        raise Http404
    try:
        contents = Contents(workshop)
    except Refusal as refusal:
        context = {"workshop": workshop, "refusal": refusal}
        return render(request, "reports/not_yet.html", context, status=refusal.status)
    audit.record(member.organisation, member, Deed.REPORT_EXPORTED, f"{workshop.title} ({extension.upper()})")
    write, _content_type = FORMATS[extension]
    return download(write(contents), contents.file_name, extension)


@member_page()
@require_safe
def export_actions(request: HttpRequest, member: Member) -> HttpResponse:
    organisation, title = member.organisation, _("All actions")
    audit.record(organisation, member, Deed.REPORT_EXPORTED, f"{title} (CSV)")
    made_up = _("made up") if organisation.made_up else ""
    name = slugify(f"{made_up} {title} {organisation.today()}", allow_unicode=True)
    return download(csv_file.write_changes(changes.all_changes(member), organisation.made_up), name, "csv")


def download(content: bytes, name: str, extension: str) -> HttpResponse:
    _write, content_type = FORMATS[extension]
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{extension}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
