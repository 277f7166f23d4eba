"""Anyone may open a demo, which is over a thousand statements."""

from collections import Counter

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from rpgtools.campaigns.models import Campaign
from tests.table import words

pytestmark = pytest.mark.django_db


def test_it_is_written_in_short_transactions():
    statements = Counter()

    def count(execute, *arguments):
        statements[next(iter(connection.savepoint_ids), None)] += 1
        return execute(*arguments)

    with connection.execute_wrapper(count):
        assert Client().post(reverse("demo"), {"game": "arabian"}).status_code == 302
    del statements[None]
    assert statements.total() > 500
    assert max(statements.values()) <= 120


def test_a_double_tap_leaves_one():
    tap = {"game": "brawn", "key": "one-key-for-both-taps"}
    first, second = (Client().post(reverse("demo"), tap).url for _ in range(2))
    assert first == second == Campaign.with_hidden.get().get_absolute_url()


@pytest.mark.parametrize(
    ("role", "hint"), [("gm", "Start with “Settle”"), ("player", "Choose how")]
)
def test_it_opens_with_a_hint_at_what_to_try(role, hint):
    assert hint in words(Client().post(reverse("demo"), {"game": "brawn", "do": role}, follow=True))
