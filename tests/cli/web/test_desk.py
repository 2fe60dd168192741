"""What waits for the GM."""

from support.server import Server


def test_a_dispute_names_its_roll_and_not_a_number(hyde):
    hyde.play("ada m 9\n dispute 3 Too hard --by Mei")
    with Server(hyde.path) as server:
        desk = server.gm.get("screen/panel?name=desk").text
    assert "Ada Quinn&#39;s roll" in desk
    assert "Mei · Too hard" in desk
    assert "entry 3" not in desk
