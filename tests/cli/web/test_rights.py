"""What each kind of link may do, walked from the registers of routes and of verbs."""

from urllib.parse import urlsplit

import pytest

from greffe.cli.terminal.dispatch import register
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.parsing.verb import Effect
from greffe.cli.web.routes.app import ROUTES
from support.server import Server, new_evening, refusal

FORBIDDEN = (403, "forbidden")

READING = {("GET", path) for path in ("", "state", "events", "log", "recap", "audit")}
READING |= {("GET", "pictures/{picture}"), ("POST", "pictures")}
PROPOSING = {("GET", "propose")}
PROPOSING |= {("POST", f"proposals{path}") for path in ("", "/draft", "/withdrawal")}
NOTEBOOK = {("GET", "notebook"), ("GET", "book")}
OPEN_ROUTES = {
    "seat": READING
    | PROPOSING
    | NOTEBOOK
    | {("POST", "commands"), ("POST", "actions"), ("POST", "preview")},
    "table": READING
    | PROPOSING
    | {("GET", "join"), ("GET", "requests"), ("POST", "requests"), ("POST", "withdrawals")},
}

# Each verb that a seat may send: a line of it, and the options that it may add.
POINTS = "--corpus --energie --spiritus"
SHARED = {
    "decline": ("{me}", ""),
    "dice": ("1d6", "--dice --for --dd --gm"),  # Without --secret, --gm changes nothing.
    "word": ("fog", ""),
    "dispute": ("2 unfair", ""),
    "note": ("hello", "--secret --quote"),
}
OPEN_VERBS = {
    "hyde": SHARED
    | {
        "roll": ("{me} mental", "--vs --using --combat --for --dice"),
        "answer": ("{me}", "--dice"),
        "joker": ("{me}", "--die --dice"),
        "wear": ("{me} lame --hidden", "--visible"),
    },
    "dystopie": SHARED
    | {
        "roll": ("{me} agilite tir", f"{POINTS} --manoeuvre --power --for --dice"),
        "attack": ("{me} drone agilite", f"{POINTS} --manoeuvre --power --weapon --for --dice"),
        "defend": ("{me} agilite esquive", f"{POINTS} --manoeuvre --for --dice"),
        "answer": ("{me}", f"{POINTS} --power --dice"),
        "act": ("{me} simple dives", ""),
        "surge": ("{me}", POINTS),
        "shrug": ("{me}", POINTS),
        "use": ("{me} lecture", f"{POINTS} --for"),
        "dose": ("{me} flash", ""),
        "next": ("", ""),
    },
}
FILE_OPTIONS = {"-o", "--output", "--sortie", "--picture", "--image", "--portrait"}
PLAYERS = {"hyde": ("ada", "theo"), "dystopie": ("kade", "nyx")}
OPENINGS = {
    "hyde": "",
    "dystopie": """
        define power Lecture --kind psyconscience --cost 2
        define drug Flash --extra 1 --scenes 2
        fight kade nyx --dice 10,1
    """,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(new_evening(tmp_path_factory.mktemp("rights")).path, throttled=False) as server:
        yield server


def verbs_of(game):
    """Each verb, with all the ways to spell it."""
    for place in (None, game):
        for _module, verb in register.all_verbs(place):
            yield verb, [name.split() for name in (verb.name, *register.french_for(place, verb))]


def options_of(verb, who):
    """Each spelling of each option, with a value, and the option's first name."""
    for spelling, option in verb.options.items():
        value = [] if option.is_flag else [who if option.metavar == "WHO" else "2"]
        yield [spelling, *value], option.opts[0]


def status(link, method, path):
    with link.stream(method, path) as response:
        return response.status_code


@pytest.mark.parametrize("role", OPEN_ROUTES)
def test_a_players_link_takes_its_own_routes_and_no_other(server, role):
    link = server.table if role == "table" else server.seats["ada"]
    assert {route for route in ROUTES if status(link, *route) != 403} == OPEN_ROUTES[role]


def test_the_gm_takes_every_route_but_those_by_which_a_phone_asks(server):
    refused = {route for route in ROUTES if status(server.gm, *route) == 403}
    assert refused == (OPEN_ROUTES["table"] - READING) | NOTEBOOK


def test_an_unknown_key_finds_no_route(server):
    for key in ("0" * 32, server.gm.key[:-1], server.table.key.upper(), "é", "%00", "%ED%A0%80"):
        assert {status(server.link(key), *route) for route in ROUTES} == {404}


@pytest.mark.parametrize("host", [None, "localhost", "table.example", "{gm}"])
def test_on_the_players_port_the_gms_link_leads_nowhere_whatever_the_headers(server, host):
    headers = {"host": host.format(gm=urlsplit(server.gm.url).netloc)} if host else {}
    stray = server.link(server.gm.url)
    for method, path in (*ROUTES, ("GET", "download?format=backup")):
        with stray.stream(method, path, headers=headers) as response:
            assert response.status_code == 404
    assert server.client.get(f"/{stray.key}", headers=headers).status_code == 404
    assert server.gm.get("state", headers=headers).status_code == 200
    assert server.seats["ada"].get("state", headers=headers).status_code == 200


@pytest.mark.parametrize("game", OPEN_VERBS)
def test_every_verb_and_option_is_open_to_the_links_that_the_manual_names(game, request):
    gm, (me, other) = request.getfixturevalue(game).play(OPENINGS[game]), PLAYERS[game]
    with Server(gm.path, throttled=False) as server:
        seat = server.seat(me)
        assert OPEN_VERBS[game].keys() <= {verb.name for verb, _names in verbs_of(game)}
        for verb, names in verbs_of(game):
            assert refusal(server.table.send(verb.example)) == FORBIDDEN
            if verb.name in OPEN_VERBS[game]:
                walk_an_open_verb(server, verb, names, OPEN_VERBS[game][verb.name], me, other)
                continue
            rest = words.split(verb.example)[len(names[0]) :]
            for name in names:
                assert refusal(seat.send([*name, *rest])) == FORBIDDEN, name
        for verb, names in verbs_of(game):
            walk_as_the_gm(server.gm, verb, names, me)
        assert server.complaints == ""
    assert gm("verify")["ok"]
    others = [path.name for path in gm.path.parent.iterdir() if gm.path.name not in path.name]
    assert others == [f"{game}-backups"]


def walk_an_open_verb(server, verb, names, rights, me, other):
    seat, (line, allowed) = server.seat(me), rights
    own = line.format(me=me).split()
    for name in names:
        assert seat.send([*name, *own]).status_code in (200, 409), name
        if verb.name == "next":
            server.seat(other)(name)  # The turn comes back.
        if "{me}" in line:
            refused = refusal(seat.send([*name, *line.format(me=other).split()]))
            # Words that do not fit the other's sheet, or call, make no action to forbid.
            assert refused in (FORBIDDEN, (409, "unknown_name"), (409, "not_called")), name
    for option, known_as in options_of(verb, me):
        rest = own[1:] if known_as == "--all" else own
        sent = seat.send([*names[0], *rest, *option])
        # A line that makes no action is a bad command, whoever sends it.
        expected = (200, 400, 409) if known_as in allowed.split() else (400, 403)
        is_unread = refusal(sent) == (409, "unknown_name")
        assert sent.status_code in expected or is_unread, (verb.name, option, sent.text)


def walk_as_the_gm(link, verb, names, me):
    rest = words.split(verb.example)[len(names[0]) :]
    lines = [[*name, *rest] for name in names]
    options = {known_as: option for option, known_as in options_of(verb, me)}
    lines += ([*names[0], *rest, *option] for option in options.values())
    for line in lines:
        reaches_a_file = verb.effect in (Effect.OTHER, Effect.IMPORTS) or FILE_OPTIONS & {*line}
        expected = (403,) if reaches_a_file else (200, 400, 409)
        sent = link.send(line)
        # An example that names the other game's characters is refused before its file is asked for.
        assert sent.status_code in expected or refusal(sent) == (409, "unknown_name"), line


def test_no_refusal_tells_a_seat_what_is_sealed_or_hidden(dystopie):
    dystopie.play("add Ulysse --npc --secret --physical Force=2 --velocity 1")
    with Server(dystopie.path) as server:
        kade = server.seat("kade")
        for line, true, false in (
            ("roll milicien {}", "force", "ruse"),
            ("attack milicien kade force --weapon {}", "matraque", "sabre"),
            ("attack kade {} agilite", "ulysse", "zephyr"),
            ("note x --secret --about {}", "ulysse", "zephyr"),
            ("introduce {}", "ulysse", "zephyr"),
        ):
            one, other = (kade.send(line.format(word)) for word in (true, false))
            assert one.status_code == other.status_code >= 400
            assert one.text.replace(true, false) == other.text.replace(true, false), line


def test_a_seat_passes_only_its_own_turn(dystopie):
    with Server(dystopie.play("fight kade nyx --dice 10,1").path) as server:
        kade, nyx = server.seat("kade"), server.seat("nyx")
        assert refusal(nyx.send("next")) == FORBIDDEN
        assert kade("next")["entry"] == 8
        assert refusal(kade.send("next")) == FORBIDDEN
        assert refusal(nyx.send("nyx agi 2")) == FORBIDDEN
        assert nyx("nyx agi")["roll"]["source"] == "drawn"


@pytest.mark.parametrize(
    "line",
    [
        *("ada m 9", "ada m 9 3,4", "ada m --dd=9", "ada m -c", "ada m -ac", "ada m -b1"),
        *("ada m —dd 9", "hyde roll ada m 9", "greffe ada m 9", "ada +1", "ada -1 calm"),
        *("theo m", "th m", "roll Theo Sutcliffe m", "all m", "tous m", "roll all m"),
        *("amend ada m", "amend 3 note x", "odds ada m", "chances ada m", "corriger ada m"),
        *("note x --quote theo", "note x --secret --quote theo", "note x --to ada"),
        *("2d6 --secret", "/r 2d6 --secret", "status --gm", "notes --gm", "unseat theo"),
    ],
)
def test_no_short_form_or_wrapper_gives_a_seat_more(server, line):
    before = server.gm.state()["entries"]
    assert refusal(server.seats["ada"].send(line)) == FORBIDDEN
    assert server.gm.state()["entries"] == before


@pytest.mark.parametrize("line", ["ada m", "ada m 3,4", "Ada Quinn mental", "2d6", "/r 2d6"])
def test_a_seat_may_roll_in_short(server, line):
    assert server.seats["ada"](line)["by"] == "ada"


def test_a_seat_speaks_in_its_characters_name(server):
    mei = server.seats["mei"]
    assert mei("note hello")["command"]["speaker"] == "mei"
    assert mei("word fog")["command"]["by"] == "Mei Kowalski"
    assert mei("dispute 2 unfair")["command"]["by"] == "Mei Kowalski"


def test_a_seat_answers_on_the_terms_of_its_call(server):
    server.gm("call theo m 9 -c")
    assert [call["who"] for call in server.table.state()["calls"]] == ["theo"]
    assert refusal(server.seats["mei"].send("answer theo")) == FORBIDDEN
    assert server.seats["theo"]("answer theo --dice 3,4")["roll"]["target"] == 9
    assert refusal(server.seats["theo"].send("answer theo")) == (409, "not_called")


@pytest.mark.parametrize(
    "line",
    [
        *("-f other.greffe ada m", "ada m --file=other.greffe", "ada m --fichier other.greffe"),
        *("amend ada m -f other.greffe", "recap -o out.html", "export -o out.csv"),
        *("run script.txt", "run -", "hyde run -", "backup out.bak", "play", "serve"),
        *("note -", "note --secret -", "reword 2 -", "amend note -"),
    ],
)
def test_no_link_reaches_a_file_or_the_terminal(server, line):
    server.gm("note last")
    for link in (server.gm, server.seats["ada"], server.table):
        assert refusal(link.send(line)) == FORBIDDEN


@pytest.mark.parametrize("line", ["amend run script.txt", "odds export -o out.csv", "log -o out"])
def test_no_wrapper_takes_the_gm_to_a_file(server, line):
    assert refusal(server.gm.send(line)) == (400, "usage")


def test_drawn_only_refuses_a_seats_physical_dice_however_they_are_typed(hyde):
    with Server(hyde.play("call ada m 9").path, "--drawn-only") as server:
        ada = server.seats["ada"]
        for line in ("ada m 3,4", "ada m -d 3,4", "answer ada 3,4", "joker ada 6", "d6 --dice 1"):
            assert refusal(ada.send(line)) == FORBIDDEN, line
        assert ada("answer ada")["roll"]["source"] == "drawn"
        assert server.gm("theo m 9 3,4")["roll"]["dice"] == [3, 4]
