"""Claims, and the properties of code, as pytest tests."""

from __future__ import annotations

import functools
import glob
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

import pacverify
from pacspec.lang.claims import Claim, claims_of
from pacspec.learning.learner import AnyLearner
from pacverify.decide import ids, specs
from pacverify.errors import InputError, NoClaimsError
from pacverify.report.details import details
from pacverify.report.text import printable
from pacverify.results import Report, Result
from pacverify.results.evidence import Unselected

_SETTING = "parameters", "assume", "size", "prove"
# By folder, since one pytest run may cover several projects.
_COLLECTED = pytest.StashKey[dict[Path, list[Claim]]]()


def _require(results: Callable[[], Sequence[Result]]) -> None:
    """An undecided claim fails too: skipping it would look like a pass."""
    try:
        failed = [result for result in results() if not result.ok]
    except InputError as error:
        failed, problem = [], printable(str(error))
    else:
        told = (
            line
            for r in failed
            for line in [printable(f"{r.verdict}: {r.id}: {r.summary}"), *details(r)]
        )
        problem = "\n".join(told)
    if problem:
        pytest.fail(problem, pytrace=False)


class SpecFile(pytest.File):
    def __init__(self, *, is_a_test: bool, **given: Any) -> None:
        super().__init__(**given)
        self._is_a_test = is_a_test

    def _claims_of_a_test_file(self) -> list[Claim]:
        """pytest imports it in its own way, and reports any failure of that itself."""
        assert self.parent
        try:
            return claims_of(pytest.Module.from_parent(self.parent, path=self.path).obj)
        except (Exception, pytest.skip.Exception):
            return []

    def collect(self) -> Iterator[ClaimItem]:
        """A file that claims nothing adds nothing: it may be a learner for other specs."""
        if self._is_a_test and not self._claims_of_a_test_file():
            return
        try:
            with specs.room_for_deep_terms():
                claims = specs.claims_in([self.path])
                beside = self.config.stash.setdefault(_COLLECTED, {}).setdefault(
                    self.path.parent, []
                )
                ids.require_unambiguous([*beside, *claims])
                beside += claims
        except NoClaimsError:
            return
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for claim in claims:
            yield ClaimItem.from_parent(self, name=claim.id, line=claim.location.line)


class ClaimItem(pytest.Item):
    def __init__(self, *, line: int, **given: Any) -> None:
        super().__init__(**given)
        self._line = line

    def runtest(self) -> None:
        _require(lambda: pacverify.check(self.path, select=glob.escape(self.name)).results)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name


def conformance_tests(
    learner: str | AnyLearner, code: object, **options: Any
) -> Callable[..., None]:
    """A pytest test for each property. Assign it to a name that starts with `test`.

    The options are those of `pacverify.test`.
    """
    from pacverify.decide.conformance import selected_properties, standard_of

    with specs.room_for_deep_terms():
        wanted = selected_properties(
            standard_of(learner, **{name: options[name] for name in _SETTING if name in options}),
            specs.as_globs(options.get("select", ())),
        )
    report: Callable[[], Report] = functools.cache(lambda: pacverify.test(learner, code, **options))

    def about(name: str) -> list[Result]:
        """A crash that was not asked about must still fail something."""
        mine = (r for r in report() if r.id.endswith(f".{name}") or r.evidence.has(Unselected))
        return list(mine)

    @pytest.mark.parametrize("held", [each.value for each in wanted])
    def test_property(held: str) -> None:
        _require(lambda: about(held))

    return test_property
