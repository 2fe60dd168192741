from concurrent.futures import ThreadPoolExecutor

import pytest

import greffe
from greffe import Campaign, GreffeError


def test_the_public_names():
    assert greffe.__all__ == ["Campaign", "GreffeError", "__version__"]
    public = [name for name in vars(Campaign) if not name.startswith("_")]
    assert public == ["create", "path", "record", "status", "sheet", "sheets", "entries", "recap"]


def test_the_api_returns_the_command_lines_json(hyde):
    campaign = Campaign(hyde.path)
    assert campaign.record(["roll", "ada", "mental", "--charged", "--dice", "2,3"])["entry"] == 3
    assert campaign.sheet("ada") == hyde("sheet ada")
    assert [sheet["gauge"] for sheet in campaign.sheets(at=2)] == [2] * 4
    assert campaign.entries(session=1) == hyde("log")["entries"]
    assert campaign.recap("all", format="html") == hyde.text("recap --all --format html")
    assert campaign.recap(format="pdf").startswith(b"%PDF")


@pytest.mark.parametrize(
    "command", ["log --gm", "export -o x.csv", "backup x", "run x", "help", ""]
)
def test_record_does_nothing_but_record(hyde, command):
    with pytest.raises(GreffeError) as caught:
        Campaign(hyde.path).record(command)
    assert caught.value.code == "usage"


def test_failures_have_a_code_and_speak_the_campaigns_language(hyde):
    with pytest.raises(GreffeError, match="aucun test") as caught:
        Campaign(hyde.path, language="fr").record("joker ada")
    assert caught.value.code == "no_test_yet"
    with pytest.raises(GreffeError, match="does not exist"):
        Campaign("absent.greffe")


def test_threads_may_share_a_campaign(hyde):
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(Campaign(hyde.path).record, [f"note n{n}" for n in range(20)])
        assert [result["command"]["text"] for result in results] == [f"n{n}" for n in range(20)]
