"""Settings. All have safe defaults; docs/hosting.md lists the environment variables."""

from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from rpgtools import limits
from rpgtools.ops import datadir, environment

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = datadir.location()

DEBUG = environment.env.bool("RPGTOOLS_DEBUG", default=False)
SECRET_KEY = datadir.secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CREATE_PASSPHRASE = environment.text("RPGTOOLS_CREATE_PASSPHRASE")
THROTTLE_SCALE = environment.throttle_scale()
GUEST_SHEETS = environment.quota("RPGTOOLS_GUEST_SHEETS", 20)
# With no passphrase anyone may make a campaign, and so keep whatever they like in that.
GUEST_SHEETS_TOTAL = environment.quota(
    "RPGTOOLS_GUEST_SHEETS_TOTAL", 500 if CREATE_PASSPHRASE else None
)
CAMPAIGN_PICTURES_MB = environment.quota("RPGTOOLS_CAMPAIGN_PICTURES_MB", 200)
DAILY_BACKUPS = environment.quota("RPGTOOLS_DAILY_BACKUPS", 3)
PROXIES = environment.proxies()
DISCORD = environment.switch("RPGTOOLS_DISCORD")
DISCORD_URL = environment.discord_url()

PUBLIC_URL = ""
if _public := environment.public_url():
    PUBLIC_URL = _public.origin
    ALLOWED_HOSTS.append(_public.host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # on plain HTTP, browsers only complain of it

SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # preloading, would bind the host's other sites
    "axes.W002",  # the sign-in form reports a lockout itself, with no middleware
]

SYSTEMS = ["pickfive", "notamber", "arabian"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "template_partials",
    "rpgtools",
    "rpgtools.campaigns",
    "rpgtools.live",
    "characters",
    "resolution.discord",  # first, so that the settings page ends with deleting the campaign
    "resolution",
    "resolution.notebook",
    "resolution.preparing",
    *(f"{app}.{system}" for system in SYSTEMS for app in ("characters", "resolution")),
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "rpgtools.web.middleware.CompressingMiddleware",
    "csp.middleware.CSPMiddleware",
    "rpgtools.web.cookies.AdoptingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rpgtools.campaigns.devices.middleware",
    "rpgtools.campaigns.access.keep_viewing",
    "rpgtools.live.replies.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rpgtools.campaigns.repeats.RepeatMiddleware",
    # Last and synchronous, which keeps the whole chain on one thread under ASGI.
    "rpgtools.web.middleware.PageMiddleware",
]

ROOT_URLCONF = "rpgtools.urls"
ASGI_APPLICATION = "rpgtools.asgi.application"

_CACHED_TEMPLATES = (
    "django.template.loaders.cached.Loader",
    ["rpgtools.web.template_loader.Loader"],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [_CACHED_TEMPLATES])],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "rpgtools.web.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "rpgtools.web.cookies.csrf_cookie",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": environment.postgresql()
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / datadir.DATABASE_FILE,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers allow
# Tells this site's cookies from those of others on its host, a restored copy of itself included.
SITE_TAG = sha256(f"{SECRET_KEY} {PUBLIC_URL or ascii(DATA_DIR)}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"rpgtools_session_{SITE_TAG}"
CSRF_COOKIE_NAME = f"rpgtools_csrf_{SITE_TAG}"
MESSAGE_STORAGE = "rpgtools.web.cookies.MessageStorage"
CSRF_FAILURE_VIEW = "rpgtools.web.errors.csrf_failure"

# Lock out a username at one address, so that one forgetful player locks out nobody else.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "rpgtools.web.throttles.address_of"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "throttles": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "throttles",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

DATA_UPLOAD_MAX_NUMBER_FILES = limits.FILES_AT_ONCE
FILE_UPLOAD_MAX_MEMORY_SIZE = 64_000  # bytes; more waits on disk, as many may be arriving at once

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "rpgtools.web.bundles.BundleFinder",
]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}}
SERVESTATIC_MINIFY = True  # as the files are collected, so that comments cost a phone nothing

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "brief": {"()": "rpgtools.server.logs.Brief"},
        "no_tokens": {"()": "rpgtools.server.logs.NoTokens"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["brief", "no_tokens"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        # Below this level they log every address that they send to.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
    },
}
