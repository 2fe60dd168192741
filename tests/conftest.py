import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from support.browsers import CHROMIUM_OPTIONS, lacking
from support.gm import Gm

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path):
    for variable in ("GREFFE_FILE", "GREFFE_LANG", "COLUMNS", "NO_COLOR", "LC_MESSAGES", "LC_ALL"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hyde(tmp_path):
    """The four ready-made characters, in an open session whose next entry is number 3."""
    return Gm.new(tmp_path / "hyde.greffe", "hyde --pregens").play("session start")


@pytest.fixture
def dystopie(tmp_path):
    """Kade, Nyx and two adversaries, in an open session whose next entry is number 7."""
    return Gm.new(tmp_path / "dystopie.greffe", "dystopie").play("""
        add Kade --physical Agilité=3 --mental Volonté=2 --skill Tir=6 --skill Esquive=5 \
            --velocity 3 --spiritus 2 --corpus 4 --weapon Pistolet=3 --health 8
        add Nyx --physical Agilité=2 --mental Volonté=4 --skill Piratage=7 --velocity 2 \
            --spiritus 3 --corpus 1 --energie 3 --nature eveille
        add Milicien --npc --physical Force=2 --skill Mêlée=5 --velocity 1 --weapon Matraque=1 \
            --armour 1
        add Drone --npc --physical Moteur=2 --velocity 5
        session start
    """)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        lacking("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    Gm(folder / "unused.greffe")(["demo", str(folder)])
    return folder


@pytest.fixture
def demo(demo_folder, tmp_path):
    """A game's bundled campaign, as a copy of its own."""
    return lambda game: Gm(shutil.copy(demo_folder / f"{game}.greffe", tmp_path))
