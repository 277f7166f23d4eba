"""Static files, the size limit, live streams, then Django. `rpgtools serve` prepares for this."""

import gc
import os

import django
from django.conf import settings
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgtools.settings")
django.setup(set_prefix=False)

from rpgtools import addresses, uploads  # noqa: E402  (these need Django set up)
from rpgtools.live.asgi import Streams  # noqa: E402
from rpgtools.turnstile import Turnstile  # noqa: E402

settings.ALLOWED_HOSTS += addresses.own_names()
application = ServeStaticASGI(
    uploads.SizeLimit(Streams(Turnstile())),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    mimetypes={".webmanifest": "application/manifest+json"},
)

# A page makes thousands of short-lived objects. By default Python would look them over for cycles
# dozens of times, and now and then stop every request to look over all of Django as well.
gc.freeze()
gc.set_threshold(10_000, 10, 10)
