"""WebKitGTK is the nearest thing to an iPhone's engine that runs here."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from support.browsers import PATIENCE_MS, lacking


@pytest.fixture
def screen():
    if not shutil.which("Xvfb"):
        lacking("Xvfb is not on the PATH")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(screen):
    if not (driver := shutil.which("WebKitWebDriver")):
        lacking("WebKitWebDriver is not on the PATH")
    service = Service(driver, env=os.environ | {"DISPLAY": screen, "no_proxy": "*"})
    with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as browser:
        browser.implicitly_wait(PATIENCE_MS / 1000)
        yield browser


def wait_for(browser, selector, text):
    shows = text_to_be_present_in_element((By.CSS_SELECTOR, selector), text)
    WebDriverWait(browser, PATIENCE_MS / 1000, poll_frequency=0.05).until(shows, text)


def test_webkit_rolls_from_a_seat_and_checks_the_dice(webkit, serve, hyde, tmp_path):
    server = serve(hyde)
    seat = server.links["seats"]["ada"]
    webkit.get(f"{seat}?lang=en")
    wait_for(webkit, ".witness-count", "Draws checked: 0")
    webkit.find_element(By.CSS_SELECTOR, "#roll label:has([value=mental])").click()
    webkit.find_element(By.CSS_SELECTOR, "#roll > .primary").click()
    wait_for(webkit, ".witness-count", "Draws checked: 1")
    assert sorted(entry["command"]["type"] for entry in server.sent_by("ada")) == [
        "hyde.roll",
        "word",
    ]

    recap = tmp_path / "recap.html"
    recap.write_bytes(server.get("recap").content)
    for address in (f"{seat}recap", recap.as_uri()):
        webkit.get(address)
        assert webkit.find_element(By.CLASS_NAME, "check").get_attribute("data-state") == "holds"
