"""Bringing in a policy, its preview, and which of its clauses no card covers."""

from collections import Counter
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import HtmxRequest, game_master_page
from accounts.models import Member
from accounts.write_lock import transactions
from decks.models import Clause, Policy
from decks.policies import correcting, editions, previews
from decks.policies.coverage import Coverage
from decks.policies.forms import SourceForm, TitleForm
from decks.studio import cited_clauses


def to_policy(member: Member, policy: Policy, at: Clause | None = None) -> HttpResponse:
    response = redirect("policy", member.organisation.slug, policy.uid)
    response["Location"] += f"#clause-{at.uid}" if at else ""
    return response


@game_master_page
def coverage(request: HttpRequest, member: Member) -> HttpResponse:
    policies = list(member.organisation.policies.annotate(size=Count("clauses")).order_by("title", "id"))
    if not policies:
        return redirect("import-policy", member.organisation.slug)
    found = Coverage(member.organisation)
    outdated = list(filter(None, (cited_clauses.outdated(card, found.clauses) for card in found.cards)))
    context = {
        "previews": [policy for policy in policies if policy.is_preview],
        "policies": [(policy, found.uncovered(policy)) for policy in policies if not policy.is_preview],
        "reworded": [each for each in outdated if each.has_new_words],
        "moved": [each for each in outdated if not each.has_new_words],
        "flags": cited_clauses.lost(found.cards, found.clauses),
        "decks": member.organisation.decks.filter(archived=False),
        "usual_deck": Counter(card.deck for card in found.cards).most_common(1)[0][0] if found.cards else None,
    }
    return render(request, "decks/policies/coverage.html", context)


@game_master_page
def import_policy(request: HtmxRequest, member: Member) -> HttpResponse:
    """Its form has no key, since reading a PDF must not hold the write lock. A repeat finds the same preview."""
    ours = Policy.objects.of(member.organisation)
    replaces = next((policy for policy in ours if str(policy.uid) == request.GET.get("replaces")), None)
    return read_source(request, member, replaces)


def read_source(request: HtmxRequest, member: Member, replaces: Policy | None = None) -> HttpResponse:
    """A deck's import hands its file over with htmx, and shows a refusal in its own preview."""
    form = SourceForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        response = to_policy(member, previews.begin(member.organisation, form.cleaned_data["policy"], replaces))
        return HttpResponseClientRedirect(response["Location"]) if request.htmx else response
    template = "decks/files/preview.html" if request.htmx else "decks/policies/import.html"
    return render(request, template, {"form": form, "replaces": replaces})


@game_master_page
def policy_page(request: HttpRequest, member: Member, policy_id: UUID) -> HttpResponse:
    if request.method == "POST":
        find = partial(_to_change, request, member, policy_id)
        with transactions.worked_out(find, member.organisation.lock) as (policy, comparison):
            return _change(request, member, policy, comparison)
    policy = get_object_or_404(member.organisation.policies, uid=policy_id)
    return _show(request, member, policy, TitleForm(instance=policy))


def _to_change(request: HttpRequest, member: Member, policy_id: UUID) -> tuple[Policy, editions.Comparison | None]:
    policy = get_object_or_404(member.organisation.policies, uid=policy_id)
    earlier = policy.replaces if request.POST.get("save") == "edition" else None
    return policy, editions.compare(earlier, policy) if earlier else None


def _change(
    request: HttpRequest, member: Member, policy: Policy, comparison: editions.Comparison | None
) -> HttpResponse:
    if "delete" in request.POST:
        policy.delete()
        messages.success(request, _("“%(title)s” is deleted.") % {"title": policy.title})
        return redirect("policies", member.organisation.slug)
    if "renumber" in request.POST:
        correcting.renumber(policy)
        return to_policy(member, policy)
    form = TitleForm(request.POST, instance=policy)
    if not form.is_valid():
        return _show(request, member, member.organisation.policies.get(pk=policy.pk), form)
    form.save()
    if "save" in request.POST:
        if policy.is_preview:
            previews.save(policy, as_new_edition=request.POST["save"] == "edition", comparison=comparison)
        messages.success(request, _("The policy is saved. Cards can now cite its clauses."))
        return redirect("policies", member.organisation.slug)
    try:
        return to_policy(member, policy, correcting.bring_back(policy, request.POST.get("bring_back", "")))
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return to_policy(member, policy)


def _show(request: HttpRequest, member: Member, policy: Policy, form: TitleForm) -> HttpResponse:
    clauses, found = list(policy.clauses.all()), Coverage(member.organisation)
    uses = Counter(clause.number for clause in clauses)
    context: dict[str, Any] = {
        "policy": policy,
        "form": form,
        "rows": [found.of(clause) for clause in clauses],
        "repeated": [number for number, count in uses.items() if count > 1],
    }
    if policy.replaces:
        edition = editions.compare(policy.replaces, policy)
        context |= {"edition": edition, "changed": edition.changed, "gone": [found.of(each) for each in edition.gone]}
    return render(request, "decks/policies/policy.html", context)
