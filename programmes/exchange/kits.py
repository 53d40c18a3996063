"""A kit takes one programme to a laptop. Its set-up goes one way: a kit never changes it where it was made."""

from typing import IO
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import audit, logos
from accounts.models import Deed, Member, Site
from accounts.write_lock import bulk, transactions
from decks.models import DeckVersion
from programmes.exchange import archive, ledger, shapes
from programmes.exchange.parts import actions, decks, directory, policies, workshops
from programmes.exchange.transfer import Incoming, Outgoing, State, begin, one_file_at_a_time, place_name
from programmes.models import programmes_from_kits
from sessions.models import Programme, ProgrammeCard, WorkshopQuerySet

LOGO = "logo.png"
FIXED = ("game", "seed", "same_order", "as_colleague")
CHANGING = ("title", "keeps_register", "usual_tables", "starts_on", "ends_on")


def came_in_a_kit(programme: Programme) -> bool:
    return programmes_from_kits(programme.organisation).contains(programme)


def write_kit(
    file: IO[bytes], programme: Programme, site: Site | None, by: Member | None = None, *, evidence: bool = True
) -> None:
    """With no site, it is for all of the organisation's, since any of them may start a workshop."""
    organisation = programme.organisation
    with one_file_at_a_time(organisation):
        with archive.Writer(file) as writer:
            outgoing = Outgoing(organisation, by, writer, evidence=evidence, register=False)
            outgoing.finish(*_pack(outgoing, programme, site))
        programme.sites.add(*filter(None, [site]))
        programme.last_kits.update_or_create(site=site, defaults={"made_on": organisation.today()})
        audit.record(organisation, by, Deed.KIT_MADE, f"{programme} · {site}" if site else programme.title)


@transaction.atomic
def _pack(
    outgoing: Outgoing, programme: Programme, site: Site | None
) -> tuple[list[shapes.Workshop], list[shapes.SiteAction], shapes.Kit]:
    organisation = outgoing.organisation
    begin(organisation, place_name(organisation, is_head_office=True))
    programme.refresh_from_db()
    chosen = [site] if site else list(programme.sites.all())
    if logo := logos.png_of(organisation):
        outgoing.attachments.append([(LOGO, logo)])
    kit = shapes.Kit(
        _next_revision(outgoing, programme),
        organisation.minimum_group,
        organisation.time_zone,
        _pack_programme(outgoing, programme, chosen),
        *directory.pack(outgoing, chosen if site else list(organisation.sites.all())),
        policies=policies.pack(outgoing, _versions_of(programme)),
    )
    theirs = _workshops_for(programme, chosen, is_for_one=site is not None)
    packed = workshops.pack_all(outgoing, theirs.open_to(outgoing.by) if outgoing.by else theirs)
    of_sites = programme.actions.filter(Q(site__in=chosen) if site else Q(site__in=chosen) | Q(site=None))
    return list(packed.values()), actions.pack_of_sites(outgoing, of_sites), kit


def _next_revision(outgoing: Outgoing, programme: Programme) -> int:
    """A kit that is only passed on is no newer than the one that came."""
    row = outgoing.shelf("programme").of_local(programme.pk)
    if not row.is_received:
        last = max(ledger.revision_of(each, "kit") for each in outgoing.shelf("programme"))
        ledger.took(row, {"kit": ledger.next_revision(last)}, {})
    return ledger.revision_of(row, "kit")


def _workshops_for(programme: Programme, chosen: list[Site], *, is_for_one: bool) -> WorkshopQuerySet:
    """An action needs its workshop. One that came from a laptop goes back too, with what was withheld or erased."""
    ours, at_the_sites = programme.organisation.workshops, Q(site__in=[site.name for site in chosen])
    their_laptops = ours.filter(at_the_sites).exclude(received_from="").values("received_from")
    # A laptop's workshop may have no site. Its place then says whose it is, unless another site uses that name too.
    shared = ours.exclude(at_the_sites).exclude(site="").values("received_from")
    unplaced = Q(site="", received_from__in=their_laptops) & ~Q(received_from__in=shared)
    theirs = (
        at_the_sites | unplaced
        if is_for_one
        else at_the_sites | Q(programme=programme) | (Q(site="") & ~Q(received_from=""))
    )
    return ours.filter(pk__in=ours.filter(theirs).exclude(actions=None, received_from="").values("pk"))


