from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts import audit
from accounts.access import game_master_page
from accounts.models import Deed, Member
from decks.models import Deck, DeckVersion
from decks.printing import fonts
from decks.printing.form import PrintoutForm
from decks.printing.print_kit import PRINT_KITS
from decks.studio import publishing

MOST_CHARACTERS_NAMED = 12


@game_master_page
def print_deck(request: HttpRequest, member: Member, deck_id: UUID) -> HttpResponse:
    deck = get_object_or_404(Deck.objects.open_to(member.organisation), pk=deck_id, kind__in=list(PRINT_KITS))
    version = deck.versions.last()
    if version is None:
        return render(request, "decks/printing/unpublished.html", {"deck": deck})
    form = PrintoutForm(request.POST or None, version, member.organisation, member.site_names)
    printout = form.printout()
    missing = printout.missing_characters()
    # Another language or companion may lack characters that the page has not yet warned of.
    if form.is_valid() and set(missing) <= set(request.POST.get("warned_of", "")):
        audit.record(member.organisation, member, Deed.DECK_EXPORTED, f"{deck.title} (PDF)")
        return _download(printout.pdf(), version)
    context = {
        "deck": deck,
        "version": version,
        "unpublished": publishing.has_unpublished_changes(deck),
        "translation_warnings": [
            (batch.version, warning)
            for batch in printout.batches
            for warning in publishing.translation_warnings(batch.version)
        ],
        "form": form,
        "missing": missing,
        "named": {character: fonts.name_of(character) for character in missing[:MOST_CHARACTERS_NAMED]},
        "unnamed": len(missing[MOST_CHARACTERS_NAMED:]),
    }
    return render(request, "decks/printing/choose.html", context)


def _download(pdf: bytes, version: DeckVersion) -> HttpResponse:
    name = slugify(f"{version.document['title']} v{version.number}", allow_unicode=True)
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.pdf")
    return HttpResponse(pdf, content_type="application/pdf", headers={"Content-Disposition": disposition})
