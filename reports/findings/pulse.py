"""What the latest pulse says has changed since the workshop."""

from django.utils.translation import gettext as _

from reports.figures.gaps import in_line
from reports.figures.pulses import AskedAgain, ClosedPulse, of_before_and_after
from reports.figures.significance import UNCLEAR, in_words
from reports.findings.finding import Finding


def since_the_workshop(pulses: list[ClosedPulse]) -> Finding | None:
    """Its `basis` says whether chance explains the difference."""
    for pulse in reversed(pulses):
        compared = [(card, after) for card in pulse["cards"] if (after := card["after"])]
        if compared:  # a clear difference, or else the scenario that had the widest gap
            return _before_and_after(pulse, *min(compared, key=lambda pair: pair[0]["difference"] == UNCLEAR))
        for change in pulse["changes"]:
            if noticed := change["noticed"]:
                facts = {"day": pulse["day"], "n": noticed["yes"], "all": sum(noticed.values())}
                sentence = _("After %(day)d days, %(n)d of %(all)d had noticed this change.") % facts
                return Finding("pulse", _("Since the workshop"), sentence, change["title"], people=facts["all"])
    return None


def _before_and_after(pulse: ClosedPulse, card: AskedAgain, after: list[int]) -> Finding:
    facts = {
        "day": pulse["day"],
        "now": in_line(card, after),
        "all": sum(after),
        "then": in_line(card, card["before"]),
        "all_then": sum(card["before"]),
    }
    sentence = _(
        "After %(day)d days, %(now)d of %(all)d would follow our policy. "
        "At the workshop it was %(then)d of %(all_then)d."
    )
    return Finding(
        "pulse",
        _("Since the workshop"),
        sentence % facts,
        card["text"],
        of_before_and_after(card),
        in_words(card["difference"]),
        people=min(facts["all"], facts["all_then"]),
    )
