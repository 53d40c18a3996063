from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.access import game_master_page
from accounts.models import Deed, Member
from register.exports import certificates, sheets
from register.roll import Person, Roll, Standing
from register.views.reading import id_in, roll_for

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
}


@game_master_page
@require_safe
def export(request: HttpRequest, member: Member, extension: str) -> HttpResponse:
    roll = roll_for(request, member, id_in(request.GET, "programme"), id_in(request.GET, "workshop"))
    if extension == "pdf":
        people = _certified(request, roll)
        content, name = certificates.write(member.organisation, people), _("Certificates")
        audit.record(member.organisation, member, Deed.CERTIFICATES_EXPORTED, f"{roll.title} ({len(people)})")
    elif extension in CONTENT_TYPES:
        content, name = (sheets.as_csv if extension == "csv" else sheets.as_xlsx)(roll), _("Register")
        audit.record(member.organisation, member, Deed.REGISTER_EXPORTED, f"{roll.title} ({extension.upper()})")
    else:
        raise Http404
    made_up = _("made up") if member.organisation.made_up else ""
    file_name = slugify(f"{made_up} {name} {roll.title[:60]} {member.organisation.today()}", allow_unicode=True)
    disposition = content_disposition_header(as_attachment=True, filename=f"{file_name}.{extension}")
    return HttpResponse(content, content_type=CONTENT_TYPES[extension], headers={"Content-Disposition": disposition})


def _certified(request: HttpRequest, roll: Roll) -> list[Person]:
    if row_id := id_in(request.GET, "person"):
        keys = [roll.key_of(row_id) or ""]
    else:
        keys = list(Paginator(roll.keys(Standing.TOOK_PART), certificates.PER_FILE).get_page(request.GET.get("part")))
    people = [person for person in roll.people(keys) if person.signatures]
    if not (people and roll.is_proof):
        raise Http404
    return people
