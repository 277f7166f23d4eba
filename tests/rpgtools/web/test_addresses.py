from types import SimpleNamespace

import ifaddr

from rpgtools.web import addresses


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
