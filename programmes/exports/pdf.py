"""One PDF for a donor or an auditor. Every word is put here; the template only lays it out."""

from collections import defaultdict
from pathlib import Path
from uuid import UUID

from django.utils.formats import date_format, localize
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from programmes.exports.proof import Proof
from programmes.figures import findings, grids, rows
from programmes.figures.changes import progress_by_change
from programmes.figures.method import method_of
from programmes.figures.picture import Picture, SiteRow
from programmes.figures.rows import NO_FIGURE, out_of
from reports.exports import changes
from reports.exports.changes import Change, day_of
from reports.exports.pdf import LONGEST_RUNNING_NAME, of_clauses
from reports.exports.typeset import Data, checked_by, isolated, our_sentence, typeset
from reports.figures.scores import ALL, Score

TEMPLATE = Path(__file__).parent / "typst" / "programme.typ"
MOST_CHANGES = 36  # about two pages
LONGEST_EVIDENCE = 260


def write(proof: Proof) -> bytes:
    picture, names = proof.picture, [proof.organisation.name, proof.programme.title]
    data = {
        "kind": _("Programme report"),
        "organisation": proof.organisation.name,
        "title": proof.programme.title,
        "running_names": [Truncator(name).chars(LONGEST_RUNNING_NAME) for name in names],
        "made_up": proof.made_up,
        "scope": proof.scope,
        "headline": findings.headline(picture),
        "facts": [(label, str(localize(value))) for label, value in proof.facts],
        "findings": [
            {"sentence": our_sentence(found.sentence), "detail": our_sentence(f"{found.detail} {found.basis}".strip())}
            for found in findings.findings_of(picture)
        ],
        "reached": _reached(proof),
        "found": _found(picture),
        "clauses": of_clauses(picture.total.by_clause),
        "changed": _changed(proof),
        "method": method_of(proof.programme),
        "words": {"made_up": _("Made up"), "findings": _("What we learnt"), "method": _("How it is counted")},
    }
    return typeset(TEMPLATE, data, proof.organisation)


def _reached(proof: Proof) -> Data:
    picture, register = proof.picture, proof.register
    header = [_("Site"), _("When"), _("Workshops"), _("Took part")]
    body = [
        [site.label, _when(proof, site), str(len(site.played.workshops)), out_of(site.played.people, site.staff)]
        + ([str(register.by_site.get(site.name, 0))] if register else [])
        for site in picture.sites
    ]
    total = [_("All sites"), "", str(len(picture.total.workshops)), out_of(picture.total.people, picture.staff)]
    note = _(
        "“Took part” counts each workshop's players, against the site's staff where that is known. "
        "Someone who came twice counts twice."
    )
    if register:
        header.append(_("Signed"))
        total.append(str(register.people))
        signed = _(
            "Signing the register is a choice, and each person counts once. Of the %(people)d who signed, "
            "%(acknowledged)d acknowledged the code of conduct."
        )
        note = f"{note} {signed % vars(register)}"
    if not picture.total.is_all_in_rooms:
        header.append(_("How"))
        total.append("")
        for row, site in zip(body, picture.sites, strict=True):
            row.append(site.played.how)
    return {"heading": _("Who was reached"), "table": {"header": header, "rows": body, "total": total}, "note": note}


def _when(proof: Proof, site: SiteRow) -> str:
    if not site.played.people:
        return _("Not played yet")
    first, last = map(date_format, proof.held[site.name])
    return first if first == last else _("%(first)s to %(last)s") % {"first": first, "last": last}


def _found(picture: Picture) -> Data | None:
    if not picture.pooling:
        return None
    scores = picture.total.by_tag
    by_role = grids.by_role(picture)
    charts = [
        _chart(picture, _("By theme"), {ALL: _("All cards")} | picture.themes),
        {
            "heading": _("Named the right contact"),
            "rows": [
                _bar(name, cell.score) for name, cell in zip(by_role.columns, by_role.total, strict=True) if cell.score
            ],
            "note": _("“All roles” also counts the roles that have too few people for a figure of their own."),
        },
    ]
    lead = _("%(measure)s, at all sites together. A card can be about several parts of the standard.")
    too_few = _("Too few people have answered for a figure.")
    return {
        "heading": _("What was found"),
        "lead": lead % {"measure": picture.pooling.measure} if scores else too_few,
        "charts": [_by_standard(picture), *(chart for chart in charts if chart["rows"])] if scores else [],
        "runs": _runs(picture),
    }


