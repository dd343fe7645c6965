"""Run a Hypothesis state machine in the same way on every machine, and write no files."""

from __future__ import annotations

import os

from hypothesis import HealthCheck, Phase, Verbosity, seed, settings
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test


class Found(BaseException):
    """Ends a search with its find.

    Hypothesis lets a BaseException through. So the find is not replayed or shrunk by its draws,
    and code that fails only now and then is reported for what it did, and not as a flaky test.
    """

    def __init__(self, find: object) -> None:
        super().__init__(find)
        self.find = find


def explore(machine: type[RuleBasedStateMachine], *, runs: int, steps: int, seed_: int) -> None:
    """Call this only in a process of your own: it redirects Hypothesis's storage for good."""
    # Hypothesis keeps caches even with no database, and does without them if it cannot write.
    set_hypothesis_home_dir(os.devnull)
    # It would also draw numbers that it finds in whatever local modules are loaded, so that the
    # seed alone would not fix the runs. There is no setting for that.
    vars(providers)["is_local_module_file"] = lambda path: False
    chosen = settings(
        settings.get_profile("default"),
        max_examples=runs,
        stateful_step_count=steps,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    run_state_machine_as_test(seed(seed_)(machine), settings=chosen)
