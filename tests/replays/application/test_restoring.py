"""A backup that is played, and a file that is replaced while it is open."""

import json
import shutil
from pathlib import Path

import pytest

from greffe import Campaign, GreffeError
from greffe.domain.basics.notices import Why
from greffe.replays.actions.links import HandOutKeys
from greffe.replays.application.roles import EVERYONE, GM
from greffe.replays.application.service import Application
from support.forgery import entries_of, rewrite
from support.gm import Gm

ROLL = "dice 20d1000"


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


def kinds(gm):
    return [entry["command"]["type"] for entry in gm("log")["entries"]]


def links_of(gm):
    with Application(gm.path) as application:
        application.record(GM, HandOutKeys())
        keys = application.keys()
    return {keys.table, *keys.seats.values()}


@pytest.fixture
def backup(hyde):
    """Made after a word and a roll, entries 3 and 4."""
    links_of(hyde.play("word brume\n ada m 9\n note clue --secret"))
    return Gm(hyde("backup copy.bak")["file"])


def test_reading_a_backup_or_failing_to_play_it_changes_nothing(hyde, backup):
    before = backup.path.read_bytes()
    Path("script.txt").write_text(ROLL)
    backup.play("status --gm\n recap --gm\n audit 4\n run script.txt --dry-run\n backup again.bak")
    assert backup("verify")["fingerprint"] == hyde("verify")["fingerprint"]
    backup.refused("roll nobody m")
    assert backup.path.read_bytes() == before
    assert Gm("again.bak").warnings(ROLL) == ["restored"]


def test_a_backup_gets_new_dice_and_links_once_and_says_so(hyde, backup):
    seen, answer = hyde(ROLL), backup(ROLL)
    assert (codes(seen), codes(answer), backup.warnings(ROLL)) == ([], ["restored"], [])
    assert answer["roll"]["dice"] != seen["roll"]["dice"]
    assert links_of(backup).isdisjoint(links_of(hyde))
    renewal = entries_of(backup.players_log().path)[4]
    anchor = renewal["command"]["anchor"]
    assert renewal["command"] == {"type": "dice.renew", "anchor": anchor}
    assert renewal["events"] == [{"type": "dice.anchored", "anchor": anchor}]


def test_each_restoring_of_one_backup_has_dice_of_its_own(backup):
    first, second = (Campaign(shutil.copy(backup.path, name)).record(ROLL) for name in "ab")
    assert first["roll"]["dice"] != second["roll"]["dice"]


def test_a_command_for_several_says_so_once(backup):
    assert backup.warnings("all m 9").count("restored") == 1


def test_between_sessions_a_backup_only_gets_new_links(hyde):
    old = links_of(hyde.play("session end"))
    backup = Gm(hyde("backup copy.bak")["file"])
    assert backup.warnings("session start") == ["restored"]
    assert "dice.renew" not in kinds(backup)
    assert links_of(backup).isdisjoint(old)


def test_a_character_who_comes_back_after_a_restore_has_not_the_old_link(hyde):
    old = links_of(hyde)
    backup = Gm(hyde.play("edit ada --retire")("backup copy.bak")["file"]).play("undo")
    assert len(new := links_of(backup)) == len(old)
    assert new.isdisjoint(old)


def test_later_audits_show_the_renewal_and_no_earlier_word(backup):
    backup(ROLL)
    for reader in (backup, backup.players_log()):
        assert reader("verify")["ok"]
        before, after = reader("audit 4"), reader("audit 6")
        assert (before["renewals"], before["proof"]["words"]) == ([], ["brume"])
        assert (after["renewals"], after["proof"]["words"], after["proof"]["index"]) == ([5], [], 1)
        assert "renewed in entry 5" in reader.text("audit 6")


def test_corrections_pass_over_a_renewal_and_never_reach_it(backup):
    dice = backup("audit 4")["roll"]["dice"]
    assert backup("amend 4 ada m 11")["roll"]["dice"] == dice
    backup.play("undo\n undo\n undo")
    assert backup("audit 4")["voided"]
    assert backup.refused("undo 5").code == "never_corrected"
    assert backup.refused("strike 5").code == "never_withheld"
    assert backup.play(ROLL)("verify")["ok"]
    assert backup.players_log()("verify")["ok"]


def test_verify_refuses_a_draw_from_the_chain_that_was_left(hyde, backup):
    old_draw = entries_of(hyde.play(ROLL).players_log("old.jsonl").path)[-1]
    log = backup.play(ROLL).players_log()
    rewrite(log.path, [*entries_of(log.path)[:-1], old_draw | {"entry": 6}], rechain=True)
    assert '"bad_link"' in json.dumps(log("verify"))


def test_an_open_campaign_notices_a_copy_that_lacks_entries_and_reading_leaves_it_be(hyde):
    campaign, before = Campaign(hyde.path), hyde.path.read_bytes()
    seen = campaign.record(ROLL)
    hyde.path.write_bytes(before)
    assert campaign.status()["entries"] == 2
    assert hyde.path.read_bytes() == before
    answer = campaign.record(ROLL)
    assert (codes(answer), codes(campaign.record(ROLL))) == (["entries_gone"], [])
    assert answer["roll"]["dice"] != seen["roll"]["dice"]


def test_two_who_notice_one_loss_renew_once(hyde):
    first, second, before = Campaign(hyde.path), Campaign(hyde.path), hyde.path.read_bytes()
    for campaign in (first, second):
        campaign.record(ROLL)
    hyde.path.write_bytes(before)
    for campaign in (first, second):
        campaign.record(ROLL)
    assert kinds(hyde).count("dice.renew") == 1


@pytest.mark.parametrize("command", ["counter ada pence +{}", "note clue {} --secret"])
def test_a_copy_with_as_many_commits_is_told_apart_on_either_stream(hyde, command):
    copy = Gm(shutil.copy(hyde.path, "copy")).play(command.format(1))
    hyde(command.format(2))
    with Application(hyde.path) as application:
        application.view(EVERYONE)
        shutil.copy(copy.path, hyde.path)
        assert application.view(EVERYONE).fingerprint == copy("status")["fingerprint"]
        assert application.watch.is_restored
        assert application.resume().reason is Why.ENTRIES_GONE
    assert hyde("verify")["ok"]


def test_a_copy_that_has_only_grown_is_no_loss(hyde):
    campaign = Campaign(hyde.path)
    Gm(shutil.copy(hyde.path, "copy")).play("note later").path.replace(hyde.path)
    answer = campaign.record(ROLL)
    assert (answer["entry"], codes(answer)) == (4, [])


def test_a_file_that_is_gone_is_called_gone(hyde):
    campaign = Campaign(hyde.path)
    hyde.path.unlink()
    with pytest.raises(GreffeError, match="is gone"):
        campaign.record(ROLL)
