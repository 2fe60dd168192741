"""An unquoted note that looks meant as a secret is refused, however it comes."""

from pathlib import Path

import pytest

from support.processes import assert_refused, greffe
from support.server import Server

MARKED = [
    ("Voss lies secret", "--secret"),
    ("Secret: Voss lies", "--secret"),
    ("en secret Voss ment", "--secret"),
    ("Voss ment (secrète)", "--secret"),
    ("Voss smells of phenol @theo", "--to WHO"),
    ("Voss sees @mei leave", "--to WHO"),
]


@pytest.mark.parametrize(("text", "option"), MARKED)
def test_the_rule_gives_two_forms_and_both_work(hyde, text, option):
    hyde("note first")
    for line in (f"note {text}", f"note {text} --quote ada", f"amend note {text}"):
        for typed in (line, line.split()):
            message = hyde.refused(typed).message
            assert message.endswith(f'write note {option} …, or else note "…"')
            assert "Voss" not in message
    assert hyde(f"note {option.replace('WHO', 'theo')} {text}")["id"] == "S1"
    assert hyde(f'note "{text}"')["command"] == hyde(["note", text])["command"]
    assert hyde.text("log").count(text) == 2


@pytest.mark.parametrize("text", ["secret", "@theo"])
def test_one_word_is_refused_only_where_quotes_can_be_seen(hyde, text):
    assert hyde.refused(f"note {text}").code == "usage"
    assert hyde(f'note "{text}"')["command"]["text"] == text
    assert hyde(["note", text])["command"]["text"] == text


def test_it_holds_in_a_shell_a_script_and_a_page(hyde):
    line = "note Voss lies secret"
    Path("evening.txt").write_text(line)
    for command, status in ((line, 2), ("run evening.txt", 1)):
        assert_refused(greffe(f"-f hyde.greffe {command}"), "note --secret", status=status)
    with Server(hyde.path) as server:
        assert "note --secret" in server.gm.send(line).json()["error"]["message"]
    assert hyde("status")["entries"] == 2
