import pytest

from tests.web.serving import serve
from tests.web.skirmishes import Skirmish


@pytest.fixture
def client(tmp_path):
    with serve(tmp_path) as client:
        yield client


@pytest.fixture
def stage(client):
    def call(route, body):
        return (client.get(route) if body is None else client.post(route, json=body)).json()

    return lambda *armies, **terms: Skirmish(call, *armies, **terms)
