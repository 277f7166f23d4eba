"""Static files, then live streams, then Django. `rpgtools serve` prepares what this needs."""

import os

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgtools.settings")
django_application = get_asgi_application()

from rpgtools.live.asgi import Streams  # noqa: E402  (its models need Django set up)

application = ServeStaticASGI(
    Streams(django_application), root=settings.STATIC_ROOT, prefix=settings.STATIC_URL
)
