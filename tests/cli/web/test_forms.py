"""Every action of the register has a form on the GM's screen, and the form does what it says."""

import json
from urllib.parse import parse_qs

import pytest
from msgspec.structs import replace

from greffe.cli.web.forms import derived, mending, wording
from greffe.cli.web.forms.controls import shape_of
from greffe.cli.web.forms.model import shortcut
from greffe.cli.web.pages import entry
from greffe.cli.web.pages.gm import search
from greffe.cli.web.pages.gm.panels import PANELS, panel
from greffe.cli.web.pages.rendering import draw
from greffe.cli.web.routes import dialogs
from greffe.domain.games import GAMES, game_named
from greffe.projections.text.language import LANGUAGES, speaking
from greffe.replays.actions.register import actions_of, read_action
from greffe.replays.application.roles import GM
from greffe.replays.application.service import Application
from greffe.replays.errors import refusals_worded
from support.screen import action_of, buttons, controls, form_of, parsed, piece, submit
from support.server import Server

# Each step is an action, whom it is for, and what is filled in. Entry 7 is a note, and 8 a roll.
SHARED = [
    ("adversaries.move", "", {"group": "Voss", "scene": "Hall"}),
    ("introduce", "", {"group": "Voss"}),
    ("dispute", "", {"entry": "8", "text": "Too hard", "by": "Zoe"}),
    ("verdict", "", {"entry": "8", "upheld": "true", "text": "It stands"}),
    ("reword", "", {"entry": "7", "text": "--a bell"}),
    ("retract", "", {"entry": "7"}),
    ("strike", "", {"entry": "7"}),
    ("note", "", {"text": "A door", "speaker": "Zoe"}),
    ("note.secret", "", {"text": "A key"}),
    ("note.reword", "", {"number": "1", "text": "A map"}),
    ("note.reveal", "", {"number": "1"}),
    ("note.secret", "", {"text": "A smell", "to": "Zoe", "scene": "Hall"}),
    ("note.move", "", {"number": "2", "scene": "Hall"}),
    ("note.send", "", {"number": "2"}),
    ("note.retract", "", {"number": "2"}),
    ("scene", "", {"title": "The hall"}),
    ("leave", "Zoe", {}),
    ("enter", "Zoe", {}),
    ("cut", "", {"title": "The roof", "cast": "Zoe"}),
    ("word", "", {"word": "fog"}),
    ("dice", "", {"expression": "2d6+1"}),
    ("dice.secret", "", {"expression": "d6"}),
    ("mark", "Zoe", {"mark": "Soaked"}),
    ("mark", "Zoe", {"mark": "Dazed", "lasts.count": "2", "lasts.unit": "scenes"}),
    ("unmark", "Zoe", {"mark": "Soaked"}),
    ("counter", "Zoe", {"name": "coins", "amount": "5"}),
    ("counter", "Zoe", {"name": "coins", "amount": "0", "sets": "true"}),
    ("unseat", "Zoe", {}),
    ("absent", "Zoe", {}),
    ("chapter.end", "", {}),
    ("session.end", "", {}),
    ("note", "", {"text": "They fled", "summary": "true"}),
    ("scenario", "", {"title": "Next"}),
    ("session.start", "", {"title": "Again", "date": "2026-01-31"}),
]
OWN = {
    "hyde": [
        ("hyde.roll", "Zoe", {"trait": "mental", "dd": "15", "dice": "1,2"}),
        ("hyde.joker", "Zoe", {"die": "1"}),
        ("call", "Everyone", {"trait": "social", "dd": "9"}),
        ("decline", "Zoe", {}),
        ("hyde.wear", "Zoe", {"gear": "Cane", "visible": "true"}),
        ("hyde.up", "Zoe", {"steps": "3", "why": "fear"}),
        ("hyde.down", "Zoe", {"why": "calm"}),
        ("hyde.resist", "Zoe", {"text": "She stays"}),
        ("hyde.humanity", "", {}),
        ("hyde.up", "Zoe", {"steps": "6", "why": "fear"}),
        *(("hyde.hide", "Zoe", {"text": act}) for act in ("A theft", "A lie", "A fire")),
        ("hyde.prolong", "Zoe", {}),
        ("hyde.revert", "Zoe", {}),
        ("call", "Zoe", {"trait": "social", "dd": "9"}),
    ],
    "dystopie": [
        ("dystopie.define.manoeuvre", "", {"name": "Feint", "manoeuvre.kind": "melee"}),
        ("dystopie.define.power", "", {"name": "Arc", "power.kind": "cyber", "power.cost": "1"}),
        ("dystopie.define.drug", "", {"name": "Neon", "drug.addiction": "1"}),
        ("dystopie.use", "Nyx", {"power": "Arc"}),
        ("dystopie.dose", "Nyx", {"drug": "Neon"}),
        ("dystopie.wean", "Nyx", {"drug": "Neon"}),
        ("dystopie.roll", "Kade", {"characteristic": "Agilité", "skill": "Tir"}),
        ("call", "Everyone", {"characteristic": "Agilité"}),
        ("decline", "Kade", {}),
        ("dystopie.fight", "", {"group": "Kade\nMilicien", "dice": "10,1"}),
        (
            "dystopie.attack",
            "Milicien",
            {"target": "Kade", "characteristic": "Force", "skill": "Mêlée", "dice": "1,2"},
        ),
        ("dystopie.defend", "Kade", {"characteristic": "Agilité", "skill": "Esquive"}),
        ("dystopie.act", "Kade", {"action": "simple", "text": "Ducks"}),
        ("dystopie.surge", "Kade", {"points.corpus": "1"}),
        ("dystopie.delay", "Kade", {"after": "Milicien"}),
        ("dystopie.next", "", {}),
        ("dystopie.wound", "Kade", {"damage": "2"}),
        ("dystopie.shrug", "Kade", {"points.corpus": "1"}),
        ("dystopie.heal", "Kade", {}),
        ("dystopie.fight.end", "", {}),
        ("dystopie.restore", "Kade", {"points.corpus": "1", "why": "a meal"}),
        ("dystopie.drain", "Kade", {"points.corpus": "1"}),
        ("dystopie.rest", "", {}),
    ],
}
OPENINGS = {
    "hyde": """
        add Zoe --mental 2 --physique 1 --social 0 --gear Cane --talent Lockpicking=1
        word one
        word two
        word three
        note A bell
        roll zoe m 9 --dice 3,4
        add Voss --npc --secret --mental 2 --physique 2 --social 2
    """,
    "dystopie": """
        note A bell
        roll kade agilité --dice 3,4,5
        add Zoe --physical Agilité=2
        add Voss --npc --secret --skill Tir=5
    """,
}


