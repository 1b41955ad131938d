from contextlib import ExitStack

import pytest

from legendlog import Campaign


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def found(tmp_path, stack):
    """Makes a campaign from some lines, in the players' view."""

    def make(*lines, game="rising", rules=None):
        campaign = stack.enter_context(Campaign.create(tmp_path / "tale.legend", game, rules))
        with campaign.batch():
            for line in lines:
                campaign.play(line)
        return campaign

    return make
