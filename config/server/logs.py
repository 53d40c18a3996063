"""A hosted installation's log: one JSON object a line, with nothing in it that anyone typed or was sent."""

import json
import logging
import time
import traceback
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

OWN_LOGGERS = {"accounts", "config", "decks", "register", "reports", "sessions"}
REFUSALS = "django.security."  # the rest of the logger's name says why
METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}

logger = logging.getLogger("config.logs")  # operators filter the log by this name


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
        }
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            line["method"] = request.method if request.method in METHODS else "other"
            line["route"] = request.resolver_match.view_name if request.resolver_match else None
        line |= {name: getattr(record, name) for name in ("status_code", "milliseconds") if hasattr(record, name)}
        if record.name == "celery.app.trace":
            line["task"] = getattr(record, "data", {}).get("name")
        if record.exc_info and (error := record.exc_info[1]) and not record.name.startswith(REFUSALS):
            line["exception"] = _chain(error)
        return json.dumps(line)


def log_requests(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    if not settings.IS_HOSTED:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        outcome = {"status_code": response.status_code, "milliseconds": round((time.monotonic() - began) * 1000)}
        logger.info("Request", extra={"request": request} | outcome)
        return response

    return middleware


def _message(record: logging.LogRecord) -> str:
    """Libraries fill their messages with paths, headers and rows, so only their wording and numbers are kept."""
    if record.name.partition(".")[0] in OWN_LOGGERS:
        return record.getMessage()
    if record.name == "django.request":
        return "Request failed"
    if record.name.startswith(REFUSALS):
        return "Request refused"
    if not isinstance(record.msg, str):
        return type(record.msg).__name__
    return _filled(record.msg, record.args).strip().partition("\n")[0]


def _filled(wording: str, values: tuple[object, ...] | Mapping[str, object] | None) -> str:
    try:
        if isinstance(values, Mapping):
            return wording % {name: _blanked(value) for name, value in values.items()}
        return wording % tuple(map(_blanked, values)) if values else wording
    except (TypeError, ValueError, KeyError):
        return wording


def _blanked(value: object) -> object:
    if isinstance(value, BaseException):
        return type(value).__name__
    return value if isinstance(value, int | float) else "-"


def _chain(last: BaseException) -> list[dict[str, Any]]:
    """Kinds and places, from the last error back to its first cause. An error's own words may quote a row."""
    errors = [last]
    while (cause := errors[-1].__cause__ or errors[-1].__context__) and cause not in errors:
        errors.append(cause)
    return [
        {
            "type": f"{type(error).__module__}.{type(error).__qualname__}",
            "frames": [
                f"{frame.f_code.co_filename}:{number} in {frame.f_code.co_name}"
                for frame, number in traceback.walk_tb(error.__traceback__)
            ],
        }
        for error in errors
    ]
