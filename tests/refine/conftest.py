import pytest

from tests.refine.proving import prover


@pytest.fixture(scope="session")
def outcome():
    with prover() as running:
        yield running
