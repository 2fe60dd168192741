"""An evening of each game on a phone, by keyboard alone."""

from playwright.sync_api import expect

from support.browsers import serious_findings
from support.hands import Keyboard


class Player(Keyboard):
    """After every press, the focus must still be on something in view."""

    def _press(self, target):
        super()._press(target)
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        expect(self.page.locator(":focus")).to_be_visible()


def seated(room, who):
    page = room.seat(room.server.gm(f"sheet {who}")["id"])
    expect(page.locator("body")).to_have_attribute("data-link", "live")
    return page, Player(page)


def test_an_evening_of_hyde(gather, hyde):
    room = gather(hyde)
    gm, (ada, hand) = room.server.gm, seated(room, "ada")
    hand.press("[value=social]", "#roll [type=reset]", "[value=physique]", "#roll > .primary")
    hand.press(".result [data-sets-aside]")
    gm("call ada m 11")
    expect(ada.locator(".call")).to_be_focused()
    hand.press("#answer summary", "#answer [data-face='1']", "#answer [data-face='3']")
    hand.press("#answer > .primary", "#joker .costly", ".result [data-sets-aside]")

    gm("note --to ada You smell phenol")
    hand.press(".needs button")
    expect(ada.locator(".whisper summary")).to_be_focused()
    hand.press("#pass-fold summary")
    hand.write("#pass textarea", "I pocket the key")
    hand.press("#pass button")
    assert "I pocket the key" in str(gm("notes --gm"))
    hand.press("button[data-tab=evening]", ".feed li:has(.die) [data-audit]", "#drawer .close")
    hand.press("button[data-tab=play]", "[value=mental]")
    gm("up ada 10 --why Terror")
    hand.press("#flash button")
    sent = [entry["command"]["type"] for entry in room.server.sent_by("ada")]
    assert [kind for kind in sent if kind != "word"] == ["hyde.roll", "hyde.roll", "hyde.joker"]
    assert serious_findings(ada) == []


def test_an_evening_of_dystopie(gather, dystopie):
    dystopie.play("""
        define power Lecture --kind psyconscience --cost 2
        define drug Flash --extra 1 --scenes 1 --addiction 2
        wound kade 1
    """)
    room = gather(dystopie)
    gm, (kade, hand) = room.server.gm, seated(room, "kade")
    for thing in ("Flash", "Lecture", "Superficial wound"):
        hand.press(f".resource summary:has-text('{thing}')")
        assert serious_findings(kade) == []
        hand.press(".resource[open] .costly")

    gm("fight kade milicien --dice 10,1")
    expect(kade.locator(".stage.turn")).to_be_focused()
    hand.press("#attack [value=Agilité]", "#attack [value=Tir]")
    hand.press("#attack [data-spends='1']:enabled", "#attack [data-spends='-1']")
    hand.press("#attack > .primary", ".result .resource summary", ".result .costly")
    hand.press("#attack [data-other-test]", "#attack > .primary", "#done button")
    gm("attack milicien kade Force Mêlée --dice 1,1")
    hand.press(".threat [value=Agilité]", ".threat [value=Esquive]", ".threat .primary")
    expect(kade.locator(".result")).to_be_focused()
    sent = (entry["command"]["type"] for entry in room.server.sent_by(gm("sheet kade")["id"]))
    assert [kind.removeprefix("dystopie.") for kind in sent if kind != "word"] == (
        ["dose", "use", "shrug", "attack", "surge", "attack", "next", "defend"]
    )
