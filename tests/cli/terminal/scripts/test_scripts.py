import io
import re
import shutil
import unicodedata
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greffe import GreffeError
from greffe.cli.terminal.parsing import words
from greffe.cli.terminal.scripts import reading
from support.gm import Gm
from support.processes import assert_refused, greffe


def outside_quotes(change):
    return lambda text: re.sub(r'("[^"]*")|[^"]+', lambda part: part[1] or change(part[0]), text)


SPELLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "curly": lambda text: re.sub('"([^"]*)"', r"“\1”", text).replace("'", "’"),
    "guillemets": lambda text: re.sub('"([^"]*)"', "«\u00a0\\1\u202f»", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "en dash": outside_quotes(lambda text: text.replace("--", "–").replace(" -1", " –1")),
    "em dash": outside_quotes(lambda text: text.replace("--", "—")),
    "capitals": lambda text: re.sub("(?m)^.", lambda first: first[0].upper(), text),
    "prefix": lambda text: re.sub(r"(?m)^(?=\w)", "  Greffe ", text),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "spaced dice": lambda text: re.sub(r"(?<=\d),(?=\d)", ", ", text),
    "semicolons": lambda text: re.sub(r"(?<=\d),(?=\d)", ";", text),
    "french semicolons": lambda text: re.sub(r"(?<=\d),(?=\d)", "\u00a0; ", text),
}
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"]


@pytest.mark.parametrize("example", ["hyde.en", "hyde.fr", "dystopie.en", "dystopie.fr"])
def test_a_script_as_people_save_it_gives_the_same_campaign(example):
    def fingerprint(name, data):
        Path("script.txt").write_bytes(data)
        game = "hyde --pregens" if example.startswith("hyde") else "dystopie"
        return Gm.new(f"{name}.greffe", game)("run script.txt")["fingerprint"]

    examples, scenario = files("greffe.replays") / "examples", f"{Path(example).stem}-scenario"
    shutil.copytree(examples / scenario, scenario)
    text = (examples / f"{example}.txt").read_text("utf-8")
    saved = {name: spell(text).encode() for name, spell in SPELLINGS.items()}
    saved |= {
        name: SPELLINGS["curly"](text).replace("\n", "\r\n").encode(name) for name in ENCODINGS
    }
    clean = fingerprint("clean", text.encode())
    assert [name for name, data in saved.items() if fingerprint(name, data) != clean] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("note l'ami", ["note", "l'ami"]),
        ("note « Il dit « non » » #1", ["note", "Il dit « non »", "#1"]),
        ('note "Il dit “non”\u2028ici"', ["note", "Il dit “non”\u2028ici"]),
        (
            'add Jean‑Luc --gear="a b=1" –extra=–1',
            ["add", "Jean‑Luc", "--gear=a b=1", "--extra=-1"],
        ),
        ("  # a comment with an open « quote", []),
    ],
)
def test_how_a_line_is_cut_into_words(line, expected):
    assert words.split(line) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["note «E #E!«a", "note ÉÈÀÇ", "note à"])
def test_a_short_and_odd_script_is_read_as_it_was_saved(text, encoding):
    assert reading.decode_text(text.encode(encoding)) == text


def test_a_quoted_word_is_never_an_option(hyde):
    Path("script.txt").write_text('note "--secret"\nnote "- Bonjour"\nnote "--help"')
    texts = [result["events"][0]["text"] for result in hyde("run script.txt")["results"]]
    assert texts == ["--secret", "- Bonjour", "--help"]


@pytest.mark.parametrize(
    "bad",
    [
        b"roll adda m",
        b'note "CANARI',
        b'note "il dit "CANARI" et part"',
        b"note secret CANARI sans guillemets",
        b"note --secret",
        b"ada m 3 4",
        b"verify --fingerprint 0000000000000000",
        b"export -o table.jsonl",
        b"session start --date 01/02/2026",
        b"note \xc3\xa9t\xe9",
        b"note a\0b",
    ],
)
def test_a_bad_line_records_nothing_and_is_named(hyde, bad):
    Path("script.txt").write_bytes(
        b"# evening\r\n\r\nada m\r\nnote x --secret\r\n" + bad + b"\r\ntheo p"
    )
    message = hyde.refused("run script.txt").message
    assert "line 5:" in message
    assert "CANARI" not in message


def test_a_dry_run_records_nothing_and_shows_no_dice(hyde):
    before = hyde.path.read_bytes()
    done = greffe("run - --dry-run", input="ada s\njoker ada --die 1\nstatus\n")
    assert (done.stdout, hyde.path.read_bytes()) == (
        "3 commands checked. Nothing was recorded.\n",
        before,
    )
    assert_refused(greffe("run - --dry-run", input="ada s\njoker theo"), "line 2")


class Endless(io.RawIOBase):
    def __init__(self, pattern):
        self.pattern, self.given = pattern, 0

    def read(self, size):
        self.given += size
        return (self.pattern * (size // len(self.pattern) + 1))[:size]


@pytest.mark.parametrize("pattern", [b"x", b"undo\n"])
def test_an_endless_script_is_refused_within_little_memory(pattern):
    with pytest.raises(GreffeError, match="32 MB"):
        reading.read(source := Endless(pattern))
    assert source.given < 33_000_000


def test_the_limits_of_a_script_are_exact():
    assert len(reading.read(io.BytesIO(b"#\n" * 200_000))) == 200_000
    assert len(reading.read(io.BytesIO(b"#" * 1_000_000 + b"\r\n"))) == 1
    for data in (b"#\n" * 200_001, b"#" * 1_000_001):
        with pytest.raises(GreffeError):
            reading.read(io.BytesIO(data))


@given(st.binary(max_size=60) | st.text('"“”«» \n\r\ta-–=#\\', max_size=30).map(str.encode))
@settings(max_examples=400)
def test_any_bytes_are_read_as_words_or_refused(data):
    with suppress(GreffeError):
        for number, line in reading.read(io.BytesIO(data)):
            assert number >= 1
            assert all("\n" not in word for word in words.split(line))


@given(st.lists(st.text("aé'#=- \\", max_size=6).map(str.strip), min_size=1, max_size=4))
def test_words_survive_being_quoted(texts):
    assert words.split("note " + " ".join(map(words.quote, texts))) == ["note", *texts]
