"""The brief: enough to start playing again."""


def texts(items):
    return [item["text"] for item in items]


def commands(gm):
    return [step["command"] for step in gm("brief --gm")["next"]]


def test_a_session_just_opened_recalls_the_one_before(hyde):
    hyde.play("note clue --secret\n scene Cellar --with mei\n reveal S1")
    hyde.play("note a\n note b\n note c\n note d\n session end")
    for brief in (hyde("brief"), hyde.play("session start")("brief")):
        assert brief["last_scene"] == {"session": 1, "title": "Cellar", "cast": ["Mei Kowalski"]}
        assert texts(brief["mattered"]) == ["clue", "b", "c", "d"]


def test_a_dispute_is_open_until_a_verdict_follows_it(hyde):
    entry = hyde("dice d6")["entry"]
    hyde.play(f"dispute {entry} cocked\n session end\n session start\n session end")
    assert [dispute["entry"] for dispute in hyde("brief")["disputes"]] == [entry]
    assert commands(hyde)[-1].startswith(f"verdict {entry} ")
    assert hyde.play(f"verdict {entry} upheld flat")("brief")["disputes"] == []
    assert "again" in hyde.play(f"dispute {entry} again").text("brief")


def test_the_gm_gets_what_is_still_hidden_by_kind(hyde):
    hyde.play("""
        note told --secret
        note clue --secret
        note missed --secret --scene Cellar
        note ahead --secret --scene Attic
        note psst --to mei
        reveal S1
        scene Attic
        undo
        scene cellar
        scene Yard
        up ada 6 --why x
        hide ada cat
        session end
    """)
    brief = hyde("brief --gm")
    kinds = ("clues", "scenes_prepared", "whispers", "hidden_acts")
    assert [texts(brief[k]) for k in kinds] == [["clue", "missed"], ["ahead"], ["psst"], ["cat"]]
    assert commands(hyde) == ["session start", "session start --resume", 'scene "Attic"']


def test_a_fight_left_open_is_what_to_go_back_to(dystopie):
    names = " ".join(f'"{sheet["name"]}"' for sheet in dystopie("sheet")["sheets"][:2])
    dystopie.play(f"fight {names}\n session end")
    assert "Round 1" in dystopie.text("brief")
    assert commands(dystopie) == ["session start --resume"]


def test_a_long_list_shows_its_end_and_counts_the_rest(hyde):
    hyde.play("\n".join(f"note clue{n}x --secret" for n in range(22)))
    text = hyde.text("brief --gm")
    assert ("2 older ones" in text, "clue1x" in text, "clue2x" in text) == (True, False, True)
