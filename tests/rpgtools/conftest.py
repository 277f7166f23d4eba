import pytest
from django.core.cache import caches


@pytest.fixture
def throttled(settings):
    """The real limits, which the other tests raise."""
    settings.THROTTLE_SCALE = 1
    caches["throttles"].clear()
