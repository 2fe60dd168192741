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


def test_a_number_may_be_given_as_an_int_or_as_text(hyde):
    campaign = Campaign(hyde.path)
    assert campaign.record(["dispute", 2, "x"])["command"]["entry"] == 2
    assert campaign.recap("1") == campaign.recap(1)


@pytest.mark.parametrize(
    "call",
    [
        lambda campaign: campaign.record(["note", None]),
        lambda campaign: campaign.record(None),
        lambda campaign: campaign.record(b"note x"),
        lambda campaign: campaign.recap("first"),
        lambda campaign: campaign.recap(1.5),
        lambda campaign: campaign.recap(format=None),
        lambda campaign: campaign.recap(reader=[]),
        lambda campaign: campaign.sheet(None),
        lambda campaign: campaign.sheets(at="x"),
        lambda campaign: Campaign(None),
        lambda campaign: Campaign("a\0b"),
        lambda campaign: Campaign.create("a\0b", "hyde"),
    ],
)
def test_a_value_of_the_wrong_kind_is_a_greffe_error(hyde, call):
    with pytest.raises(GreffeError):
        call(Campaign(hyde.path))