def presets(route):
    return [json.loads(value) for (value,) in parse_qs(route.partition("?")[2]).values()]


def open_form(link, kind, who=""):
    """By the search field's actions, and then whom it is for."""
    routes = buttons(piece(link, "search")).values()
    (route,) = (route for route in routes if presets(route)[0]["type"] == kind)
    drawer = piece(link, route)
    return (piece(link, buttons(drawer)[who]) if who else drawer).find(".//form")


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_done_by_its_form_or_is_listed_as_having_none(game, request):
    gm, done = request.getfixturevalue(game).play(OPENINGS[game]), set()
    with Server(gm.path) as server, Application(gm.path) as application:

        def heads():
            return application.view(GM).entries, application.screen_entries

        def record(form, answers=None):
            before, answer = heads(), submit(server.gm, form, answers)
            assert answer.status_code == 200, (action_of(form, answers), answer.text)
            assert heads() > before, answers
            return answer.json()

        def do(kind, who, answers):
            done.add(kind)
            if about := {name: int(answers[name]) for name in answers.keys() & {"entry", "number"}}:
                form = piece(server.gm, shortcut("", kind, **about).route).find(".//form")
                return record(form, {name: answers[name] for name in answers.keys() - about})
            return record(open_form(server.gm, kind, who), answers)

        record(piece(server.gm, "entry?entry=8").find(".//*[@id='amend-8']"), {"label": "luck"})
        do("undo", "", {"entry": str(server.gm("mark zoe Late")["entry"])})
        do("reveal", "", {"entry": str(server.gm("dice d6 --secret")["entry"])})
        for step in OWN[game]:
            do(*step)
        forms = parsed(server.gm.get().text).iterfind(".//form[@data-action]")
        answers = (one for one in forms if json.loads(one.get("data-action")).get("call"))
        record(next(answers))
        record(form_of(piece(server.gm, "panel?name=prep"), "scene.plan"), {"title": "Hall"})
        for step in SHARED:
            do(*step)
        rules = piece(server.gm, "panel?name=prep").findall(".//form[@class='setting']")
        assert len(rules) == len(game_named(game).house_rules)
        for rule in rules:
            choices = (*rule.iter("option"), *rule.iterfind(".//*[@aria-pressed='false']"))
            other = next(one for one in choices if "selected" not in one.attrib)
            record(rule, {"value": other.get("value")})
    assert done.isdisjoint(derived.NOT_LISTED)
    assert done | derived.NOT_LISTED.keys() == actions_of(game).keys()
    assert [kind for kind in done if wording.title(game, kind) == kind] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_controls_are_the_actions_fields_and_a_new_one_needs_no_wording(game, request):
    gm = request.getfixturevalue(game)
    with Application(gm.path) as application:
        view, kind = application.view(GM), "session.start"
        form = parsed(dialogs.form(view, {"type": kind}, {})).find(".//form")
    names = {control.get("name") for control in controls(form)}
    assert names == {field.name for field in shape_of(game, kind).fields}
    assert wording.field_spec(game, kind, "new_field").label == "New field"


