"""Every verb of the register has a form on the GM's screen, and the form does what it says."""

from urllib.parse import parse_qs

import pytest
from msgspec.structs import replace

from greffe.cli.terminal.dispatch.context import Context
from greffe.cli.web.forms import derived, mending
from greffe.cli.web.live.commands import Sending, request_for
from greffe.cli.web.pages.gm.panels import PANELS
from greffe.cli.web.pages.rendering import draw
from greffe.cli.web.routes import dialogs
from greffe.domain.games import GAMES
from greffe.projections.text.language import LANGUAGES, speaking
from greffe.replays.application.roles import GM
from greffe.replays.application.scope import Scope
from greffe.replays.errors import refusals_worded
from support.screen import buttons, fields, name_of, parsed, piece, words
from support.server import Server, fresh_nonce

# Each step is a verb, whom it is for, and what is filled in. Entry 7 is a note, and 8 a roll.
SHARED = [
    ("dispute", "", {"N": "8", "TEXT": "Too hard", "--by": "Zoe"}),
    ("verdict", "", {"N": "8", "upheld": "upheld", "TEXT": "It stands"}),
    ("reword", "", {"N/SN": "7", "TEXT": "--a bell"}),
    ("retract", "", {"N/SN": "7"}),
    ("strike", "", {"N": "7"}),
    ("note", "", {"TEXT": "A key", "--secret": ""}),
    ("add", "", {"NAME": "Voss", "--npc": "", "--secret": ""}),
    ("introduce", "", {"ADVERSARY": "Voss"}),
    ("edit", "Zoe", {"--about": "Tall"}),
    ("scene", "", {"TITLE": "The hall"}),
    ("leave", "", {"WHO": "Zoe"}),
    ("enter", "", {"WHO": "Zoe"}),
    ("cut", "", {"TITLE": "The roof", "--with": "Zoe"}),
    ("word", "", {"TEXT": "fog"}),
    ("dice", "", {"EXPR": "2d6+1"}),
    ("mark", "Zoe", {"TEXT": "Soaked"}),
    ("unmark", "Zoe", {"MARK": "Soaked"}),
    ("counter", "Zoe", {"NAME": "coins", "CHANGE": "+5"}),
    ("counter", "Zoe", {"NAME": "coins", "CHANGE": "-3"}),
    ("unseat", "Zoe", {}),
    ("absent", "Zoe", {}),
    ("chapter end", "", {}),
    ("session end", "", {}),
    ("summary", "", {"TEXT": "They fled"}),
    ("scenario", "", {"TITLE": "Next"}),
    ("session start", "", {"TITLE": "Again"}),
]
OWN = {
    "hyde": [
        ("roll", "Zoe", {"TRAIT": "mental", "--dd": "15", "--dice": "1,2"}),
        ("joker", "Zoe", {}),
        ("call", "Zoe", {"TRAIT": "social", "--dd": "9"}),
        ("answer", "Zoe", {"--dice": "5,6"}),
        ("call", "Everyone", {"TRAIT": "social", "--dd": "9"}),
        ("decline", "Zoe", {}),
        ("wear", "Zoe", {"GEAR": "Cane", "--visible": "--visible"}),
        ("up", "Zoe", {"STEPS": "3", "--why": "fear"}),
        ("down", "Zoe", {"--why": "calm"}),
        ("resist", "Zoe", {"TEXT": "She stays"}),
        ("humanity", "", {}),
        ("up", "Zoe", {"STEPS": "6", "--why": "fear"}),
        ("hide", "Zoe", {"TEXT": "A theft"}),
        ("hide", "Zoe", {"TEXT": "A lie"}),
        ("hide", "Zoe", {"TEXT": "A fire"}),
        ("prolong", "Zoe", {}),
        ("revert", "Zoe", {}),
        ("reveal", "", {"WHO/N/SN": "Zoe"}),
        ("rules", "", {"RULE": "rises-stack", "VALUE": "yes"}),
    ],
    "dystopie": [
        ("define manoeuvre", "", {"NAME": "Feint", "--kind": "melee", "--extra": "1"}),
        ("define power", "", {"NAME": "Spark", "--kind": "cyber", "--cost": "1"}),
        ("define drug", "", {"NAME": "Neon", "--extra": "1", "--addiction": "1"}),
        ("edit", "Nyx", {"--power": "Spark"}),
        ("use", "Nyx", {"POWER": "Spark"}),
        ("dose", "Nyx", {"DRUG": "Neon"}),
        ("wean", "Nyx", {"DRUG": "Neon"}),
        ("roll", "Kade", {"CHARACTERISTIC": "Agilité", "SKILL": "Tir"}),
        ("call", "Kade", {"CHARACTERISTIC": "Agilité"}),
        ("answer", "Kade", {}),
        ("call", "Everyone", {"CHARACTERISTIC": "Agilité"}),
        ("decline", "Kade", {}),
        ("fight", "", {"WHO": "Kade\nMilicien"}),
        (
            "attack",
            "Milicien",
            {"TARGET": "Kade", "CHARACTERISTIC": "Force", "SKILL": "Mêlée", "--dice": "1,2"},
        ),
        ("defend", "Kade", {"CHARACTERISTIC": "Agilité", "SKILL": "Esquive"}),
        ("act", "Kade", {"simple": "simple", "TEXT": "Ducks"}),
        ("surge", "Kade", {"--corpus": "1"}),
        ("next", "", {}),
        ("wound", "Kade", {"DAMAGE": "2"}),
        ("shrug", "Kade", {"--corpus": "1"}),
        ("heal", "Kade", {}),
        ("fight", "", {"--end": ""}),
        ("restore", "Kade", {"--corpus": "1", "--why": "a meal"}),
        ("rest", "", {}),
        ("note", "", {"TEXT": "A map", "--secret": ""}),
        ("reveal", "", {"N/SN": "s1"}),
        ("rules", "", {"RULE": "margin", "VALUE": "all"}),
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
    """,
    "dystopie": """
        note A bell
        roll kade agilité --dice 3,4,5
        add Zoe --physical Agilité=2
    """,
}


def open_form(link, verb, who):
    """By the buttons of the page: every command, the verb, and whom it is for."""
    queries = buttons(piece(link, "menu")).values()
    (query,) = (query for query in queries if parse_qs(query)["verb"] == [verb])
    drawer = piece(link, f"form?{query}")
    return (piece(link, f"form?{buttons(drawer)[who]}") if who else drawer).find(".//form")


def submit(link, form, answers):
    body = {"command": words(form, answers), "seen": form.get("data-seen"), "nonce": fresh_nonce()}
    return link.post("commands", json=body)


@pytest.mark.parametrize("game", GAMES)
def test_every_recording_verb_is_done_by_a_form_with_a_field_for_each_option(game, request):
    gm, verbs = request.getfixturevalue(game).play(OPENINGS[game]), derived.recording_verbs(game)
    offered = {name: set() for name in verbs}
    with Server(gm.path) as server, Context(gm.path, gm.world) as context:

        def heads():
            return context.application.view(GM).entries, context.application.screen_entries

        def record(verb, form, answers):
            before, answer = heads(), submit(server.gm, form, answers)
            assert answer.status_code == 200, (verb, answer.text)
            assert heads() > before, verb
            offered[verb] |= {"", *map(name_of, fields(form))}
            return answer.json()

        record(
            "amend",
            piece(server.gm, "entry?entry=8").find(".//form[@id='amend-8']"),
            {"--for": "luck"},
        )
        last = server.gm("mark zoe Late")["entry"]
        record("undo", open_form(server.gm, "undo", ""), {"N": str(last)})
        for verb, who, answers in [*OWN[game], *SHARED]:
            record(verb, open_form(server.gm, verb, who), answers)
        whisper = server.gm("note A smell --to zoe --scene Hall")["id"]
        record("send", open_form(server.gm, "send", ""), {"SN": whisper})
    assert [name for name in verbs if not offered[name]] == []
    lacking = [
        (name, option.opts[0])
        for name, verb in verbs.items()
        for option in verb.options.values()
        if option.opts[0] not in {*offered[name], "--all", "--table", "--earlier"}
    ]
    assert not lacking, lacking


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_button_of_a_demo_opens_something(game, language, demo):
    gm = demo(game)
    gm("session start")
    with speaking(language), Context(gm.path, gm.world) as context:
        view = context.application.view(GM)
        pages = [dialogs.menu(view, who) for who in (None, *view.table.characters)]
        pages += [panel(view) for panel in PANELS.values()]
        opened = set()
        while pages:
            for button in parsed(pages.pop()).findall(".//*[@data-form]"):
                if (query := button.get("data-form")) not in opened and "=amend" not in query:
                    opened.add(query)
                    asked = parse_qs(query, keep_blank_values=True)
                    page = dialogs.form(view, {name: value for name, (value,) in asked.items()})
                    assert "<form" in page or "data-form" in page, query
                    pages += [page] * ("data-form" in page)
    assert len(opened) > len(derived.recording_verbs(game))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_entry_of_a_demo_opens_and_each_roll_may_be_supposed(game, language, demo):
    gm = demo(game)
    gm("session start")
    with speaking(language), Context(gm.path, gm.world) as context:
        for number in range(1, context.view().entries + 1):
            drawer = parsed(dialogs.entry(context.application, number))
            assert drawer.find(".//form[@data-verb='dispute']") is not None
            for form in drawer.findall(f".//form[@id='suppose-{number}']"):
                with refusals_worded():
                    assert dialogs.preview(context.application, words(form), number)


@pytest.mark.parametrize("game", GAMES)
def test_an_entry_retyped_as_a_form_gives_the_same_command(game, demo):
    gm, differing, retyped = demo(game), [], 0
    with Context(gm.path, gm.world) as context:
        view = context.application.view(GM)
        for number in range(1, view.entries + 1):
            moment = view.moment(number)
            if form := mending.retyped(moment):
                retyped += 1
                typed = words(parsed(draw("body", form, library="forms")).find(".//form"))
                scope = Scope(moment.own.before, entry=view.scope.entry)
                again = request_for(GM, Sending(typed, ""), scope, drawn_only=False)
                if call := getattr(moment.entry.command, "call", None):
                    again = replace(again, call=call)  # An amendment goes on answering it.
                if again != moment.entry.command:
                    differing.append(typed)
    assert retyped > 20
    assert differing == []
