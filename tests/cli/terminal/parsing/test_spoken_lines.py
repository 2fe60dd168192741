"""Lines typed as they would be said: understood, or refused with the way to say it."""

import pytest

from support.gm import Gm


@pytest.fixture
def city(dystopie):
    return dystopie.play("""
        add Garde --npc --count 3 --physical Force=2
        define power "Onde de choc" --kind psyconscience --cost 1
        edit kade --weapon "Fusil à pompe=4"
    """)


def same(gm, short, long):
    command = gm(short)["command"]
    return gm.play("undo")(long)["command"] == command


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("mark mei prone for one round", 'mark mei "prone for one round"'),
        ("up mei deux rats", 'up mei --why "deux rats"'),
        ("up ada de la fumée", 'up ada --why "de la fumée"'),
        ("up ada un rat surgit", 'up ada --why "un rat surgit"'),
        ("ada +1 deux rats", 'up ada --why "deux rats"'),
        ('up ada "deux rats"', 'up ada --why "deux rats"'),
        (["mark", "ada", "sonnée 2 scènes"], 'mark ada "sonnée 2 scènes"'),
        ("scene Dîner avec le diable", 'scene "Dîner avec le diable"'),
        ("ada physique contre theo", "ada p --vs theo"),
        ("scène Le parloir --avec ada et theo", 'scene "Le parloir" --with ada --with theo'),
        (
            "scene Cour --with ada quinn, mei and theo",
            "scene Cour --with ada --with mei --with theo",
        ),
        ("couper La cave --avec mei, crispin", 'cut "La cave" --with mei --with crispin'),
        ("cut Cave --with mei,crispin", "cut Cave --with mei --with crispin"),
        ("cut Cave --with mei crispin", "cut Cave --with mei --with crispin"),
        ("scène Cour --avec tous", "scene Cour --with ada --with theo --with mei --with crispin"),
        ("sortir ada, mei et theo", "leave ada mei theo"),
        ("compteur ada pièces d'or +3 un vol", 'counter ada "pièces d\'or" +3 --why "un vol"'),
        ("counter ada balles de 9 =6", 'counter ada "balles de 9" =6'),
    ],
)
def test_a_spoken_line_of_hyde_means_its_long_form(hyde, short, long):
    assert same(hyde, short, long)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (
            "attaque nyx garde 1 volonté --pouvoir onde de choc 2",
            'attack nyx garde1 vol --power "onde de choc" --need 2',
        ),
        ("attack kade drone agi -w fusil à pompe tir", "attack kade drone agi tir -w fusil"),
        ("utiliser nyx onde de choc", "use nyx onde"),
        ("ajouter Zoé la Rouge --pouvoir Onde de feu", 'add "Zoé la Rouge" --power "Onde de feu"'),
        ("edit nyx --arme Lame de verre=2", 'edit nyx --weapon "Lame de verre=2"'),
        ("repos tous", "rest kade nyx"),
        ("repos kade et garde 2", "rest kade garde2"),
        ("fight garde 1, garde 2 et kade 8, 6, 2", "fight garde1 garde2 kade --dice 8,6,2"),
        ("définir pouvoir Écho --genre cyber --coût 1", "define power Écho --kind cyber --cost 1"),
    ],
)
def test_a_spoken_line_of_dystopie_means_its_long_form(city, short, long):
    assert same(city, short, long)


@pytest.mark.parametrize(
    ("line", "english", "french"),
    [
        ("tous m 9 garder son calme", "--for", "--pour"),
        ("ada monter 2 peur", "monter ada …", "monter ada …"),
    ],
)
def test_a_refusal_shows_the_form_that_works(hyde, line, english, french):
    assert english in hyde.refused(line).message
    assert french in Gm(hyde.path, "fr").refused(line).message


@pytest.mark.parametrize(
    ("line", "form"),
    [
        ("repos nyx 2", "--steps 2"),
        ("kade attaque garde 3 agi tir", "attaque kade …"),
        ("garde 2 attack kade force", "attack garde 2 …"),
        ("kade agi tir forcer la porte", "--for"),
    ],
)
def test_a_refusal_in_dystopie_shows_the_form_that_works(city, line, form):
    assert form in city.refused(line).message


def test_some_words_of_a_title_return_to_its_scene(hyde):
    hyde.play("scene Le grand hall\n cut La cave --with mei")
    for line, title in [
        ("hall", "Le grand hall"),
        ("cave", "La cave"),
        ("le hall", "Le grand hall"),
    ]:
        scenes = hyde.play(f"couper {line}")("status")["scenes"]
        assert [(s["title"], len(s["cast"])) for s in scenes] == [
            ("Le grand hall", 3),
            ("La cave", 1),
        ]
        assert [s["title"] for s in scenes if s["current"]] == [title]
    assert "Le grand hall, La cave" in hyde.refused("couper").message
    hyde.play("cut Le petit hall --with ada")
    assert "Le grand hall, Le petit hall" in hyde.refused("couper hall").message
    assert len(hyde.play("cut Hall --with theo\n cut Hall G")("status")["scenes"]) == 5


def test_a_hidden_name_and_an_alias_need_no_quotes(hyde):
    hyde.play('add "Docteur Voss" --npc --secret')
    hyde.play("note Le code est 1234 --secret --à-propos docteur voss")
    assert [n["text"] for n in hyde("notes --gm --about voss")["notes"]] == ["Le code est 1234"]
    hyde.play("présenter voss --alias Un homme en noir")
    assert hyde.sheet("noir")["name"] == "Un homme en noir"


def test_all_who_enter_are_those_who_were_out(hyde):
    assert same(hyde.play("leave ada theo"), "entrer tous", "entrer ada et theo")


def test_a_fight_ends_as_a_session_does(city):
    assert same(city.play("combat tous"), "combat fin", "fight --end")


def test_a_group_is_marked_and_unmarked_together(city):
    city.play("marquer garde endormi\n unmark garde 2 endormi")
    assert [city.sheet(f"garde{n}")["marks"] for n in "123"] == [["endormi"], [], ["endormi"]]
    assert len(city("unmark garde endormi")["results"]) == 2


def test_undoing_one_roll_of_a_group_names_those_that_stand(hyde):
    hyde.play("all m 9")
    assert "in: 3, 5, 6." in hyde.text("undo 4")
    assert "others_stand" not in hyde.play("ada m 9\n theo m 8").warnings("undo")
    assert "in: 11, 12, 13." in hyde.play("all m 2").text("undo")


def test_an_amended_roll_keeps_its_label_unless_one_is_typed(dystopie):
    dystopie.play("kade agi tir 2 -p viser")
    assert dystopie("corriger kade agi tir 1")["roll"]["label"] == "viser"
    assert dystopie.play("reword 8 tirer")("amend 8 kade agi tir 2")["roll"]["label"] == "tirer"
    assert dystopie("amend kade agi tir 1 -p abattre")["roll"]["label"] == "abattre"
    assert dystopie('amend kade agi tir 1 --pour ""')["roll"]["label"] == ""


def test_in_a_list_a_number_ends_the_name_of_a_lone_guard(dystopie):
    assert same(dystopie.play('add "Garde 2" --npc'), "rest nyx garde 2", "rest nyx garde")
