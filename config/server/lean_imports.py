"""Keeps libraries out of the server's memory that another library imports only in case they are wanted."""

import sys
from importlib import import_module

# For PostgreSQL's own fields, a test client, a schema in YAML and the browsable API. With what they import, 17 MB.
UNUSED_BY_THE_API = ("django.contrib.postgres", "requests", "yaml", "pygments")


def load_rest_framework() -> None:
    """It takes them for not installed. Whoever else needs one can still import it."""
    hidden = [name for name in UNUSED_BY_THE_API if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("rest_framework.compat")
    finally:
        for name in hidden:
            del sys.modules[name]
