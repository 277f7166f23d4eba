import pytest
from django.core.exceptions import ImproperlyConfigured

from rpgtools.ops import environment


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://RPG.example.org/", "https://rpg.example.org", "rpg.example.org"),
        ("https://rpg.example.org:443", "https://rpg.example.org", "rpg.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080", "[::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example", "xn--wrfel-kva.example"),
    ],
)
def test_the_public_url_is_read_as_a_browser_writes_it(monkeypatch, given, origin, host):
    monkeypatch.setenv("RPGTOOLS_PUBLIC_URL", given)
    assert environment.public_url() == (origin, host)


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        (environment.public_url, "RPGTOOLS_PUBLIC_URL", "rpg.example.org"),
        (environment.public_url, "RPGTOOLS_PUBLIC_URL", "https://example.org/rpg/"),
        (environment.public_url, "RPGTOOLS_PUBLIC_URL", "https://example.org:port"),
        (environment.public_url, "RPGTOOLS_PUBLIC_URL", "https://*"),
        (environment.proxies, "RPGTOOLS_PROXIES", "nginx"),
        (environment.throttle_scale, "RPGTOOLS_THROTTLE_SCALE", "0"),
        (environment.postgresql, "DATABASE_URL", "mysql://ann:hunter22@localhost/rpg"),
        (environment.postgresql, "DATABASE_URL", "postgres://ann:hunter22@localhost:port/rpg"),
        (environment.postgresql, "DATABASE_URL", "postgres://ann:hunter22@localhost"),
        (environment.postgresql, "DATABASE_URL", "hunter22"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_repeated(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter22" not in str(refusal.value)


def test_database_urls_as_the_docs_and_hosting_firms_write_them(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres:///rpgtools")
    assert environment.postgresql().items() >= {"NAME": "rpgtools", "HOST": ""}.items()
    monkeypatch.setenv("DATABASE_URL", "postgresql://ann:p%40ss@localhost:5/rpg?sslmode=require")
    database = environment.postgresql()
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("p@ss", "require")