def _versions_of(programme: Programme) -> list[DeckVersion]:
    return list(DeckVersion.objects.filter(pk__in=programme.cards.values("version")).order_by("pk"))


def _pack_programme(outgoing: Outgoing, programme: Programme, sites: list[Site]) -> shapes.Programme:
    cards = list(programme.cards.values_list("version", "content"))
    transactions.give_way()
    versions = _versions_of(programme)
    transactions.give_way()
    places = {version.pk: place for place, version in enumerate(versions)}
    return shapes.Programme(
        id=outgoing.shelf("programme").global_id(programme.pk),
        settings=programme.settings,
        sites=[outgoing.shelf("site").global_id(site.pk) for site in sites],
        versions=decks.pack_versions(outgoing, versions),
        cards=[(places[version], card["key"]) for version, card in cards],
        **{name: getattr(programme, name) for name in FIXED + CHANGING},
    )


def take(incoming: Incoming, kit: shapes.Kit) -> Programme:
    ours, given = incoming.organisation.programmes.all(), kit.programme
    row = incoming.shelf("programme").of_global(given.id, ours)
    programme = ours.filter(pk=row.local_id).first()
    if programme and not row.is_received:
        incoming.tell(State.UNCHANGED, _("Programme"), programme.title)
        return programme
    changed = {
        name: getattr(given, name) for name in CHANGING if getattr(programme, name, None) != getattr(given, name)
    }
    is_newest = kit.revision > ledger.revision_of(row, "kit")
    state = State.of(is_new=programme is None, is_changed=is_newest and changed)
    incoming.tell(state, _("Programme"), given.title if programme is None or is_newest else programme.title)
    versions = [decks.take_version(incoming, version) for version in given.versions]
    for policy in transactions.in_turns(kit.policies):
        policies.take(incoming, policy, kit.revision)
    transactions.give_way()
    if programme is None:
        programme = _create(incoming, row.local_id, given, versions)
    elif state == State.CHANGED:
        ours.filter(pk=programme.pk).update(**changed)
    if is_newest:
        ledger.took(row, {"kit": kit.revision}, {})
    if row.is_received:
        if kit.revision > ledger.revision_of(directory.shared_part(incoming), "kit"):
            _take_settings(incoming, kit)
        sites = directory.take(incoming, kit)
        programme.sites.add(*(sites[site] for site in given.sites))
    return programme


def _create(incoming: Incoming, local_id: UUID, given: shapes.Programme, versions: list[DeckVersion]) -> Programme:
    programme = incoming.organisation.programmes.create(
        pk=local_id,
        settings=workshops.agreed_settings(given.game, given.settings),
        **{name: getattr(given, name) for name in FIXED + CHANGING},
    )
    by_key = [{card["key"]: card for card in version.document["cards"]} for version in versions]
    piles = [version.document["kind"] for version in versions]
    shapes.require(len(set(given.cards)) == len(given.cards))
    shapes.require({piles[place] for place, _key in given.cards} == set(programme.rules.deck_kinds))
    bulk.NewRows(
        [
            ProgrammeCard(
                programme=programme,
                number=number,
                pile=piles[place],
                version=versions[place],
                content=by_key[place][key],
            )
            for number, (place, key) in enumerate(given.cards)
        ]
    ).insert()
    workshops.join_programme(incoming, programme, given.id)
    return programme


def _take_settings(incoming: Incoming, kit: shapes.Kit) -> None:
    """They are an owner's to change. A workshop that is running keeps the smallest group that its players were told."""
    organisation = incoming.organisation
    if incoming.by and not incoming.by.is_owner:
        return
    if organisation.minimum_group != kit.minimum_group:
        organisation.minimum_group = kit.minimum_group
        organisation.save(update_fields=["minimum_group"])
        incoming.tell(State.CHANGED, _("Smallest group behind a figure"), str(kit.minimum_group))
    if sent := incoming.reader.read(LOGO, logos.MOST_MEGABYTES * archive.MEGABYTE):
        logo, before = incoming.once(LOGO, lambda: logos.redrawn(sent)), logos.png_of(organisation)
        if logo != before:
            logos.replace(organisation, logo)
        incoming.tell(State.of(is_new=before is None, is_changed=logo != before), _("Logo"))
