"""Windows refuses a rename while another program, such as a virus scanner, has the file open."""

from pathlib import Path

import pytest

from legendlog import BadInput, Campaign


@pytest.fixture
def refusals(monkeypatch):
    """The renames still to be refused, one for each item."""
    left, replace = [], Path.replace

    def refusing(draft, target):
        if left:
            raise PermissionError(13, left.pop(), str(draft))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("legendlog.events.drafts.sleep", lambda _: None)
    return left


def test_a_rename_that_fails_for_a_moment_is_tried_again(tmp_path, refusals):
    refusals += ["Access is denied"] * 3
    with Campaign.create(tmp_path / "c.legend", "freeform") as campaign:
        assert campaign.verify().ok and not refusals


def test_a_rename_that_keeps_failing_leaves_no_empty_campaign(tmp_path, refusals):
    refusals += ["Access is denied"] * 100
    with pytest.raises(BadInput, match=r"Cannot create .*Access is denied"):
        Campaign.create(tmp_path / "c.legend", "freeform")
    assert not list(tmp_path.glob("*legend*"))


def test_a_damaged_backup_that_is_held_for_a_moment_is_still_set_aside(tmp_path, refusals, caplog):
    folder = tmp_path / "c.legend.backups"
    with Campaign.create(tmp_path / "c.legend", "freeform") as campaign:
        folder.mkdir()
        (folder / "auto-1.legend").write_text("damaged")
        campaign.play("session start")
        refusals += ["Access is denied"] * 3
        campaign.play("session end")
    assert sorted(each.name for each in folder.glob("*.legend")) == [
        "auto-1.legend",
        "damaged-1.legend",
    ]
    assert "set aside as damaged-1.legend" in caplog.text
