"""What a release offers to programs. It runs in a process of its own, since it imports every module.

`python -m tests.releases.surface record FILE [MODULE…]` writes it down. `check FILE` prints what has changed since.
"""

import ast
import inspect
import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]
PACKAGES = ("accounts", "config", "decks", "followthrough", "games", "installation", "reports", "sessions")
PACKAGES += ("programmes", "register")
HTTP_METHODS = ("get", "post", "put", "patch", "delete")


def record(module_names):
    """Release 0.1 offered all its modules. A later one offers those that docs/compatibility.md adds.

    A model's name is a Python name too, so the record of 0.1 holds all that are promised.
    """
    python = {name: _described(import_module(name)) for name in module_names}
    return _interfaces() | {"python": python, "models": []}


def breaks(recorded):
    for module_name, names in recorded.pop("python").items():
        try:
            module = import_module(module_name)
        except ImportError as error:
            yield f"{module_name} cannot be imported: {error}"
        else:
            yield from _changed(module, names, module_name)
    for part, found in _interfaces().items():
        yield from (f"{part}: {line} is gone" for line in recorded[part] if line not in found)


def _described(module):
    return _members(module, ast.parse(inspect.getsource(module)).body)


def _members(holder, statements):
    """A value is null. A function is its arguments. A class is its members, with its own arguments under "()"."""
    found = {}
    for statement in statements:
        for name in _names_set_by(statement):
            if not name.startswith("_") and hasattr(holder, name):
                thing = getattr(holder, name)
                if isinstance(statement, ast.ClassDef):
                    found[name] = {"()": _arguments(thing), **_members(thing, statement.body)}
                else:
                    found[name] = _arguments(thing) if hasattr(statement, "args") else None
    return found


def _names_set_by(statement):
    if hasattr(statement, "name"):
        return [statement.name]
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    return [node.id for target in targets if is_assignment for node in ast.walk(target) if isinstance(node, ast.Name)]


def _arguments(thing):
    """As Python writes them, with no types, and with "=" for a default."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # a property, or a class that is built in
        return None
    words = []
    for parameter in parameters:
        if parameter.kind == parameter.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        words.append(stars + parameter.name + ("" if parameter.default is parameter.empty else "="))
    return " ".join(words)


def _changed(holder, recorded, place):
    for name, was in recorded.items():
        if name != "()" and not hasattr(holder, name):
            yield f"{place}.{name} is gone"
            continue
        thing = holder if name == "()" else getattr(holder, name)
        if isinstance(was, dict):
            yield from _changed(thing, was, f"{place}.{name}")
        elif was is not None and not takes_the_same_calls(was, now := _arguments(thing)):
            yield f"{place}.{name} took ({was}) and now takes ({now})"


def takes_the_same_calls(was, now):
    """It may gain optional arguments after the ones that it had, and an argument may gain a default."""
    if now is None:
        return False
    was, now = was.split(), now.split()
    kept = all(word in now or f"{word}=" in now for word in was if word != "*")
    added = [word for word in now if word not in was and not word.startswith("*")]
    before, after = _positional(was), _positional(now)
    return kept and after[: len(before)] == before and all(word.endswith("=") for word in added)


def _positional(words):
    first_star = next((place for place, word in enumerate(words) if word.startswith("*")), len(words))
    return [word.rstrip("=") for word in words[:first_star]]


def _interfaces():
    from config.celery import app
    from games.catalogue import GAMES
    from games.table.events import EVENTS
    from sessions.live.routing import socket_routes

    app.loader.import_default_modules()
    ours = [config for config in apps.get_app_configs() if config.name in PACKAGES]
    return {
        "commands": sorted(_commands()),
        "routes": sorted({*_routes(get_resolver().url_patterns), *(f"socket {it.pattern}" for it in socket_routes)}),
        "models": sorted(model._meta.label for config in ours for model in config.get_models()),
        "tasks": sorted(name for name in app.tasks if name.startswith(PACKAGES)),
        "events": sorted(f"{name} {kind.__name__}" for name, game in GAMES.items() for kind in (*EVENTS, *game.events)),
    }


def _commands():
    for name, app in get_commands().items():
        if app in PACKAGES:
            actions = load_command_class(app, name).create_parser("", name)._actions
            positional = [action.dest for action in actions if not action.option_strings]
            yield " ".join([name, *map(str.upper, positional)])
            yield from (f"{name} {flag}" for action in actions for flag in action.option_strings)


def _routes(patterns, prefix=""):
    for pattern in patterns:
        path = f"{prefix}{pattern.pattern}"
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, path)
            continue
        yield f"/{path} named {pattern.name}"
        yield from (f"{method.upper()} /{path}" for method in _api_methods(pattern))


def _api_methods(pattern):
    if pattern.name == "api-schema":  # its class is loaded by the first request, so it must be asked
        allowed = pattern.callback(RequestFactory().options("/"))["Allow"].lower()
        return [method for method in HTTP_METHODS if method in allowed]
    return [method for method in HTTP_METHODS if hasattr(getattr(pattern.callback, "cls", None), method)]


def main(job, file, *module_names):
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    settings.REDIS_URL = "redis://127.0.0.1"  # never called: Celery's module only asks that there is one
    if job == "record":
        Path(file).write_text(json.dumps(record(module_names), indent=1, sort_keys=True) + "\n")
    else:
        print(json.dumps(list(breaks(json.loads(Path(file).read_text()))), indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
