"""Every state of the players' pages, in French, with long names and a crowded fight.

To look at them, set GREFFE_TEST_SCREENSHOTS to a folder.
"""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browsers import PHONE, TELEVISION, choose, send, serious_findings, tap_in, turn_to

LONG_NAME = "Marie-Clémentine de La Rochefoucauld-Montmorency"
# Nobody scrolls a television, so what it shows must fit its height too.
CUT_OFF = """({ width, height }) => [...document.querySelectorAll(
        "h1, h2, button, summary, .card, .member, .meter > *, .plate, .pick, .join, .note")]
    .filter((element) => {
        if (!element.checkVisibility() || element.closest(".feed, .strip, dialog")) return false;
        const { right, bottom } = element.getBoundingClientRect();
        const edge = element.closest(".card, .member")?.getBoundingClientRect().right ?? width;
        const party = element.closest(".news") && document.querySelector(".party");
        const floor = party?.getBoundingClientRect().top ?? height;
        return right > Math.min(edge, width) + 1 || (width > height && bottom > floor + 1
            && element.closest(".display"));
    }).map((element) => `cut off: ${element.outerHTML.slice(0, 80)}`)"""


@pytest.fixture
def look(request):
    findings = []

    def look_at(page, state):
        found = serious_findings(page) + page.evaluate(CUT_OFF, page.viewport_size)
        findings.extend(f"{state}: {finding}" for finding in found)
        if folder := os.environ.get("GREFFE_TEST_SCREENSHOTS"):
            page.screenshot(path=Path(folder, request.node.name, f"{state}.png"))

    yield look_at
    assert not findings, "\n".join(findings)