def test_a_title_or_a_text_is_never_read_as_anything_else(hyde):
    hyde("add Cuthbert --mental 1 --physique 1 --social 1")
    with Server(hyde.path) as server:
        submit(server.gm, open_form(server.gm, "cut"), {"title": "Social", "cast": "ada"})
        submit(server.gm, open_form(server.gm, "note"), {"text": "-"})
    with Application(hyde.path) as application:
        view = application.view(GM)
        assert view.table.scene.title == "Social"
        assert view.moment(view.entries).entry.command.text == "-"


def test_a_seat_answers_a_call_whose_label_was_reworded_and_sees_only_the_new_one(hyde):
    hyde(f"reword {hyde('call ada m 9 --for ZEBRA')['entry']} Cellar")
    with Server(hyde.path) as server:
        page = server.seat("ada").get().text
        assert "ZEBRA" not in page
        answer = submit(server.seat("ada"), parsed(page).find(".//form[@id='answer']"))
        assert answer.status_code == 200, answer.text
        assert "ZEBRA" not in server.seat("ada").get("log").text


@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_a_seat_is_one_that_it_may_send(game, request):
    gm = request.getfixturevalue(game)
    gm.play(
        "roll crispin m 15 --dice 1,2"
        if game == "hyde"
        else "define drug Neon\n wound kade 1\n fight kade milicien --dice 10,1"
    )
    with Server(gm.path) as server, Application(gm.path) as application:
        table, name = application.table, "crispin" if game == "hyde" else "kade"
        who = table.named(name).id
        forms = parsed(server.seat(name).get().text).findall(".//form[@data-action]")
    assert len(forms) > 4
    for form in forms:
        due = {c.get("name"): c.get("value") or "d6" for c in form.findall(".//*[@required]")}
        sent = action_of(form, due)
        signed = sent | {"speaker": who} if sent["type"].startswith("note") else sent
        assert read_action(game, signed).open_to(who, table), sent


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_button_of_a_demo_opens_something(game, language, demo):
    gm = demo(game)
    with speaking(language), Application(gm.path, gm.world) as application:
        view = application.view(GM)
        pages = [dialogs.menu(view, who) for who in view.table.characters]
        pages.append(search.found(view, ""))
        pages += [panel(application, name, None) for name in PANELS]
        opened = set()
        while pages:
            for button in parsed(pages.pop()).findall(".//*[@data-form]"):
                if (route := button.get("data-form")) not in opened and route.startswith("form"):
                    opened.add(route)
                    page = dialogs.form(view, *[*presets(route), {}][:2])
                    assert "<form" in page or "data-form" in page, route
                    pages += [page] * ("data-form" in page)
    assert len(opened) > len(actions_of(game))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_entry_of_a_demo_opens_and_each_roll_may_be_supposed(game, language, demo):
    gm = demo(game)
    with speaking(language), Application(gm.path, gm.world) as application:
        for number in range(1, application.view(GM).entries + 1):
            drawer = parsed(entry.for_the_gm(application, number))
            assert form_of(drawer, "dispute") is not None
            for form in drawer.findall(f".//form[@id='suppose-{number}']"):
                with refusals_worded():
                    assert dialogs.preview(application, read_action(game, action_of(form)), number)


@pytest.mark.parametrize("game", GAMES)
def test_an_entrys_own_form_gives_the_same_command(game, demo):
    gm, compared = demo(game), 0
    with Application(gm.path, gm.world) as application:
        view = application.view(GM)
        for number in range(1, view.entries + 1):
            moment = view.moment(number)
            if form := mending.own_form(moment):
                compared += 1
                drawn = parsed(draw("body", form, library="forms")).find(".//form")
                again = read_action(game, action_of(drawn))
                if call := getattr(moment.entry.command, "call", None):
                    again = replace(again, call=call)  # An amendment goes on answering it.
                assert again == moment.entry.command
    assert compared > 20
