"""Proposals, as their pages send them."""

import re

from greffe.cli.web.forms.model import digest
from support.pictures import drawn


def making(ticket, **cells):
    """Each cell has its new value or, if it held one, its old and its new."""
    pairs = {name: to if isinstance(to, tuple) else ("", to) for name, to in cells.items()}
    changes = {name: {"over": digest(was), "value": to} for name, (was, to) in pairs.items()}
    return {"ticket": ticket, "changes": changes}


def propose(link, ticket, **cells):
    return link.post("proposals", json=making(ticket, **cells))


def asked(link, ticket):
    return link.post("proposals/draft", json=making(ticket)).json()


def upload(link, ticket):
    return link.post(f"pictures?ticket={ticket}", content=drawn(7)).json()["picture"]


def waiting(server):
    return [int(n) for n in re.findall(r'id="proposal-(\d+)"', server.gm.get().text)]


def answer(server, number, **more):
    return server.gm.post("proposals/answer", json={"proposal": number, **more})
