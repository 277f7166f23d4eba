"""A page that has lost a reply asks what became of its action."""

import pytest
from django.test import Client


@pytest.mark.parametrize(("message", "done"), [("Hello", True), ("", False)])
def test_only_an_action_that_was_accepted_is_done(table, message, done):
    table.post(table.ann, table.url("say"), do="say", message=message, audience="table", key="k1")
    assert table.get(table.ann, "/arrived/k1/").json() == {"done": done, "led_to": ""}
    assert not table.get(table.ann, "/arrived/k2/").json()["done"]


def test_a_stranger_learns_nothing(table):
    table.post(table.ann, table.url("say"), do="say", message="Hi", audience="table", key="k1")
    assert not Client().get("/arrived/k1/").json()["done"]
