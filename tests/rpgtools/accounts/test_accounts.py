import pytest
from django.test import Client
from django.urls import reverse

from characters.models import Character
from rpgtools.campaigns import seating
from rpgtools.campaigns.models import Holding, User
from tests.factories import PASSWORD, LoneCharacterFactory
from tests.markup import Page
from tests.table import Table, client_for, words

pytestmark = pytest.mark.django_db


def sign_up(client, username="ann", password=PASSWORD):
    return client.post(reverse("account"), {"username": username, "password": password})


def sign_in(client, username="ann", password=PASSWORD, **more):
    return client.post(reverse("sign_in"), {"username": username, "password": password}, **more)


def delete(client, **fields):
    return client.post(reverse("delete_account"), {"do": "delete", **fields}, follow=True)


def sits_at(client, table):
    return client.get(table.url("table")).status_code == 200


def test_a_guest_who_signs_up_keeps_their_seat_and_finds_it_on_another_device(table):
    phone, laptop = table.client(table.ann), Client()
    sign_up(phone, "Ánn")
    assert sits_at(phone, table)
    assert not sits_at(laptop, table)
    sign_in(laptop, " áNN ")
    assert sits_at(laptop, table)


def test_signing_in_brings_the_guests_seats_and_characters_along(table):
    other = Table("brawn", "Elsewhere")
    sign_up(table.client(table.ann))
    guest = client_for(other.ben)
    seating.hold(table.ann, guest.user)  # a seat that both hold
    kept = LoneCharacterFactory(owner=guest.user, name="Loner")
    sign_in(guest)
    for client in (guest, table.client(table.ann)):
        assert sits_at(client, table)
        assert sits_at(client, other)
        assert "Loner" in words(client.get(kept.get_absolute_url()))
    assert not User.objects.filter(pk=guest.user.pk).exists()


def test_a_wrong_password_merges_nothing_and_keeps_the_username(table):
    sign_up(Client())
    ben = table.client(table.ben)
    response = sign_in(ben, password="not this one")
    assert "don't match" in words(response)
    assert 'value="ann"' in response.text
    assert "not this one" not in response.text
    assert Holding.objects.get(seat=table.ben).user == ben.user


def test_one_account_never_swallows_another(table):
    sign_up(Client())
    sign_up(ben := table.client(table.ben), "ben")
    sign_in(ben)
    assert Holding.objects.get(seat=table.ben).user.username == "ben"


@pytest.mark.parametrize(
    ("username", "password", "error"),
    [
        ("ANN", PASSWORD, "is taken"),
        ("ben", "short", "at least 8"),
        ("ben", "password123", "too common"),
        ("", PASSWORD, "can't be left empty"),
        ("ß" * 31, PASSWORD, "60 characters at most"),  # which folds to twice the length
        ("b\x1ben", PASSWORD, "control characters"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_nobody(username, password, error):
    sign_up(Client())
    assert error in words(sign_up(Client(), username, password))
    assert User.objects.count() == 1


def test_signing_out_is_for_those_who_can_get_back_in(table):
    ann = table.client(table.ann)
    assert "could not get back in" in words(ann.post(reverse("sign_out")))
    sign_up(ann)
    assert ann.get(reverse("sign_out")).status_code == 405
    assert sits_at(ann, table)
    ann.post(reverse("sign_out"))
    assert not sits_at(ann, table)


def test_a_new_password_takes_the_old_one_and_signs_other_devices_out(table):
    phone, laptop = table.client(table.ann), Client()
    sign_up(phone)
    sign_in(laptop)
    change = {"password": "a guess", "new_password": "the pattern at rebma"}
    assert "not your password" in words(phone.post(reverse("account"), change))
    assert sits_at(laptop, table)
    phone.post(reverse("account"), {**change, "password": PASSWORD})
    assert sits_at(phone, table)
    assert not sits_at(laptop, table)
    assert sign_in(laptop).status_code == 422
    assert sign_in(laptop, password=change["new_password"]).status_code == 302


def test_ten_wrong_passwords_lock_that_name_at_that_address_only():
    sign_up(Client())
    sign_up(Client(), "ben")
    assert [sign_in(Client(), password="x").status_code for _ in range(10)] == [422] * 9 + [429]
    assert "Try again in 15 minutes" in words(sign_in(Client()))
    assert sign_in(Client(), "ben").status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="127.0.0.2").status_code == 302


def test_deleting_an_account_asks_first_and_leaves_the_campaign_whole(table):
    ann = table.client(table.ann)
    sign_up(ann)
    table.say(table.ann, "Remember me")
    loner = LoneCharacterFactory(owner=ann.user, name="Loner")
    (download,) = [x for x in Page(ann.get(reverse("delete_account"))).links if loner.uid in x]
    assert ann.get(download).json()["name"] == "Loner"
    assert "not your password" in words(delete(ann, password="a guess"))
    assert "account is deleted" in words(delete(ann, password=PASSWORD))
    assert not sits_at(ann, table)
    assert sign_in(ann).status_code == 422
    assert not Character.objects.filter(pk=loner.pk).exists()
    assert "Remember me" in table.page(table.gm)
    assert "Ox" in table.page(table.gm)


def test_the_last_gm_cannot_vanish(table):
    gail = table.client(table.gm)
    links = Page(gail.get(reverse("delete_account"))).links
    assert {table.url("export_campaign"), table.url("delete_campaign")} <= set(links)
    assert "only GM of The Test" in words(delete(gail))
    table.do(table.gm, seating.set_role, table.ben, gm=True)
    assert "only GM of The Test" in words(delete(gail))  # nobody holds Ben's seat yet
    table.client(table.ben)
    assert "account is deleted" in words(delete(gail))
