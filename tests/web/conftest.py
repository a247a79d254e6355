import pytest

from tests.web.serving import serve


@pytest.fixture
def client(tmp_path):
    with serve(tmp_path) as client:
        yield client
