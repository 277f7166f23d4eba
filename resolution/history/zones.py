from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest


def zone_of(request: HttpRequest) -> tzinfo:
    """The reader's time zone, which static/js/page.js keeps in a cookie."""
    try:
        return ZoneInfo(request.COOKIES.get("rpgtools_zone", "UTC")[:64])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
