import logging
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from rpgtools.ops import environment
from rpgtools.server.logs import NoTokens
from rpgtools.web import addresses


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


def test_the_wifi_address_comes_before_those_of_containers_and_vpns(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "192.168.80.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.0.0.7",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses.on_the_lan() == ["10.0.0.7", "169.254.3.4", "192.168.80.1", "172.17.0.1"]


def test_links_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": ("/seat/abc123/",)})
    NoTokens().filter(record)
    assert record.getMessage() == "Failed: /seat/…/"
