"""Marked secrets, through every verb that reads and for every reader."""

import re
from pathlib import Path

import pytest

from greffe.replays.application.roles import EVERYONE, GM, Seat
from greffe.replays.application.service import Application
from support.readers import everything, views

# What each verb with --gm must show the GM, in one of its forms at least.
EVERYTHING = "acte note autre mien commun decor jet cache nom"
FOR_THE_GM = {
    "status": "cache decor",
    "notes": "note autre mien commun decor cache",
    "brief": "acte note autre mien commun decor cache",
    "sheet": "acte cache nom",
    "log": EVERYTHING,
    "search": EVERYTHING,
    "replay": EVERYTHING,
    "recap": EVERYTHING.replace(" decor", ""),  # What is only prepared is not yet a story.
    "export": EVERYTHING,
    "audit": "acte jet nom",
    "acts": "acte",
    "odds": "",
}


@pytest.fixture(params=["hyde", "dystopie"])
def gm(request):
    gm = request.getfixturevalue(request.param)
    gm.pc, gm.other = (sheet["name"].split()[0] for sheet in gm("sheet")["sheets"][:2])
    gm.never = set() if request.param == "hyde" else {"acte"}
    scores = "--mental 3 --physique 3 --social 3" if request.param == "hyde" else ""
    if request.param == "hyde":
        gm.play("up ada 6 --why x\n hide ada CANARIacte\n hide ada CANARIannule\n undo")
    return gm.play(f"""
        note CANARIefface --secret
        reword S1 CANARInote
        note CANARIautre --to {gm.other}
        note CANARImien --to {gm.pc}
        note CANARIefface --to {gm.pc}
        undo
        note CANARIefface --to {gm.pc}
        retract S5
        note CANARIcommun --to {gm.other} --to {gm.pc}
        dice d6 --secret --for CANARIjet
        add CANARIcache --npc --secret {scores}
        add "Baron CANARInom" --npc --secret {scores}
        introduce baron --as Inconnu
        note CANARIdecor --secret --about CANARIcache --scene Cave
        scene Cave
    """)


def secrets_in(text):
    marks = "|".join([*EVERYTHING.split(), "annule", "efface"])
    return set(re.findall(f"canari({marks})", text.lower()))


def test_everyone_sees_no_secret(gm):
    for reader in (gm, gm.players_log()):
        for _verb, line in views(gm, gm.pc, "canari"):
            assert secrets_in(everything(reader, line)) == set(), line


def test_a_player_sees_their_own_whispers_and_no_other_secret(gm):
    lines = [line for verb, line in views(gm, gm.pc, "canari") if "--for" in verb.options]
    assert lines
    for line in lines:
        assert secrets_in(everything(gm, f"{line} --for {gm.pc}")) == {"mien", "commun"}, line
        assert secrets_in(everything(gm, f"{line} --for {gm.other}")) == {"autre", "commun"}, line


def test_the_gm_sees_every_secret_that_still_stands(gm):
    seen = {}
    for verb, line in views(gm, gm.pc, "canari"):
        if "--gm" in verb.options:
            found = secrets_in(everything(gm, f"{line} --gm"))
            seen[verb.name] = seen.get(verb.name, set()) | found
            if verb.name == "recap":
                assert found == set(FOR_THE_GM["recap"].split()) - gm.never, line
    for name, found in seen.items():
        void = {"annule"} if name == "audit" else set()
        assert found - void == set(FOR_THE_GM[name].split()) - gm.never, name


def test_a_seats_view_holds_its_whispers_alone_whatever_it_is_asked(gm):
    seat = Seat(gm.sheet(gm.pc)["id"])
    with Application(gm.path) as application:
        for reader, expected in ((EVERYONE, set()), (seat, {"mien", "commun"})):
            view = application.view(reader)
            answers = [view.status(), view.sheets(), view.log(), view.replay(None, None, None)]
            answers += [view.search("canari"), *map(view.audit, range(1, view.entries + 1))]
            answers += [view.notes(), view.brief()]
            text = " ".join(str(line) for answer in answers for line in answer.lines())
            assert secrets_in(text) == expected
            assert not re.search(r"\bS[0-9]", text)
        assert application.view(GM).secrets.is_gm


ANN = "--mental 2 --physique 2 --social 3"


@pytest.fixture
def annabel(hyde):
    return hyde.play(f"add Ann {ANN}\n add Annabel {ANN}\n note traitor --to Annabel")


@pytest.mark.parametrize(
    "fate",
    [
        "edit Ann --retire",
        "edit Ann --retire\n session end\n session start",
        "edit Ann --name Zoé",
        'edit Ann --name "Ann Lee"\n edit lee --retire\n session end\n session start',
    ],
)
def test_a_name_that_was_someones_never_falls_to_anothers_prefix(annabel, fate):
    annabel.play(f"note loyal --to Ann\n {fate}")
    for which in ("1", "--all"):
        text = annabel.text(f"recap {which} --for Ann")
        assert ("loyal" in text, "traitor" in text) == (True, False)
    for command in ("note x --to Ann", "ann m", "edit Ann --mental 3"):
        assert annabel.refused(command).code in ("retired", "former_name")
    assert annabel.sheet("anna")["name"] == "Annabel"


def test_a_name_that_grew_still_finds_its_bearer(annabel):
    assert annabel.play('edit Ann --name "Ann Lee"').sheet("ann")["name"] == "Ann Lee"


def test_a_hidden_name_never_falls_to_a_public_prefix(hyde):
    hyde.play(f"add Voss --npc --secret {ANN}\n add Vossberg --npc {ANN}\n introduce voss --as X")
    assert hyde.refused("edit voss --talent Poison").code == "ambiguous_name"


def test_writing_a_recap_says_whose_it_is(annabel):
    assert annabel.text("recap --for anna -o a.md") == "Wrote a.md, for Annabel only."
    assert annabel("recap --for anna")["for"] == "Annabel"
    assert Path("a.md").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["--secretthe butler"],
        ["the butler--secret"],
        ["the butler --secret"],
        ["–secretthe butler"],
        ["--tomei the butler"],
        ["--secretbutler"],
    ],
)
def test_a_secret_stuck_to_its_option_is_refused_and_not_repeated(hyde, words):
    error = hyde.refused(["note", *words])
    assert (error.code, "butler" in error.message) == ("usage", False)