def _by_standard(picture: Picture) -> Data:
    """Even with no figure, it says what was not covered."""
    covered, scores = set().union(*picture.cards.tags.values()), picture.total.by_tag
    lacking = {
        _("No card was about: %(names)s."): [tag for tag in picture.standard if tag not in covered],
        _("Too few people for a figure: %(names)s."): [tag for tag in picture.standard if tag in covered - set(scores)],
    }
    notes = [
        words % {"names": "; ".join(picture.standard[tag] for tag in tags)} for words, tags in lacking.items() if tags
    ]
    return _chart(picture, picture.standard_title, picture.standard) | {"note": " ".join(notes)}


def _chart(picture: Picture, heading: str, names: dict[str, str]) -> Data:
    scores = picture.total.by_tag
    return {"heading": heading, "rows": [_bar(names[tag], scores[tag]) for tag in names if tag in scores], "note": ""}


def _bar(label: str, score: Score) -> Data:
    basis = _("%(good)d of %(total)d answers, %(people)d people") % score._asdict()
    is_good = score.share >= findings.GAP
    return {"label": label, "share": score.share, "good": is_good, "percent": f"{score.percent}%", "basis": basis}


def _runs(picture: Picture) -> Data | None:
    of_people = _("%(percent)d%%, %(people)d people")
    body = [
        [
            row.name,
            of_people % {"percent": row.before, "people": row.people_before},
            of_people % {"percent": row.now, "people": row.people_now},
            row.verdict,
        ]
        for row in rows.run_rows(picture) + rows.clause_run_rows(picture)
    ]
    if not body:
        return None
    return {
        "heading": _("The run before"),
        "table": {"header": [_("Theme"), _("Before"), _("This run"), _("Difference")], "rows": body, "total": None},
        "note": our_sentence(f"{picture.programme.previous}. {rows.run_basis(picture)}"),
    }


def _changed(proof: Proof) -> Data:
    listed, count = changes.of_actions(proof.most_advanced_actions[:MOST_CHANGES]), proof.actions.count()
    rest = _("These are the first %(n)d of %(all)d: the verified ones come first. The workbook has them all.")
    verified: dict[UUID | None, str] = {
        common: _("%(n)d of %(all)d verified") % {"n": progress.verified, "all": progress.planned}
        for common, progress in progress_by_change(proof.programme).items()
    }
    groups: dict[UUID, list[Change]] = defaultdict(list)
    for change in listed:
        groups[change.action.common_id or change.action.pk].append(change)
    return {
        "heading": _("What changed"),
        "lead": _progress(proof.picture),
        "header": [_("Site"), _("Status"), _("Evidence"), _("Verified by")],
        "changes": [
            {
                "title": group[0].action.title,
                "progress": verified.get(group[0].action.common_id, ""),
                "rows": [_change(change) for change in group],
            }
            for group in groups.values()
        ],
        "note": rest % {"n": len(listed), "all": count} if count > len(listed) else "",
    }


def _progress(picture: Picture) -> str:
    progress = picture.progress
    if not progress.planned:
        return _("No change is planned yet.")
    verified = ngettext("%(n)d of %(all)d change verified.", "%(n)d of %(all)d changes verified.", progress.planned)
    sentences = [verified % {"n": progress.verified, "all": progress.planned}]
    if progress.overdue:
        sentences.append(
            ngettext("%(n)d is overdue.", "%(n)d are overdue.", progress.overdue) % {"n": progress.overdue}
        )
    if progress.dropped:
        dropped = ngettext("%(n)d more was dropped.", "%(n)d more were dropped.", progress.dropped)
        sentences.append(dropped % {"n": progress.dropped})
    return " ".join(sentences)


def _change(change: Change) -> Data:
    action, done = change.action, change.done
    said = done or change.setback
    facts = {_("Owner"): isolated(action.owner), _("Due"): date_format(action.due)}
    if done:
        facts |= {_("Done on"): date_format(day_of(done)), _("Link"): done.link, _("File on record"): done.file_name}
        facts[_("Where marked done")] = isolated(done.made_at)
    if change.check:
        facts[_("Where checked")] = isolated(change.check.made_at)
    return {
        "site": action.site_name or (_("No site") if action.workshop else _("All sites")),
        "status": change.standing,
        "verified": bool(change.check),
        "overdue": change.overdue,
        "evidence": Truncator(said.text).chars(LONGEST_EVIDENCE) if said else "",
        "facts": our_sentence(" · ".join(f"{label}: {value}" for label, value in facts.items() if value)),
        "check": checked_by(change.check) if change.check else NO_FIGURE,
    }
