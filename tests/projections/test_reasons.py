"""A gauge may be moved with no reason."""


def test_a_move_with_no_reason_leaves_no_stray_full_stop(hyde):
    recap = hyde.play("up ada 2").text("recap")
    assert "Ada Quinn" in recap
    assert not any(line.startswith(".") for line in recap.splitlines())
