"""Where the server listens, and the address at which phones find it."""

import errno
import os
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

from greffe.cli.errors import UsageError
from greffe.projections.text.language import _
from greffe.replays.errors import GreffeError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
FIRST_PORT, LAST_PORT = 1888, 65535

_PORTS_TRIED = 100
_URL_LENGTH = 300
# Containers, virtual machines and private networks give addresses that no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "hyper-v", "tun", "tap")


def listen(host: str, asked: int | None, last: int | None = None) -> socket.socket:
    """On the port asked for, or else on the campaign's last, 1888 or the next free one."""
    usual = [*filter(None, [last]), *range(FIRST_PORT, FIRST_PORT + _PORTS_TRIED)]
    for port in usual if asked is None else [asked]:
        try:
            return _bound(host, port)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise GreffeError(
                    "port", _("The server cannot listen: {cause}.", cause=error.strerror)
                ) from error
    message = _("Port {port} is taken or reserved. Choose another with --port.", port=port)
    raise GreffeError("port", message)


def lan_addresses() -> list[str]:
    """This machine's, the likeliest first. They come from its interfaces: no host is called."""
    return ranked(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    found = [(name.lower(), IPv4Address(address)) for name, address in interfaces]
    usable = [(name, ip) for name, ip in found if not ip.is_loopback and not ip.is_link_local]
    usable.sort(
        key=lambda pair: (
            any(word in pair[0] for word in _VIRTUAL),
            not pair[1].is_private,
            pair[1].packed[:2] != bytes([192, 168]),
        )
    )
    return [str(ip) for _name, ip in usable]


def base_url(typed: str) -> str:
    try:
        url = urlsplit(typed)
        is_plain = url.hostname and url.port != 0 and not set(typed) & set("?# ")
    except ValueError:
        is_plain = False
    fits_a_code = typed.isprintable() and len(typed) <= _URL_LENGTH
    if not (is_plain and fits_a_code) or url.scheme not in ("http", "https"):
        raise UsageError(_("--url takes an address such as https://table.example.org"))
    return typed.rstrip("/")


def _bound(host: str, port: int) -> socket.socket:
    # Without the protocol, asyncio leaves Nagle's delay on, which costs each reply 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # On Windows this would take a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
