"""An evening of each game, with four phones and a display."""

import shutil

from playwright.sync_api import expect

from support.browsers import PHONE, choose, expect_checked, send, tap_in, turn_to, write

HOSTILE = '<img src=x onerror="alert(1)">'


def join(room, *names):
    code = f"{room.server.links['table']}join"
    gm = room.gms_page()
    phones = []
    for name in names:
        phone = room.open(code, PHONE)
        phone.get_by_role("button", name=name).tap()
        gm.locator("[data-admit=first]").press("Enter")
        expect(phone.locator(".own h1")).to_contain_text(name)
        phones.append(phone)
    gm.close()
    return phones


def expect_everywhere(pages, text):
    """A phone keeps the whole evening, and the display shows only the latest of it."""
    for page in pages:
        expect(page.locator(".seat .feed, .display .news")).to_contain_text(text)


def lose_the_network(room, phone, others):
    room.excuse("net::ERR_INTERNET_DISCONNECTED")
    phone.context.set_offline(True)
    expect(phone.locator(".when-lost")).to_be_visible()
    room.server.gm("note A door slams")
    expect_everywhere(others, "A door slams")
    expect(phone.locator(".feed")).not_to_contain_text("A door slams")
    phone.context.set_offline(False)
    expect(phone.locator(".feed li", has_text="A door slams")).to_have_count(1)
    expect(phone.locator(".when-lost")).to_be_hidden()


def crash(room, pages):
    room.excuse("net::ERR_")
    room.server.kill()
    for page in pages:
        expect(page.locator(".when-lost")).to_be_visible()
    room.server.start()
    room.server.gm("note The lights come back")
    expect_everywhere(pages, "The lights come back")
    for page in pages:
        expect(page.locator(".when-lost")).to_be_hidden()
        expect(page.locator(".witness")).to_have_attribute("data-state", "holds")


def rewrite_the_log(room, backup, pages):
    room.server.kill()
    shutil.copy(backup, room.server.path)
    room.server.start()
    for page in pages:
        expect(page.get_by_role("alertdialog")).to_contain_text("cut short or rewritten")
    first = pages[0]
    first.keyboard.press("Escape")
    first.reload()
    first.get_by_role("button", name="Accept this log").tap()
    expect(first.locator(".witness")).to_have_attribute("data-state", "holds")
    expect(first.locator(".feed")).not_to_contain_text("The lights come back")


def end_badly(room, pages):
    backup = shutil.copy(room.server.path, "backup")
    lose_the_network(room, pages[0], pages[1:])
    crash(room, pages)
    rewrite_the_log(room, backup, pages)


def test_an_evening_of_hyde(gather, hyde):
    room = gather(hyde)
    gm, display = room.server.gm, room.display()
    ada, theo, mei, crispin = phones = join(room, "Ada", "Theo", "Mei", "Crispin")
    pages = [*phones, display]

    gm("scene The parlour", "call theo m 9 --for «keep calm»")
    expect(theo.locator(".call")).to_contain_text("keep calm")
    expect(display.locator(".called")).to_contain_text("Theo Sutcliffe")
    expect(mei.locator(".call")).to_have_count(0)
    called = send(theo.locator("#answer"))
    assert called["roll"]["target"] == 9
    expect(display.locator(".latest .die")).to_have_text(list(map(str, called["roll"]["dice"])))
    expect(theo.locator(".call")).to_have_count(0)

    choose(mei.locator("#roll"), "social")
    own = send(mei.locator("#roll"))
    assert room.server.sent_by("mei")[-1]["entry"] == own["entry"]

    gm("call ada m 11")
    tap_in(ada.locator("#answer"), 1, 3, "", 4)
    assert send(ada.locator("#answer"))["roll"]["dice"] == [1, 4]
    send(ada.locator("#joker"))
    expect(ada.locator("#joker")).to_have_count(0)
    expect(ada.locator(".own .meter b")).to_contain_text(str(gm("sheet ada")["gauge"]))
    for page in pages:
        expect_checked(page, 3)

    gm("note --to crispin You smell phenol")
    expect(crispin.get_by_text("You smell phenol")).to_be_hidden()
    turn_to(crispin, "notebook")
    crispin.locator(".whisper summary").tap()
    expect(crispin.get_by_text("You smell phenol")).to_be_visible()
    write(mei, "pass", "I pocket the key")
    assert "I pocket the key" in str(gm("notes --gm"))
    write(theo, "quote", HOSTILE)
    expect_everywhere(pages, HOSTILE)
    for page in (ada, theo, display):
        assert "phenol" not in page.content()
        assert "pocket the key" not in page.content()

    turn_to(crispin, "evening")
    crispin.locator(f"#e{own['entry']}").tap()
    crispin.get_by_text("Checked. See the proofs").tap()
    expect(crispin.locator("#drawer .proofs .said")).to_be_visible()
    write(crispin, f"dispute-{own['entry']}", f"Cocked {HOSTILE}")
    expect_everywhere(phones, f"Cocked {HOSTILE}")
    expect(crispin.locator("#drawer")).to_be_hidden()

    gm("up ada 10 --why Terror")
    expect(display.locator("#flash")).to_contain_text("ADA QUINN BECOMES HYDE")
    expect(ada.locator("#flash")).to_be_visible()
    assert ada.locator("#flash").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    expect(theo.locator(".feed")).to_contain_text("becomes Hyde")
    expect(theo.locator("#flash")).to_be_hidden()
    ada.locator("#flash").get_by_role("button", name="Go on").tap()
    for page in pages:
        expect(page.locator("img[src]")).to_have_count(0)

    end_badly(room, pages)


def test_an_evening_of_dystopie(gather, dystopie):
    dystopie.play("""
        add Orso --physical Force=3
        add Vesna --mental Ruse=3
        define power Lecture --kind psyconscience --cost 2
    """)
    room = gather(dystopie)
    gm, display = room.server.gm, room.display()
    kade, nyx, orso, _ = phones = join(room, "Kade", "Nyx", "Orso", "Vesna")
    pages = [*phones, display]

    gm("call orso Force --need 1")
    send(orso.locator("#answer"))
    gm("fight kade nyx milicien --dice 9,6,1")
    expect(kade.locator(".stage.turn")).to_be_visible()
    expect(nyx.locator(".whose-turn")).to_have_text("Now playing: Kade")
    expect(nyx.get_by_role("button", name="End my turn")).to_have_count(0)
    expect(display.locator(".member .name")).to_contain_text(["Kade", "Nyx", "Milicien"])
    expect(display.locator(".member.turn")).to_contain_text("Kade")

    attack = kade.locator("#attack")
    choose(attack, "Agilité", "Tir")
    attack.get_by_role("button", name="Corpus").tap()
    assert "error" not in send(attack)
    assert gm("sheet kade")["corpus"] == 3
    expect(display.locator(".latest")).to_contain_text("Kade")
    kade.locator(".result h2").tap()  # Or else the next tap could pass for a double one.
    send(kade.locator("#done"))

    nyx.locator(".turn [data-sets-aside]").tap()
    expect(display.locator(".member.turn")).to_contain_text("Nyx")
    nyx.locator(".resource summary", has_text="Lecture").tap()
    power = nyx.locator(".resource[open] form")
    assert "error" not in send(power)
    expect_everywhere(pages, "Lecture")
    gm("fight --end")
    expect(nyx.locator(".whose-turn")).to_have_count(0)
    for page in pages:
        expect_checked(page, 2)

    end_badly(room, pages)
