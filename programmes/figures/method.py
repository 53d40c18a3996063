"""How a programme is counted, for its page, its PDF and its workbook."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from decks.models import DeckVersion
from reports.by_game.catalogue import REPORTERS
from sessions.models import Programme


def method_of(programme: Programme) -> list[tuple[str, str]]:
    return [
        (_("The game"), str(REPORTERS[programme.game].method)),
        (_("The cards"), _cards(programme)),
        (
            _("Who is counted"),
            _(
                "Only workshops that have ended count, and no rehearsal. Someone who joined two workshops counts "
                "twice, except in the register. The figures describe those who took part, not all staff."
            ),
        ),
        (
            _("Privacy"),
            _(
                "Every figure is a sum of figures that the workshops' own reports show. A report withholds a figure "
                "that too few people stand behind, and that figure is in no sum. Only the programme's cards count."
            ),
        ),
        (
            _("Differences"),
            _(
                "A site's theme is tested against the other sites together, on the cards that both played. The test "
                "is Fisher's exact test. It counts people, not answers, and Holm's correction allows for the number "
                "of comparisons. If no site differs, at most 1 programme in 20 names one. The run before is compared "
                "in the same way. One room's talk can cause a difference too. No site is ranked."
            ),
        ),
        (
            _("Changes"),
            _(
                "A change is verified when it has evidence, and someone who neither owns nor completed it has checked "
                "it. That is the organisation's own check, not an outside audit."
            ),
        ),
    ]


def _cards(programme: Programme) -> str:
    count = programme.cards.count()
    versions = DeckVersion.objects.filter(pk__in=programme.cards.values("version"))
    named = sorted((version.document["title"], version.number) for version in versions)
    decks = [_("%(deck)s, version %(n)d") % {"deck": title, "n": number} for title, number in named]
    wording = ngettext("%(n)d card, from: %(decks)s.", "%(n)d cards, from: %(decks)s.", count)
    return wording % {"n": count, "decks": "; ".join(decks)}
