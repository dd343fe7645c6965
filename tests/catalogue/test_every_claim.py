import pytest

import pacverify
from pacverify.api.specs import claims_in

IDS = [claim.id for claim in claims_in([])]


@pytest.mark.parametrize("id", IDS)
def test_claim(id):
    (result,) = pacverify.check(select=id)
    expected = {"runtime": "tested", "bounds": "tested", "fallacy": "refuted"}.get(
        id.split(".")[0], "proved"
    )
    assert (result.verdict, result.ok) == (expected, True), result
