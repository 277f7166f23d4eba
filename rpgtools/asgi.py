"""The ASGI entry point: static files, the size limit and live streams, in front of Django.

It expects the static files and the database that `rpgtools serve` prepares.
"""

import gc
import os
import sys

import django
from django.conf import settings
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgtools.settings")
django.setup(set_prefix=False)

# These need Django set up.
from rpgtools.live.asgi import Streams  # noqa: E402
from rpgtools.server import size_limit  # noqa: E402
from rpgtools.server.chores import Chores  # noqa: E402
from rpgtools.server.request_queue import QueuedHandler  # noqa: E402
from rpgtools.web import addresses  # noqa: E402

settings.ALLOWED_HOSTS += addresses.own_names()
application = ServeStaticASGI(
    Chores(size_limit.SizeLimit(Streams(QueuedHandler()))),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    allow_all_origins=False,
    mimetypes={".webmanifest": "application/manifest+json"},
)

# A page makes thousands of short-lived objects. By default Python would look them over for cycles
# dozens of times, and now and then stop every request to look over all of Django as well.
gc.collect()  # or what migrating left behind would be kept for good
gc.freeze()
gc.set_threshold(10_000, 10, 10)

# After each query a request waits for the interpreter, which a busy thread such as an import gives
# up only this often. At the default of 5 ms, those waits would add up to most of a second.
sys.setswitchinterval(0.001)
