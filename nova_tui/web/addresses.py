"""Where the server listens. Addresses come from this machine's own adapters, never from contacting another host."""

import errno
import os
import platform
import socket
from ipaddress import ip_address
from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.core.text import quoted
from nova_tui.phones.seats import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = ("0.0.0.0", "::")
#: Parts of the names of adapters that seldom lead to the room's Wi-Fi.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtual"),
    *("tun", "tap", "wg", "vpn", "tailscale", "zt"),
)
#: WSL2 puts 10.255.255.254 on this adapter. That address is not loopback, but no other device can reach it.
_LOOPBACK_ADAPTER = "lo"


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Address(NamedTuple):
    host: str
    adapter: str


class PortBusy(Refusal):
    """Another program listens on that port."""


def parse_endpoint(text: str) -> Endpoint:
    host, _, port = text.strip().removeprefix("http://").removesuffix("/").rpartition(":")
    host = host.removeprefix("[").removesuffix("]").lower()
    if not (host and port.isascii() and port.isdigit() and len(port) <= 5 and int(port) < 2**16):
        raise Refusal(f"{quoted(text)} is not HOST:PORT, such as 192.168.1.20:{DEFAULT_PORT}")
    return Endpoint(host, int(port))


def own_addresses() -> list[Address]:
    """This machine's IPv4 addresses, the likeliest to reach a phone first. Loopback is always last."""
    import ifaddr

    found = {
        address.ip: Address(address.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not ip_address(address.ip).is_loopback
    }
    return [*sorted(found.values(), key=_unlikeliness), Address(LOOPBACK, "this computer only")]


def reached_by(endpoint: Endpoint) -> list[Endpoint]:
    """The host names by which a browser may ask for a server at this endpoint. The link uses the first."""
    hosts = [address.host for address in own_addresses()] if endpoint.host in _EVERY_ADDRESS else [endpoint.host]
    if LOOPBACK in hosts or "localhost" in hosts:
        hosts += [LOOPBACK, "localhost"]
    return [Endpoint(host, endpoint.port) for host in dict.fromkeys(hosts)]


def is_local_only(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def is_wsl() -> bool:
    """By default, other devices cannot reach a program that runs in Windows's Linux."""
    return "microsoft" in platform.release().lower()


def listen(endpoint: Endpoint) -> socket.socket:
    """Binds the socket, since uvicorn would end the whole program if the port were busy. Raises Refusal."""
    family = socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET
    try:
        return socket.create_server(endpoint, family=family, dualstack_ipv6=endpoint.host == "::")
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise PortBusy(f"the phones cannot open at {endpoint}: another program is using that port") from None
        cause = os.strerror(number) if number in errno.errorcode else "this computer has no such address"
        raise Refusal(f"the phones cannot open at {endpoint}: {cause}") from None


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, adapter = ip_address(address.host), address.adapter.lower()
    virtual = any(part in adapter for part in _VIRTUAL)
    is_on_loopback = adapter.partition(":")[0] == _LOOPBACK_ADAPTER
    return is_on_loopback, ip.is_link_local, virtual, not ip.is_private, not address.host.startswith("192.168.")
