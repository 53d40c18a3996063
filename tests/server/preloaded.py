"""What a forked program finds imported. Nothing here reads a setting, so each program can have its own."""

import gc
import runpy
import threading
from importlib import import_module

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from decks.printing import typesetter
from tests.server.deep_calls import make_room_below

MODULES = """
    django.contrib.admin django.contrib.postgres.fields django.core.asgi
    django.core.management.commands.migrate django.db.backends.postgresql.base django.db.backends.sqlite3.base
    django.test django.views.generic
    cattrs celery.app.base celery.bin.celery chardet docx environ fontTools.ttLib icalendar openpyxl PIL.Image
    psycopg_pool pygments.lexers redis.asyncio requests segno uvicorn websockets.asyncio.server yaml
    games.conduct.game games.dilemma.game
"""

for name in MODULES.split():
    import_module(name)
assert not settings.configured
PBKDF2PasswordHasher.iterations = 1  # or each password would cost half a second
typesetter.NICENESS = 0  # or a PDF would wait for the tests of the other workers
make_room_below(runpy.run_module)
make_room_below(threading.Thread.run)
gc.freeze()  # a collection in a fork would copy every page that these objects are on
