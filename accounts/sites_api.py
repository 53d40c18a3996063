from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import IsMember, IsOwner, member_of
from accounts.directory import site_records
from accounts.models import Site
from accounts.once.api import once_per_key


class SiteSerializer(serializers.ModelSerializer[Site]):
    staff = serializers.IntegerField(
        min_value=0, max_value=site_records.MOST_STAFF, allow_null=True, default=None, help_text="A headcount."
    )

    class Meta:
        model = Site
        fields = ["id", "name", "staff"]


def _show(request: Request, site_id: UUID) -> Response:
    return Response(SiteSerializer(get_object_or_404(member_of(request).organisation.sites, pk=site_id)).data)


class Sites(ListAPIView[Site]):
    serializer_class = SiteSerializer

    def get_permissions(self) -> list[BasePermission]:
        return [IsOwner() if self.request.method == "POST" else IsMember()]

    def get_queryset(self) -> QuerySet[Site]:
        member = member_of(self.request)
        return member.sites.all() if member.site_names else member.organisation.sites.all()

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Those that the member may see, by name."""
        return self.list(request)

    @extend_schema(responses={201: SiteSerializer})
    @once_per_key(_show)
    def post(self, request: Request) -> Response:
        """By an owner."""
        member, given = member_of(request), SiteSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        try:
            site = site_records.add(member.organisation, by=member, **given.validated_data)
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from None
        return Response(SiteSerializer(site).data, 201)


urlpatterns = [path("sites/", Sites.as_view(), name="api-sites")]
