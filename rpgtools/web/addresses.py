"""Links that are meant for another device, and this machine's addresses."""

import ipaddress
import json
import os
import re
import socket
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString, mark_safe

from rpgtools.ops import datadir

DEFAULT = "http://127.0.0.1:8000"
ANNOUNCED = "_RPGTOOLS_SERVING"  # how `serve` tells its workers where it listens
# Containers, virtual machines and VPNs: a phone in the room cannot reach these.
VIRTUAL = re.compile(
    r"docker|podman|br-|bridge|veth|virbr|lx[cd]br|cni|vmnet|vbox|u?tun|tap|wg|tailscale|zt"
    r"|.*(virtual|vmware|vpn)",
    re.IGNORECASE,
)


def shareable(request: HttpRequest, path: str) -> str:
    """A link that works on a phone, even if this browser is on the server's own machine."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if _on_loopback(request) and (nearby := _announced().get("nearby")):
        return f"{nearby}{path}"
    return request.build_absolute_uri(path)


def only_here(url: str) -> bool:
    """This link opens on the server's own machine and nowhere else."""
    return is_loopback(urlsplit(url).hostname or "")


def link(path: str) -> str:
    """A link for a command to print: to the public address, or to where the site last served."""
    try:
        last = (datadir.location() / "address").read_text().strip()
    except OSError:
        last = ""
    return f"{settings.PUBLIC_URL or last or DEFAULT}{path}"


def announce(local: str, nearby: str, names: list[str]) -> None:
    os.environ[ANNOUNCED] = json.dumps({"nearby": nearby, "names": " ".join(names)})
    (datadir.location() / "address").write_text(nearby or local)


def own_names() -> list[str]:
    """The hosts that `serve` was told to answer to, beyond those in the settings."""
    return _announced().get("names", "").split()


def on_the_lan() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces: the likeliest for a phone first."""
    found = [
        (bool(VIRTUAL.match(adapter.nice_name)), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(virtual, ip) for virtual, ip in found if not ip.is_loopback]
    usable.sort(key=lambda pair: (pair[0], pair[1].is_link_local, _home_networks_first(pair[1])))
    return list(dict.fromkeys(str(ip) for _, ip in usable))


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


def _home_networks_first(ip: ipaddress.IPv4Address) -> tuple[bool, bool]:
    return not str(ip).startswith("192.168."), not ip.is_private


def _on_loopback(request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.get_host())
    return is_loopback(host) or host == "0.0.0.0"


def _announced() -> dict[str, str]:
    announced: dict[str, str] = json.loads(os.environ.get(ANNOUNCED, "{}"))
    return announced
