import pytest

from greffe.projections.recap.formats.discord import MESSAGE_LENGTH
from simulation import simulate
from support.gm import Gm


def in_order(text, *fragments):
    position = 0
    for fragment in fragments:
        assert fragment in text[position:]
        position = text.index(fragment, position)


def test_a_hyde_recap_tells_the_story_scene_by_scene_and_closes_with_its_proofs(demo):
    gm = demo("hyde")
    session = gm("sessions")["sessions"][1]
    in_order(
        gm.text("recap 2"),
        "# Session 2 · The Black Cat",
        "## Previously",
        "Ada Quinn becomes Hyde.",
        "## Dorset Street",
        "She crushed a black cat",
        "looking the widow in the eye `[2] [3]` **failure**",
        "Haine 2 → 3/8",
        "## The slaughterhouse",
        "— Mrs Thrale",
        "Mei Kowalski becomes Hyde.",
        "## Where everyone stands",
        "## Disputes",
        "Overturned: Quite right",
        "## Corrected rolls",
        "2 forgotten acts still wait for Ada Quinn.",
        session["anchor"],
        session["fingerprint"],
    )


def test_a_dystopie_recap_tells_a_fight_from_end_to_end_and_counts_the_cost(demo):
    gm = demo("dystopie")
    text = gm.text("recap 1")
    in_order(text, "Round 1", "Initiative", "**defence**", "Down: Harbour drone", "2 rounds")
    assert "Harbour drone → Brume" in text
    assert "spent 3 Corpus, dealt 10 damage, 1 wound, 1 dose" in text
    assert "Kade depends on Flash." in gm.text("recap 2")


def test_a_recap_stands_as_when_the_next_session_began_plus_later_notes_and_verdicts(hyde):
    hyde.play("""
        up ada 6 --why fureur
        hide ada médaille
        session end
        note entre-deux
        session start
        reveal ada
        edit ada --name Zoé
        note brouillon --session 1
        amend note tardive --session 1
        note oubliée --session 1
        undo
        dispute 3 injuste
        verdict 3 upheld maintenu
    """)
    first, second = hyde.text("recap 1"), hyde.text("recap")
    in_order(first, "After the session", "entre-deux", "Added later", "tardive", "maintenu")
    assert "1 forgotten act still waits for Ada Quinn." in first
    assert not any(word in first for word in ("médaille", "Zoé", "brouillon", "oubliée"))
    assert "médaille" in second
    assert "tardive" not in second


def test_a_campaign_has_a_recap_before_its_first_session(tmp_path):
    gm = Gm.new(tmp_path / "new.greffe", "dystopie").play("note prologue")
    for form in ("md", "html", "discord"):
        assert "prologue" in gm.text(f"recap --format {form}")
    assert gm.refused("recap 2").code == "no_such_session"


def test_a_players_own_recap_adds_their_whispers_and_their_thread(demo):
    text = demo("hyde").text("recap 1 --for theo")
    in_order(
        text,
        "For Theo Sutcliffe only",
        "She was smiling",
        "Your thread",
    )
    assert "She was smiling" in text.split("Your thread")[1]


@pytest.mark.parametrize("word", ["mot ", "🎲", "*", "x"])
def test_discord_messages_fit_and_lose_nothing(hyde, word):
    hyde(["note", word * 4000])
    hyde.play("scene Suite\n note fin\n note caché --secret")
    messages = hyde("recap --format discord --gm")["messages"]
    assert all(len(message.encode("utf-16-le")) <= 2 * MESSAGE_LENGTH for message in messages)
    assert all(message.startswith("**GM ONLY") for message in messages)
    assert not any(message.endswith("\\") for message in messages)
    assert (
        sum(message.count("\\*" if word == "*" else word.strip()) for message in messages) >= 4000
    )


def test_discord_messages_break_between_scenes_when_they_can(demo):
    messages = demo("hyde")("recap --all --format discord")["messages"]
    assert len(messages) > 3
    assert all(message.startswith("#") for message in messages)


@pytest.mark.parametrize(
    ("name", "start"), [("a.HTML", b"<!doctype"), ("a.pdf", b"%PDF"), ("a.md", b"# ")]
)
def test_the_extension_picks_the_format(hyde, tmp_path, name, start):
    hyde(f"recap -o {name}")
    assert (tmp_path / name).read_bytes().startswith(start)
    assert hyde.refused("recap -o a.docx").code == "usage"


@pytest.mark.parametrize("game", ["hyde", "dystopie"])
def test_a_session_of_150_entries_is_a_small_page_and_a_campaign_grows_in_line(tmp_path, game):
    simulate(tmp_path / "long.greffe", game, 6)
    gm = Gm(tmp_path / "long.greffe")
    one, six = (len(gm.text(f"recap {which} --format html").encode()) for which in ("3", "--all"))
    assert one < 300_000
    assert six < 7 * one  # A book also lists its people and notes.
