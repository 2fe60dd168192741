"""A seat's preview is made from its own view, and only of a roll that it may send."""

from support.server import Server, refusal


def preview(link, action, **more):
    return link.post("preview", json={"action": action, **more})


def test_a_seat_learns_nothing_of_a_sealed_sheet_or_a_hidden_adversary(hyde):
    hyde.play("""
        add Voss --npc --mental 1 --physique 0 --social 1
        add Kern --npc --mental 4 --physique 4 --social 4
        add Shade --npc --secret --mental 1 --physique 1 --social 1
    """)
    with Server(hyde.path) as server:
        ada, before = server.seat("ada"), server.gm.state()
        ids = {sheet["name"]: sheet["id"] for sheet in before["sheets"]}
        roll = {"type": "hyde.roll", "who": "ada", "trait": "mental"}
        assert "%" in preview(ada, roll).json()["html"]
        assert "%" in preview(server.gm, roll | {"versus": ids["Voss"]}).json()["html"]
        weak, strong = (preview(ada, roll | {"versus": ids[n]}).text for n in ("Voss", "Kern"))
        assert "2 dice" in weak
        assert "%" not in weak
        assert weak.replace("Voss", "Kern") == strong
        hidden, absent = (preview(ada, roll | {"versus": who}) for who in (ids["Shade"], "c999"))
        assert hidden.status_code == absent.status_code != 200
        assert hidden.text.replace(ids["Shade"], "c999") == absent.text
        assert server.gm.state()["fingerprint"] == before["fingerprint"]


def test_a_seat_previews_only_its_own_rolls(hyde):
    roll = {"type": "hyde.roll", "who": "ada", "trait": "mental"}
    others = [
        roll | {"who": "theo"},
        roll | {"dd": 9},
        {"type": "undo"},
        {"type": "dice", "expression": "d6"},
        {"type": "several", "actions": [roll]},
    ]
    with Server(hyde.path) as server:
        ada = server.seat("ada")
        for action in others:
            assert refusal(preview(ada, action)) == (403, "forbidden"), action
        assert refusal(preview(ada, roll, supposes=2)) == (403, "forbidden")
        assert preview(ada, roll | {"dice": [6, 6]}).text == preview(ada, roll).text


def test_a_call_names_its_price_and_no_physical_dice_where_they_are_refused(hyde):
    hyde("call ada m 9 -c")
    with Server(hyde.path, "--drawn-only") as server:
        page = server.seat("ada").get().text
    assert "If you fail, Haine rises to 3." in page
    assert "On a partial success" not in page
    assert "Physical dice" not in page
