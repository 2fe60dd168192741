"""The GM sends a prepared whisper from the screen."""

from playwright.sync_api import expect

from support.hands import Mouse, button


def test_a_button_beside_the_note_sends_it_to_its_listener(gather, hyde):
    room = gather(hyde.play("note phenol --to mei --scene Ward\n scene Ward"))
    page, phone = room.gms_page(), room.seat("mei")
    note = page.locator("#scene-on .clue", has_text="phenol")
    expect(note).to_contain_text("Waits to be sent to Mei")
    expect(note.locator(button("Reveal"))).to_have_count(0)
    expect(phone.locator(".whisper")).to_have_count(0)
    Mouse(page).press(f".scenario {button('Send')}")
    expect(phone.locator(".whisper")).to_contain_text("phenol")
    expect(note).to_contain_text("Whispered to Mei")
