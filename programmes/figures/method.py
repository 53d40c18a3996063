"""How a programme is counted, for its page, its PDF and its workbook."""

from django.utils.translation import gettext as _

from reports.by_game.catalogue import REPORTERS
from sessions.models import Programme


def method_of(programme: Programme) -> list[tuple[str, str]]:
    return [
        (_("The game"), str(REPORTERS[programme.game].method)),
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