def shown(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    return page


def look_at_joining(room, look):
    phone = room.open(f"{room.server.links['table']}join", PHONE)
    look(phone, "join")
    phone.locator("[data-who]").last.tap()
    expect(phone.locator("#code")).to_have_text(re.compile(r"\d"))
    look(phone, "join-waiting")
    phone.close()


def look_at_the_rest(room, phone, display, look):
    who = phone.locator("body").get_attribute("data-who")
    backup = shutil.copy(room.server.path, "backup")
    turn_to(phone, "sheet")
    look(phone, "seat-sheet")
    turn_to(phone, "notebook")
    look(phone, "seat-notebook")
    turn_to(phone, "evening")
    look(phone, "seat-evening")
    phone.locator(".feed li:has(.die)").first.tap()
    for fold in ("#drawer .mend summary", "#drawer .proofs > summary"):
        phone.locator(fold).tap()
    look(phone, "seat-audit")
    phone.locator("#drawer .close").tap()
    turn_to(phone, "play")
    phone.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    look(phone, "seat-unfolded")
    room.excuse("status of 40")
    phone.locator("#dice input:visible").first.fill("2d")
    send(phone.locator("#dice"))
    look(shown(phone, "#dice .refusal"), "seat-refused")
    room.server.send(room.server.links["seats"][who], "dice 2d6")
    shown(phone, ".witness[data-state=doubts]").locator(".witness").scroll_into_view_if_needed()
    look(phone, "seat-doubts")
    phone.locator(".witness-dismiss").tap()

    room.server.gm("session end")
    shown(display, ".join.awaited")
    display.set_viewport_size(PHONE["viewport"])
    look(display, "display-on-a-phone")
    display.set_viewport_size(TELEVISION["viewport"])
    look(display, "display-closed")
    phone.reload()
    expect(phone.locator(".witness")).to_have_attribute("data-state", "holds")
    look(shown(phone, ".closed"), "seat-closed")
    room.excuse("net::ERR_")
    room.server.kill()
    look(shown(phone, ".when-lost"), "seat-lost")
    look(shown(display, ".when-lost"), "display-lost")
    shutil.copy(backup, room.server.path)
    room.server.start()
    look(shown(phone, ".witness-alarm"), "seat-alarm")
    look(shown(display, ".witness-alarm"), "display-alarm")
    phone.locator(".witness-alarm button").tap()
    expect(phone.locator(".witness-alarm")).to_be_hidden()
    room.server.gm("unseat marie")
    look(shown(phone, ".when-gone"), "seat-gone")


def test_hydes_pages_are_accessible_and_whole(gather, hyde, look):
    hyde(["add", LONG_NAME, "--mental", "3", "--physique", "2", "--social", "2"])
    room = gather(hyde, "fr")
    gm = room.server.gm
    phone, display = room.seat(list(room.server.links["seats"])[-1]), room.display()
    look_at_joining(room, look)
    gm("scene Le parloir de l’orphelinat Sainte-Agathe, bien après le couvre-feu")
    gm("note --to marie Tu sens le phénol", "up marie 2 --why Peur", "roll theo p 9")
    look(shown(phone, ".rest"), "seat")
    gm("call all m 11 -c --for «garder son calme devant la directrice»")
    look(shown(phone, ".call"), "seat-call")
    look(shown(display, ".called"), "display-calls")
    tap_in(phone.locator("#answer"), 1, 2)
    look(phone, "seat-physical-dice")
    send(phone.locator("#answer"))
    look(shown(phone, "#joker"), "seat-joker")
    phone.locator(".result [data-sets-aside]").tap()
    gm("up marie 10 --why Terreur")
    look(shown(display, "#flash"), "display-flash")
    look(shown(phone, "#flash"), "seat-flash")
    for page in (phone, display):
        page.keyboard.press("Escape")
    look(phone, "seat-hyde")
    gm("hide marie Elle a étranglé le chat noir de la directrice, puis l’a couché dans son lit")
    gm("reveal marie")
    look(shown(display, "#flash"), "display-act")
    display.keyboard.press("Escape")
    look_at_the_rest(room, phone, display, look)


def test_dystopies_pages_are_accessible_and_whole(gather, dystopie, look):
    dystopie(
        f"add «{LONG_NAME}» --physical Force=2 --physical Agilité=4 --physical Résistance=3"
        " --mental Volonté=3 --mental Perception=2 --mental Intelligence=3 --skill Tir=6"
        " --skill Esquive=5 --skill «Contrefaçon de documents=4» --velocity 9 --spiritus 12"
        " --corpus 10 --energie 3 --nature eveille --weapon «Fusil à impulsion=4» --health 8"
    )
    guards = [f"Garde{letter}" for letter in "ABCDE"]
    for guard in guards:
        dystopie(f"add «{guard} du Consortium» --npc --physical Force=2 --velocity 1")
    dystopie("define power Lecture --kind psyconscience --cost 2")
    dystopie("define drug Flash --extra 1 --scenes 1 --addiction 2")
    room = gather(dystopie, "fr")
    gm = room.server.gm
    phone, display = room.seat(list(room.server.links["seats"])[-1]), room.display()
    look_at_joining(room, look)
    gm("scene Les docks du secteur 9", "roll kade Agilité Tir")
    look(shown(phone, ".rest"), "seat")
    look(shown(display, ".latest"), "display")
    gm("call all Agilité --need 2 --for «franchir la passerelle»")
    look(shown(phone, ".call"), "seat-call")
    send(phone.locator("#answer"))
    gm(f"fight marie kade nyx milicien drone {' '.join(guards)} --dice 10,5,5,4,1,3,3,2,2,1")
    look(shown(phone, ".stage.turn"), "seat-turn")
    attack = phone.locator("#attack")
    choose(attack, "Agilité", "Tir")
    attack.get_by_label("Milicien").tap()
    look(phone, "seat-attack")
    send(attack)
    look(shown(phone, "#done"), "seat-attacked")
    look(shown(display, ".member.turn"), "display-fight")
    gm("next", "attack kade marie Agilité Tir --dice 1,1,9")
    look(shown(phone, ".threat"), "seat-threatened")
    phone.locator(".threat [data-sets-aside]").tap()
    look(shown(phone, ".whose-turn"), "seat-waiting")
    look_at_the_rest(room, phone, display, look)
