from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import IsMember, member_of
from accounts.once.api import once_per_key
from decks.cards.schema import CitationSerializer
from reports.actions import lifecycle, revising
from reports.actions.forms import LONGEST_TEXT
from reports.models import Action, ActionStatus, HistoryEntry
from sessions.models import Workshop
from sessions.refusals import Malformed, Missing


def _words(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_TEXT, **options)


class HistoryEntrySerializer(serializers.ModelSerializer[HistoryEntry]):
    place = serializers.CharField(
        source="made_at", allow_blank=True, help_text="Where it was made. Empty until a kit or results have travelled."
    )

    class Meta:
        model = HistoryEntry
        fields = ["happening", "at", "place", "by", "recorded_by", "checked_on", "text", "link", "file_name"]


class ActionSerializer(serializers.ModelSerializer[Action]):
    overdue = serializers.BooleanField(source="is_overdue")
    needs_owner = serializers.BooleanField(help_text="It is open, and its owner has been removed as a member.")
    site = serializers.CharField(allow_null=True, help_text="Its name, if a programme set this for every site.")

    class Meta:
        model = Action
        fields = [
            "id",
            "workshop",
            "programme",
            "site",
            "title",
            "owner_name",
            "owner_email",
            "due",
            "status",
            "overdue",
            "origin",
            "needs_owner",
        ]


class ActionWithHistorySerializer(ActionSerializer):
    history = HistoryEntrySerializer(many=True)
    clause = CitationSerializer(allow_null=True, help_text="The clause to revise, in its words when this was made.")
    clause_changed = serializers.SerializerMethodField(help_text="Null if this installation has no such clause.")

    class Meta(ActionSerializer.Meta):
        fields = [*ActionSerializer.Meta.fields, "history", "clause", "clause_changed"]

    def get_clause_changed(self, action: Action) -> bool | None:
        standing = revising.standing_of(action)
        return standing.is_reworded if standing and standing.today else None


class NewActionSerializer(serializers.ModelSerializer[Action]):
    """It needs `owner_email`, `owner_name` or both.

    An `origin` is finding:KEY, note:ID, conclusion:ID or clause:ID.
    """

    workshop = serializers.CharField()

    class Meta:
        model = Action
        fields = ["workshop", "title", "owner_name", "owner_email", "due", "origin"]


class ActionFilterSerializer(serializers.Serializer[Any]):
    workshop = serializers.CharField(required=False)
    programme = serializers.UUIDField(required=False, help_text="The actions that it has set for its sites.")
    status = serializers.ChoiceField(ActionStatus.choices, required=False)


class EvidenceSerializer(serializers.Serializer[Any]):
    """It needs `evidence`, `link` or both."""

    evidence = _words(source="text", required=False, allow_blank=True)
    link = serializers.CharField(max_length=500, required=False, allow_blank=True)
    done_on = serializers.DateField(required=False, help_text="The day on which it was done, if before today.")


class CheckSerializer(serializers.Serializer[Any]):
    by = serializers.CharField(max_length=254, required=False, help_text="Who checked it, if a game master records it.")
    on = serializers.DateField(required=False, help_text="The day of that check.")


class VerificationSerializer(CheckSerializer):
    remark = _words(default="", allow_blank=True)


class SendingBackSerializer(CheckSerializer):
    reason = _words()


class WithdrawalSerializer(serializers.Serializer[Any]):
    reason = _words(help_text="What was wrong with the check.")


class DroppingSerializer(serializers.Serializer[Any]):
    reason = _words()


def _show(request: Request, action_id: UUID) -> Response:
    return _answer(_action(request, action_id))


