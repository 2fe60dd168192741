"""Every byte that a player can get of a campaign, by the name of the exit that gives it."""

import re
from base64 import b64decode

from greffe.cli.web.routes.app import ROUTES
from support import readers
from support.pictures import opened


def from_the_terminal(gm, pc, searched, more=()):
    """`more` has lines that the register cannot guess."""
    entries = range(1, gm("status")["entries"] + 1)
    lines = [
        *(line.strip() for _verb, line in readers.views(gm, pc, searched)),
        *(f"{verb} {n}" for verb in ("audit", "sheet --at") for n in entries),
        *(f"recap --all {option}" for option in ("", "--story", f"--for {pc} --format html")),
        *("sheet -o out.html", "log --rolls", f"log --who {pc}", *more),
    ]
    found = {line: readers.everything(gm, line) for line in dict.fromkeys(lines)}
    return found | {"printed sheets": gm.path.with_name("out.html").read_text()}


def from_a_link(link, role):
    """Each route that reads, and the first messages of the event stream."""
    state = link.state()
    queries = {
        "audit": [f"?entry={n}" for n in range(1, state["entries"] + 1)],
        "log": ["", f"?after={state['entries'] // 2}"],
        "recap": ["", "?session=1"],
    }
    found = {}
    for (method, path), route in ROUTES.items():
        if method == "GET" and role in route.roles and path != "events":
            for query in queries.get(path, ["", "?lang=fr"]):
                response = link.get(path + query)
                assert response.status_code < 500, (path + query, response.text)
                found[f"{role} /{path}{query}"] = f"{response.headers}{response.text}"
    for last_seen in (None, 0, state["entries"] - 2):
        with link.events(last_seen) as events:
            found[f"{role} /events after {last_seen}"] = str(events.welcome)
    return found


def colours_in(text):
    """The colour of each JPEG that a document holds, to the nearest 32, however it was scaled."""
    for encoded in re.findall(r"data:image/jpeg;base64,([\w+/=]+)", text):
        colour = opened(b64decode(encoded)).convert("RGB").resize((1, 1)).getpixel((0, 0))
        yield tuple(round(value / 32) * 32 for value in colour)
