"""Files that the GM drops on the screen."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from support.pictures import drawn
from support.scenario import SCENARIO
from support.server import Server, refusal


@pytest.fixture
def spool(tmp_path, monkeypatch):
    """The server's temporary folder."""
    (folder := tmp_path / "spool").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


class Page:
    def __init__(self, link):
        self.link = link
        self.drop = link.post("imports", json={"files": 1, "size": 1}).json()["drop"]

    def send(self, name, data):
        return self.link.post(
            "imports/file", params={"drop": self.drop, "name": name}, content=data
        )

    def __call__(self, step):
        return self.link.post(f"imports/{step}", params={"drop": self.drop})


def zipped(files):
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("phare.md", SCENARIO),
        ("Phare/actes/phare.md", SCENARIO),
        ("phare.zip", zipped({"Phare/phare.md": SCENARIO})),
    ],
    ids=["file", "folder", "zip"],
)
def test_missing_pictures_are_found_by_name_once_added(hyde, spool, name, data):
    with Server(hyde.path) as server:
        page = Page(server.gm)
        page.send(name, data).raise_for_status()
        assert "la jetée.jpg did not come with" in page("preview").json()["html"]
        page.send("La Jetée.JPG", drawn(1))
        page.send("lanterne.png", drawn(2, form="PNG"))
        preview = page("preview").json()["html"]
        assert "missing" not in preview
        assert (
            preview.index("La jetée")
            < preview.index("Naufrageur (3)")
            < preview.index("La lanterne")
        )
        assert hyde("notes --gm")["notes"] == []

        assert "2 pictures" in page("record").json()["told"]
        assert [note["kind"] for note in hyde("notes --gm")["notes"]].count("picture") == 2
        assert list(spool.iterdir()) == []
        assert refusal(page("record")) == (409, "changed")
        server.gm.act({"type": "undo.secret", "what": "import"}).raise_for_status()
        assert hyde("notes --gm")["notes"] == []
        assert server.complaints == ""


def test_what_cannot_be_imported_is_refused_by_its_name_and_leaves_nothing(hyde, spool):
    with Server(hyde.path) as server:
        too_much = server.gm.post("imports", json={"files": 1, "size": 2_000_000_001})
        assert refusal(too_much) == (413, "too_large")
        page = Page(server.gm)
        for name in ("../../out.md", "a/..\\..\\..\\out.md", str(spool / "out.md"), "", "x" * 300):
            assert refusal(page.send(name, "## A")) == (409, "bad_import"), name
        assert refusal(page.send("bad.zip", "no zip")) == (409, "bad_import")
        assert list(spool.parent.rglob("out.md")) == []

        for name, data, place in [
            ("plot.docx", b"PK\3\4", "plot.docx"),
            ("Plot/foes.csv", "Name,Mental\nVoss,many", "Plot/foes.csv, row 2"),
        ]:
            (page := Page(server.gm)).send(name, data)
            message = page("preview").json()["error"]["message"]
            assert place in message
            assert str(spool) not in message
        page("cancel")
        assert list(spool.iterdir()) == []

        Page(server.gm).send("phare.md", SCENARIO)
        server.interrupt()
        assert list(spool.iterdir()) == []
