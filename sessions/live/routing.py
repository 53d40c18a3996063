from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from sessions.live.consumers import PageConsumer, ViewConsumer
from sessions.live.following import endpoints

# Each takes a token or a ticket as its first message, and no cookie.
socket_routes: list[Any] = [
    path("ws/v1/play/", ViewConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/page/", PageConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/follow/", endpoints.socket),  # type: ignore[arg-type]
    re_path("", WebsocketDenier.as_asgi()),  # type: ignore[arg-type]
]
