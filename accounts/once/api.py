"""The header Idempotency-Key."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.once import answers

LONGEST_KEY = 64
KEY_HEADER = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": LONGEST_KEY},
    OpenApiParameter.HEADER,
    description="Random, and new for each request. A repeat within a day gets the first answer, and does nothing.",
)

Post = Callable[..., Response]


class KeyReused(APIException):
    status_code = 409
    default_code = "key_reused"
    default_detail = _("This Idempotency-Key was first sent with another body. Use a new key for each request.")


def key_of(request: Request) -> str:
    key = request.headers.get(KEY_HEADER.name, "")
    if len(key) > LONGEST_KEY:
        raise ValidationError({KEY_HEADER.name: _("It can have at most %(most)d characters.") % {"most": LONGEST_KEY}})
    return key


def once_per_key(show: Callable[[Request, UUID], Response]) -> Callable[[Post], Post]:
    """For a member's POST. An answer can hold codes and names, so only its ID is kept, and `show` makes it again."""

    def decorate(post: Post) -> Post:
        @extend_schema(parameters=[KEY_HEADER])
        @wraps(post)
        def keyed_post(view: object, request: Request, **route: Any) -> Response:
            if not (key := key_of(request)):
                return post(view, request, **route)
            body = answers.fingerprint(key, request.data)
            with answers.claim(answers.fingerprint(request.auth.pk, request.path, key), body) as first:
                if first.body != body:
                    raise KeyReused
                if first.status:
                    return Response(show(request, UUID(first.place)).data, first.status)
                response = post(view, request, **route)
                first.status, first.place = response.status_code, str(_shown_id(response, route))
                return response

        return keyed_post

    return decorate


def _shown_id(response: Response, route: dict[str, Any]) -> object:
    """Of what was created, or else of what the address names."""
    return response.data["id"] if response.status_code == HTTPStatus.CREATED else route.get("id") or response.data["id"]
