"""The real settings, with the floor's addresses added."""

from rpgtools.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site.floor"
ASGI_APPLICATION = "benchmarks.site.asgi.application"
