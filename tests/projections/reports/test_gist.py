"""What an audit says first."""

import pytest

from greffe.cli.web.pages.entry import for_a_reader
from greffe.replays.application.roles import EVERYONE
from greffe.replays.application.service import Application

VOSS = "add Voss --npc --secret --mental 2 --physique 4 --social 1\n introduce voss"


def gist(gm, script):
    return gm(f"audit {gm.play(script)('status')['entries']}")["gist"]


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("theo p 9 --dice 2,3", "It needed 9, and made 8: 1 short."),
        ("theo p 9 --dice 3,3", "It needed 9, and made 9: just enough. A full success takes 11."),
        (
            "theo p --dice 4,4",
            "It needed 9, and made 11: 2 to spare."
            " No difficulty was set, and a success starts at 9.",
        ),
        (
            "rules criticals-stand yes\n theo p 18 --dice 5,6",
            "It needed 15, and made 14: 1 short."
            " 5 or less and 15 or more are critical, whatever the target.",
        ),
        (
            "theo p 9 --dice 1,1",
            "It needed 9, and made 5: 4 short. At 5 or less, a failure is critical.",
        ),
        ("dice 2d6 --dd 7 --dice 6,2", "It needed 7, and made 8: 1 to spare."),
        ("dice 2d6", ""),
        ("dice 2d6 --dd 7 --secret", ""),
    ],
)
def test_a_total_against_what_it_needed(hyde, script, said):
    assert gist(hyde, script) == said


def test_a_pool_against_a_defence(dystopie):
    assert gist(dystopie, "defend nyx agilite piratage --dice 1,9") == (
        "This defence made 1 success, so the attack against it needs 1 more."
    )
    assert gist(dystopie, "attack kade nyx agilite tir --dice 2,9,7") == (
        "It needed 2 successes, and made 1: 1 short. Without the defence, it would have needed 1."
        " A die counts at 6 or under, and the nearest miss was 7."
    )


def test_every_audit_says_when_the_sealed_number_was_fixed_and_names_no_other(hyde):
    attack = "roll theo physique --vs voss --dice 1,2"
    assert gist(hyde, f"{VOSS}\n {attack}").endswith("earlier in this session: Défense (Voss).")
    said = gist(hyde, f"session end\n session start\n {attack}")
    day = hyde("audit 3")["at"][:4]
    assert "That is the opponent's Défense (Voss). Fixed in secret before this session, on " in said
    assert said.endswith(f"{day}: Défense (Voss).")
    assert hyde.players_log().text("audit 7").splitlines()[1].strip() == said
    with Application(hyde.path) as application:
        for page in (for_a_reader(application, EVERYONE, 7), hyde.text("recap 2 --format html")):
            assert said in page.replace("&#39;", "'")
