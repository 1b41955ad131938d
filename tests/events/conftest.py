import os
import uuid

import pytest

from tests.conftest import missing


@pytest.fixture
def server():
    url = os.environ.get("LEGENDLOG_TEST_POSTGRES")
    return url or missing("set LEGENDLOG_TEST_POSTGRES to the URL of a scratch database")


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where a new campaign can be made, in each kind of store."""
    if request.param == "sqlite":
        return str(tmp_path / "table #1?.legend")
    return f"{request.getfixturevalue('server')}?campaign={uuid.uuid4().hex}"
