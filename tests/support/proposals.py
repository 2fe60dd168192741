"""Players who make their characters on their phones, and the GM who accepts them."""

from playwright.sync_api import expect

from support.browsers import PHONE
from support.pictures import drawn


def begin_character(room, table_link, name, portrait=None):
    """A phone, with a sheet that is not sent yet. `portrait` is the seed of a picture."""
    phone = room.open(f"{table_link}join", PHONE)
    phone.locator("#make").tap()
    phone.locator("[name=name]").fill(name)
    expect(phone.locator("[name=name]")).to_have_attribute("value", name)
    if portrait is not None:
        choose_portrait(phone, portrait)
    return phone


def choose_portrait(page, seed):
    file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": drawn(seed)}
    page.locator("[data-portrait] [type=file]").set_input_files(file)
    expect(page.locator("[data-portrait]:not([aria-busy]) img")).to_have_js_property(
        "naturalWidth", 64
    )


def send_proposal(phone):
    phone.locator("#send").tap()
    expect(phone.locator("#waiting")).to_be_visible()


def proposal_of(gms_page, name):
    return gms_page.locator(".request.proposal", has_text=name)


def accept(gms_page, name):
    proposal_of(gms_page, name).locator("button").last.press("Enter")
    expect(proposal_of(gms_page, name)).to_have_count(0)


def seat_new_characters(room, gms_page, table_link, names):
    """All send their sheets before the GM accepts any. Gives the phones, each at its seat."""
    phones = [begin_character(room, table_link, name, seed) for seed, name in enumerate(names)]
    for phone in phones:
        send_proposal(phone)
    for name in names:
        accept(gms_page, name)
    for name, phone in zip(names, phones, strict=True):
        expect(phone.locator("[data-part=me]")).to_contain_text(name)
    return phones
