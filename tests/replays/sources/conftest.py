import pytest

from legendlog.events.errors import BadInput
from legendlog.replays.sources import ReadOptions
from legendlog.replays.sources.recognise import read


@pytest.fixture
def load(tmp_path):
    def load(content, name="source.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read(path, ReadOptions(**options))

    return load


@pytest.fixture
def refusal(load):
    def refusal(content, **options):
        with pytest.raises(BadInput) as caught:
            load(content, **options)
        return str(caught.value)

    return refusal