class Actions(ListAPIView[Action]):
    permission_classes = [IsMember]
    serializer_class = ActionSerializer

    def get_queryset(self) -> QuerySet[Action]:
        wanted = _read(ActionFilterSerializer, self.request.query_params)
        if "workshop" in wanted:
            wanted["workshop"] = _workshop(self.request, wanted["workshop"])
        return _ours(self.request).filter(**wanted)

    @extend_schema(parameters=[ActionFilterSerializer])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The earliest due first."""
        return self.list(request)

    @extend_schema(request=NewActionSerializer, responses={201: ActionWithHistorySerializer})
    @once_per_key(_show)
    def post(self, request: Request) -> Response:
        given = _read(NewActionSerializer, request.data)
        workshop, origin = _workshop(request, given.pop("workshop")), given.pop("origin", "")
        return _answer(lifecycle.create(workshop, member_of(request), lifecycle.Plan(**given), origin), 201)


class ActionDetail(APIView):
    permission_classes = [IsMember]

    @extend_schema(responses=ActionWithHistorySerializer)
    def get(self, request: Request, id: UUID) -> Response:
        return _show(request, id)


class CompleteAction(APIView):
    permission_classes = [IsMember]

    @extend_schema(request=EvidenceSerializer, responses=ActionWithHistorySerializer)
    @once_per_key(_show)
    def post(self, request: Request, id: UUID) -> Response:
        """By its owner, or by any member for them."""
        action, given = _action(request, id), _read(EvidenceSerializer, request.data)
        lifecycle.complete(action, member_of(request), lifecycle.Evidence(**given))
        return _answer(action)


class VerifyAction(APIView):
    permission_classes = [IsMember]

    @extend_schema(request=VerificationSerializer, responses=ActionWithHistorySerializer)
    @once_per_key(_show)
    def post(self, request: Request, id: UUID) -> Response:
        """By a manager who neither owns nor completed it; or by a game master, with `by` and `on`."""
        action, given = _action(request, id), _read(VerificationSerializer, request.data)
        lifecycle.verify(action, member_of(request), _check(given), given["remark"])
        return _answer(action)


class SendActionBack(APIView):
    permission_classes = [IsMember]

    @extend_schema(request=SendingBackSerializer, responses=ActionWithHistorySerializer)
    @once_per_key(_show)
    def post(self, request: Request, id: UUID) -> Response:
        """By whoever could verify it."""
        action, given = _action(request, id), _read(SendingBackSerializer, request.data)
        lifecycle.send_back(action, member_of(request), given["reason"], _check(given))
        return _answer(action)


class WithdrawCheck(APIView):
    permission_classes = [IsMember]

    @extend_schema(request=WithdrawalSerializer, responses=ActionWithHistorySerializer)
    @once_per_key(_show)
    def post(self, request: Request, id: UUID) -> Response:
        """By a manager who could verify it; or by a game master, if the check was recorded for someone."""
        action, given = _action(request, id), _read(WithdrawalSerializer, request.data)
        lifecycle.withdraw_check(action, member_of(request), given["reason"])
        return _answer(action)


class DropAction(APIView):
    permission_classes = [IsMember]

    @extend_schema(request=DroppingSerializer, responses=ActionWithHistorySerializer)
    @once_per_key(_show)
    def post(self, request: Request, id: UUID) -> Response:
        action, given = _action(request, id), _read(DroppingSerializer, request.data)
        lifecycle.drop(action, member_of(request), given["reason"])
        return _answer(action)


def _read(serializer_class: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _check(given: dict[str, Any]) -> lifecycle.Check | None:
    if ("by" in given) != ("on" in given):
        raise Malformed("invalid", _("To record a check, give both “by” and “on”."))
    return lifecycle.Check(given["by"], given["on"]) if "by" in given else None


def _workshop(request: Request, workshop_id: str) -> Workshop:
    try:
        return Workshop.objects.open_to(member_of(request)).get(pk=workshop_id)
    except (Workshop.DoesNotExist, ValidationError):
        raise Missing("not_found", _("workshop: Your organisation has no workshop with that ID.")) from None


def _ours(request: Request) -> QuerySet[Action]:
    return Action.objects.open_to(member_of(request)).with_sources()


def _action(request: Request, action_id: UUID) -> Action:
    return get_object_or_404(_ours(request), pk=action_id)


def _answer(action: Action, status: int = 200) -> Response:
    return Response(ActionWithHistorySerializer(action).data, status)


urlpatterns = [
    path("actions/", Actions.as_view(), name="api-actions"),
    path("actions/<uuid:id>/", ActionDetail.as_view(), name="api-action"),
    path("actions/<uuid:id>/complete/", CompleteAction.as_view(), name="api-complete-action"),
    path("actions/<uuid:id>/verify/", VerifyAction.as_view(), name="api-verify-action"),
    path("actions/<uuid:id>/send-back/", SendActionBack.as_view(), name="api-send-action-back"),
    path("actions/<uuid:id>/withdraw-check/", WithdrawCheck.as_view(), name="api-withdraw-check"),
    path("actions/<uuid:id>/drop/", DropAction.as_view(), name="api-drop-action"),
]
