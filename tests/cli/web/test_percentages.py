"""The odds that a page shows add up."""

import re

import pytest

from greffe.cli.web.pages.rendering import draw
from support.screen import parsed
from support.server import Server


def percentages(element):
    return [int(found) for found in re.findall(r"(\d+)\s%", "".join(element.itertext()))]


def test_success_and_failure_make_a_hundred():
    for thousandths in range(10, 991):
        shown = parsed(draw("chances", thousandths / 1000, (), library="kit"))
        assert sum(percentages(shown)) == 100


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0"), (0.001, "&lt; 1"), (0.999, "&gt; 99"), (1, "100")]
)
def test_only_what_is_certain_reads_as_certain(chance, shown):
    assert draw("percent", chance, library="kit") == f"{shown}&nbsp;%"


def test_a_calls_outcomes_make_a_hundred_and_agree_with_its_chance_of_success(hyde):
    with Server(hyde.path) as server:
        ada = server.seat("ada")
        for difficulty in range(6, 14):
            server.gm(f"call ada m {difficulty}")
            call = parsed(ada.get().text).find(".//*[@id='answer']")
            shares = percentages(call.find(".//*[@class='legend']"))
            assert sum(shares) == 100
            assert percentages(call.find(".//*[@class='chance']")) == [100 - shares[-1]]
            ada("decline ada")
