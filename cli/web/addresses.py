"""Where the server listens, and the address at which phones find it."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct

from greffe.cli.errors import UsageError
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
FIRST_PORT, LAST_PORT = 1888, 65535

_PORTS_TRIED = 100
_URL_LENGTH = 300
# Containers, virtual machines and private networks give addresses that no phone can reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "podman", "vmnet", "vbox"),
    *("virtual", "hyper-v", "tun", "tap", "wg", "wireguard", "tailscale", "zerotier", "zt", "vpn"),
)


class Address(Struct, frozen=True):
    """One of this computer's, on the `adapter` that the system names so."""

    adapter: str
    ip: str

    @property
    def is_virtual(self) -> bool:
        return any(word in self.adapter.lower() for word in _VIRTUAL)


def listen(
    host: str, asked: int | None, last: int | None = None, *, alone: bool = True
) -> socket.socket:
    """On the port asked for, or else on the campaign's last, 1888 or the next free one.

    If `alone`, the port must be free both on this computer and on the network: macOS and Windows
    let one program have each, and the second takes connections from the first.
    """
    usual = [*filter(None, [last]), *range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED)]
    for port in usual if asked is None else [asked]:
        try:
            if alone and port:
                _bound(EVERYWHERE if host == LOOPBACK else LOOPBACK, port, listening=False).close()
            return _bound(host, port, listening=True)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise GreffeError(
                    "port", _("The server cannot listen: {cause}.", cause=error.strerror)
                ) from error
    message = _("Port {port} is taken or reserved. Choose another with --port.", port=port)
    raise GreffeError("port", message)


def lan_addresses() -> list[Address]:
    """This machine's, the likeliest first. They come from its interfaces: no host is called."""
    return ranked(
        Address(adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def ranked(found: Iterable[Address]) -> list[Address]:
    ips = {address: IPv4Address(address.ip) for address in found}
    return sorted(
        (address for address, ip in ips.items() if not ip.is_loopback and not ip.is_link_local),
        key=lambda one: (
            one.is_virtual,
            not ips[one].is_private,
            not one.ip.startswith("192.168."),
        ),
    )


def base_url(typed: str) -> str:
    if not _can_start_a_link(typed):
        raise UsageError(_("--url takes an address such as https://table.example.org"))
    return typed.rstrip("/")


def tunnel_url(pasted: str) -> str:
    """Some tunnels give only their host's name."""
    url = pasted if "://" in pasted else f"https://{pasted}"
    if not _can_start_a_link(url):
        raise UsageError(_("Paste the tunnel's address alone, such as https://table.example.org"))
    return url.rstrip("/")


def _can_start_a_link(typed: str) -> bool:
    try:
        url = urlsplit(typed)
        is_plain = bool(url.hostname) and url.port != 0 and not set(typed) & set("?# ")
    except ValueError:
        return False
    fits_a_code = typed.isprintable() and len(typed) <= _URL_LENGTH
    return is_plain and fits_a_code and url.scheme in ("http", "https")


def _bound(host: str, port: int, *, listening: bool) -> socket.socket:
    # Without the protocol, asyncio leaves Nagle's delay on, which costs each reply 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # On Windows this would take a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        if listening:
            listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
