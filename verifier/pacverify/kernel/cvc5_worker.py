"""Answers the same queries as Z3's worker does, with cvc5, and gives no models."""

from collections.abc import Callable, Sequence

import cvc5

_NONLINEAR = {"nl-cov": "true", "nl-ext": "none"}
# The first is best at showing that there is no model, and the second at finding one.
_STRATEGIES = ({"enum-inst": "true"}, {"finite-model-find": "true"})
_WORK_FOR_ONE_OF_Z3S = 0.25


def solve(
    note: Callable[[object], None],
    job: str,
    scripts: Sequence[str],
    read: Sequence[str],
    work: int,
    seed: int,
) -> list[tuple[str, dict[str, object]]]:
    answers: list[tuple[str, dict[str, object]]] = []
    for script in scripts:
        tries = (
            _status(script, each, int(work * _WORK_FOR_ONE_OF_Z3S) + 1) for each in _STRATEGIES
        )
        answers.append((next((status for status in tries if status != "unknown"), "unknown"), {}))
        if answers[-1][0] != "unsat":
            break
    return answers


def _status(script: str, strategy: dict[str, str], work: int) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in {**_NONLINEAR, **strategy, "rlimit-per": str(work)}.items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{script}", "query")
    while not (command := parser.nextCommand()).isNull():
        if command.invoke(solver, parser.getSymbolManager()):  # an error comes back as text
            return "unknown"
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"
