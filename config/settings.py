"""Everything has a default that suits one laptop. `docs/running.md` lists what the environment can change."""

import gc
import logging
import sys
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from config import environment, sign_in_settings
from config.data_folder import kept_secret_key, open_data_folder
from config.server import lean_imports

gc.set_threshold(10_000)  # most of what a move or a request allocates is gone by then
lean_imports.load_rest_framework()
sys.setswitchinterval(0.001)  # a move changes threads many times, and a busy page makes it wait this long each time

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = open_data_folder()
SECRET_KEY = environment.secret_key() or kept_secret_key(DATA_DIR)
DEBUG = False

PUBLIC_URL = environment.public_url()
_public = urlsplit(PUBLIC_URL)
TRUSTED_PROXIES = environment.trusted_proxies()  # uvicorn believes the X-Forwarded headers of these alone

# A laptop answers on whatever address the room's router gives it.
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.scheme == "https"
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
SILENCED_SYSTEM_CHECKS = ["security.W021"]  # browsers' preload list is hard to leave, so it is the domain owner's call
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
if not SECURE_SSL_REDIRECT:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers reject it over plain HTTP
CSRF_FAILURE_VIEW = "config.pages.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
LARGEST_FILE_BROUGHT_IN = 100 * 1024 * 1024  # a kit or results, with evidence
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # a pile can be ticked card by card

INSTALLED_APPS = [
    "config",
    "accounts",
    "decks",
    "sessions",
    "reports",
    "register",
    "programmes",
    "installation",
    "allauth",
    "allauth.account",
    # These two always: the tables, and so a backup or a second factor, must not depend on the settings.
    "allauth.mfa",
    "allauth.socialaccount",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.ContentPolicyMiddleware",
    "config.server.health.for_any_host",
    "config.server.logs.log_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.UnstorableMiddleware",
    "config.middleware.PdfMiddleware",
    "config.middleware.UnreadableTableMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{name: ["'self'"] for name in ("script-src", "style-src", "img-src", "connect-src", "form-action")},
    }
}

ROOT_URLCONF = "config.urls"
FORM_RENDERER = "config.pages.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.templatetags.once"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.access.navigation",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "accounts.write_lock",  # Django's SQLite backend, with a queue for the lock
        "NAME": DATA_DIR / "followthrough.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",  # SQLite's only lock: it ignores select_for_update
            "timeout": 20,
            "init_command": (
                "PRAGMA fullfsync=ON;"  # on macOS, a plain fsync leaves the data in the disk's cache
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }
}
if _postgres := environment.postgres(SECRET_KEY):
    DATABASES["default"] = _postgres
IS_HOSTED = bool(_postgres)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.sign_in.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
# allauth's limits by address would stop a room, so those are in accounts.quotas.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "login_failed": "5/5m/key",
    "reset_password": "5/h/key",
    "reset_password_from_key": None,
}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 10**9},  # culling would forget guesses: the sweeper drops what has expired
    },
    # For {% cache %}. Each key names all that its HTML depends on, so nothing has to clear it.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}

HAS_HOSTED_PACKAGES = sign_in_settings.has_hosted_packages()
OFFERS_TWO_FACTOR = sign_in_settings.offers_two_factor()
MFA_ADAPTER = "accounts.sign_in.adapter.TwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Followthrough"
MFA_TOTP_TOLERANCE = 1  # step of 30 seconds, either way
IDENTITY_PROVIDER = sign_in_settings.identity_provider()
if IDENTITY_PROVIDER:
    SOCIALACCOUNT_ADAPTER = "accounts.sign_in.single_sign_on.SocialAccountAdapter"

_mail = environment.mail()
globals().update(_mail)
SENDS_MAIL = bool(_mail)
DEFAULT_FROM_EMAIL = environment.sender(f"followthrough@{_public.hostname or 'localhost'}")
EMAIL_TIMEOUT = 15

REMINDER_SECONDS = 60
NEWS_SECONDS = 3  # between looks for actions that have just changed
REDIS_URL = environment.redis_url()
# A laptop's one process needs no layer: it hands announcements straight to its own sockets.
_redis_layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
CHANNEL_LAYERS = {"default": _redis_layer} if REDIS_URL else {}
CELERY_BROKER_URL = REDIS_URL
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # a worker waits for Redis to come back
CELERY_WORKER_POOL = "threads"  # its tasks wait on SMTP, and threads share one pool of connections
CELERY_WORKER_CONCURRENCY = 2
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "celery-beat")
CELERY_BEAT_SCHEDULE = {
    # They expire, so that rounds do not pile up while no worker runs.
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in [
        ("reports.tasks.send_due_reminders", REMINDER_SECONDS),
        ("reports.tasks.send_news", NEWS_SECONDS),
    ]
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("es", "Español"), ("ar", "العربية")]
# These have only the sentences that players see.
PLAYERS_LANGUAGES = [*LANGUAGES, ("pt", "Português"), ("sw", "Kiswahili"), ("uk", "Українська"), ("fa-af", "دری")]
LANGUAGES_BIDI = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"]  # Django's list lacks Pashto
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SECURE, LANGUAGE_COOKIE_SAMESITE = SESSION_COOKIE_SECURE, "Lax"
LOCALE_PATHS = [BASE_DIR / "config" / "locale", BASE_DIR / "config" / "locale" / "players"]
FORMAT_MODULE_PATH = "config.formats"
DATE_FORMAT = "j F Y"  # for a language that Django has no formats for
TIME_ZONE = "UTC"

MANUAL_DIR = BASE_DIR / "docs"
STATIC_URL = "/static/"
STATICFILES_DIRS = [("manual", MANUAL_DIR / "images")]
WHITENOISE_USE_FINDERS = True  # no collectstatic step to forget
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")  # WhiteNoise's small files, under ASGI

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.MemberTokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.IsGameMaster"],
    "DEFAULT_PARSER_CLASSES": ["config.api.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "config.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "config.openapi.SchemaWithErrors",
    "EXCEPTION_HANDLER": "config.api_errors.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Followthrough",
    "DESCRIPTION": "Decks, workshops, play and reports. The socket at /ws/v1/play/ is described in docs/api.md.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_NAME_OVERRIDES": {
        "ActionStatusEnum": "reports.models.ActionStatus",
        "KindEnum": "decks.cards.kinds.kind_choices",
        "NoteKindEnum": "sessions.models.NoteKind",
        "SideEnum": ["a", "b"],
        "StatusEnum": "sessions.models.Status",
    },
    "SERVE_AUTHENTICATION": [],
    "SERVE_INCLUDE_SCHEMA": False,
}

logging.captureWarnings(IS_HOSTED)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"lines": {"()": "config.server.logs.JsonLines"} if IS_HOSTED else {}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # its warnings quote refused paths, and some paths are one-time links
        "config": {"level": "INFO"},
        "psycopg.pool": {"level": "ERROR"},  # whoever needed the connection reports it
        "channels_redis": {"level": "CRITICAL"},  # the relay says once that Redis is away, not every second
    },
}
