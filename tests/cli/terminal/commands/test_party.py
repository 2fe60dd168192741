import pytest


def names(sheets):
    return [sheet["name"] for sheet in sheets if sheet["npc"]]


def test_status_and_the_recap_show_each_scene(hyde):
    hyde.play("cut Cave --with mei\n note Noir\n couper ouverture\n note Jour\n absent theo")
    assert hyde("status")["scenes"] == [
        {"title": "", "cast": ["ada", "crispin"], "current": True},
        {"title": "Cave", "cast": ["mei"], "current": False},
    ]
    assert "▶ Opening: Ada Quinn, Crispin Vale  │  Cave: Mei Kowalski" in hyde.text("status")
    recap = hyde.play("reword 3 Grenier").text("recap")
    assert recap.index("# Grenier") < recap.index("Noir") < recap.rindex("# Opening")
    assert "Exit: Theo Sutcliffe" in recap.rpartition("# Opening")[2]


def test_a_counter_is_decided_again_and_only_its_reason_is_reworded(hyde):
    hyde.play("counter ada Écus =5\n counter ada ecus +3 un vol\n counter ada ecus -1\n undo 3")
    assert hyde.sheet("ada")["counters"] == {"ecus": 2}
    assert "ecus 0 → 3 · don" in hyde.play("reword 4 don").text("recap")
    assert hyde.refused("undo 4").code == "in_the_way"
    assert hyde.refused("counter ada ecus 3").code == "usage"


def test_a_card_shows_what_is_left_of_a_mark_and_the_log_when_it_lapses(hyde):
    assert "trempé (1 scene)" in hyde.play("mark ada trempé --scenes 2\n scene A").text("status")
    assert hyde.sheet("ada")["marks_left"] == {"trempé": {"scenes": 1}}
    assert "lapses: trempé" in hyde.text("scene B")


@pytest.mark.parametrize(
    "view", ["log", "audit 4", "replay", "recap --format html", "sheet ada --at 4"]
)
def test_a_struck_mark_does_not_show_where_it_lapsed(hyde, view):
    hyde.play("mark ada traîtresse --scenes 1\n scene A\n undo 3\n strike 3")
    for reader in (hyde, hyde.players_log()):
        assert "tresse" not in reader.text(view)


def test_a_group_is_one_entry(hyde):
    hyde.play('add Garde --npc --rank sbire --count 3\n enter "garde 1" "garde 3"')
    assert names(hyde("status")["sheets"]) == ["Garde 1", "Garde 3"]
    assert names(hyde.play("undo\n undo")("sheet")["sheets"]) == []
    assert hyde.refused("add Nell --mental 2 --physique 2 --social 2 --count 2").code == (
        "group_of_players"
    )


def test_each_of_a_hidden_group_can_be_edited_and_introduced(hyde):
    hyde.play("""
        add Sicaire --npc --secret --rank sbire --count 4
        note --secret --about "sicaire 4" Lâche
        edit "sicaire 2" --rank boss
        edit "sicaire 4" --retire
        introduce "sicaire 3" --as Passant
    """)
    hyde("introduce sicaire --as Ombre")
    sheets = hyde("status")["sheets"]
    assert names(sheets) == ["Passant", "Ombre 1", "Ombre 2"]
    assert [sheets[-1]["rank"], hyde("status --gm")["sheets"][-1]["rank"]] == [None, "boss"]
    assert "Sicaire" not in hyde.players_log().path.read_text("utf-8")
    assert "Sicaire 4" in hyde.text("notes --gm")
    assert "Sicaire 1 and Sicaire 2" in hyde.text("log --gm")
    assert hyde.play("undo")("status --gm")["hidden_adversaries"] == ["Sicaire 1", "Sicaire 2"]
    assert hyde.play("undo\n undo\n undo\n undo\n undo")("status --gm")["hidden_adversaries"] == []
    assert hyde("verify")["ok"]


@pytest.mark.parametrize("typed", ["vieux loup 2", "loup 2", "loup2"])
def test_naming_one_of_a_hidden_group_gives_no_other_away(hyde, typed):
    hyde.play('add "Vieux loup" --npc --secret --count 3')
    assert hyde.refused("introduce loup 7").code == "unknown_name"
    assert names(hyde.play(f"introduce {typed}")("status")["sheets"]) == ["Vieux loup 2"]


def test_a_walk_on_is_quoted_but_not_rolled_until_given_numbers(hyde):
    hyde.play('add Cocher --npc --about "Un vieil homme"\n note --quote cocher Hue')
    sheet = hyde.sheet("cocher --gm")
    assert (sheet["about"], sheet["mental"], sheet["defence"]) == ("Un vieil homme", None, None)
    for line in ("roll cocher m", "roll ada s --vs cocher", "odds --gm roll cocher m"):
        assert hyde.refused(line).code == "walk_on"
    assert hyde.refused("odds roll cocher m").code == "sealed"
    assert hyde.refused("edit cocher --mental 2").code == "usage"
    assert hyde.play("edit cocher --rank guerrier")("roll ada s --vs cocher")["roll"]["target"] == 9


def test_a_roll_leaves_one_of_a_split_party_in_their_own_scene(hyde):
    hyde.play("leave theo\n cut Cave --with mei\n ada m 9\n theo m 9")
    casts = [scene["cast"] for scene in hyde("status")["scenes"]]
    assert casts == [["ada", "crispin"], ["mei", "theo"]]


def test_a_score_may_be_written_as_the_sheet_prints_it(dystopie):
    dystopie('add Iris --physical "Force brute 3" --weapon "Calibre 12=4"')
    sheet = dystopie.sheet("iris")
    assert (sheet["physical"], sheet["weapons"]) == ({"Force brute": 3}, {"Calibre 12": 4})


def test_a_gauge_moves_with_no_reason_given(hyde):
    before = hyde.sheet("ada")["gauge"]
    assert hyde.play("up ada 3\n down ada").sheet("ada")["gauge"] == before + 2
