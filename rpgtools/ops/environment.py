"""Reads the host's environment variables. A bad one stops the start with a sentence."""

import importlib.util
import ipaddress
import os
import warnings
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

ON, OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no")

env = environ.Env()
Default = TypeVar("Default", bound=int | None)


class PublicUrl(NamedTuple):
    origin: str  # as a browser writes it in the Origin header
    host: str


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    """It is on unless the host says otherwise."""
    value = text(name, "on")
    if value.lower() not in (*ON, *OFF):
        raise ImproperlyConfigured(f"{name} is “{value}”, but must be on or off.")
    return value.lower() in ON


def public_url() -> PublicUrl | None:
    if not (value := text("RPGTOOLS_PUBLIC_URL")):
        return None
    return _origin(
        value,
        f"RPGTOOLS_PUBLIC_URL is “{value}”, but must be the site's address with no path, "
        "such as https://rpg.example.org.",
    )


def discord_url() -> str:
    """The message doesn't repeat it: a host may have pasted a whole webhook's address."""
    return _origin(
        text("RPGTOOLS_DISCORD_URL", "https://discord.com"),
        "RPGTOOLS_DISCORD_URL must be an address with no path, such as http://127.0.0.1:9000. "
        "It is for testing: webhooks are connected in a campaign's settings.",
    ).origin


def _origin(value: str, complaint: str) -> PublicUrl:
    wrong = ImproperlyConfigured(complaint)
    try:
        url = urlsplit(value)
        port, host = url.port, (url.hostname or "").encode("idna").decode()
    except ValueError:
        raise wrong from None
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if not usual_port or not host or extras or " " in host or "*" in host:
        raise wrong
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, usual_port) else f":{port}"
    return PublicUrl(f"{url.scheme}://{host}{suffix}", host)


def proxies() -> list[str]:
    """Whose X-Forwarded-For is believed."""
    listed = text("RPGTOOLS_PROXIES", "127.0.0.1, ::1").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(each, strict=False)) for each in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"RPGTOOLS_PROXIES must list IP addresses or networks: {error}."
        ) from None


def throttle_scale() -> int:
    value = text("RPGTOOLS_THROTTLE_SCALE", "1")
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(
            f"RPGTOOLS_THROTTLE_SCALE is “{value}”, but must be a whole number, 1 or more."
        )
    return int(value)


def quota(name: str, default: Default) -> int | Default:
    if not (value := text(name)):
        return default
    if not value.isdecimal() or len(value) > 9:
        raise ImproperlyConfigured(f"{name} is “{value}”, but must be a whole number, 0 or more.")
    return int(value)


def postgresql() -> dict[str, Any] | None:
    """Django's settings for DATABASE_URL. No message repeats the URL: it may hold a password."""
    if not (url := text("DATABASE_URL")):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            database: dict[str, Any] = env.db_url_config(url)
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME; "
            "unset it to use SQLite in the data folder."
        )
    if not all(map(importlib.util.find_spec, ["psycopg", "psycopg_pool"])):
        raise ImproperlyConfigured(
            "DATABASE_URL needs the PostgreSQL driver: install rpgtools with its [postgres] extra."
        )
    # Under ASGI each request has a new thread, so only a pool can reuse connections.
    pool = {"min_size": 2, "max_size": 12, "timeout": 8, "reconnect_timeout": 8}
    database["OPTIONS"] = {"pool": pool, "connect_timeout": 5, **database.get("OPTIONS", {})}
    return {**database, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
