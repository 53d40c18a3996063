"""Who is calling the API."""

from typing import Any, cast

from django.utils.translation import gettext_lazy as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts.members import tokens
from accounts.models import Member


class MemberTokenAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        member = tokens.member_with_token(key)
        if member is None:
            raise AuthenticationFailed(_("This is not a member's token, or it has been revoked."))
        return member.user, member


class MemberTokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = MemberTokenAuthentication
    name = "memberToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A member's API token."}


class IsMember(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Member)


class IsGameMaster(BasePermission):
    message = _("Only a game master or an owner can do this.")

    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Member) and request.auth.is_game_master


class MembersRead(IsGameMaster):
    """Any member may read, and only a game master may write."""

    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Member) and (request.method in SAFE_METHODS or request.auth.is_game_master)


class IsOwner(BasePermission):
    message = _("Only an owner can do this.")

    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Member) and request.auth.is_owner


def member_of(request: Request) -> Member:
    return cast(Member, request.auth)
