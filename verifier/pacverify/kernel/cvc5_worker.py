"""Answers the same queries as Z3's worker does, with cvc5, and gives no models."""

from collections.abc import Callable, Sequence

import cvc5

_COVERINGS = {"nl-cov": "true", "nl-ext": "none"}  # complete for polynomials, and may take long
# In turn until one has an answer, each with its share of the work. The last finds models best.
_STRATEGIES = (
    ({"enum-inst": "true"}, 0.08),
    ({**_COVERINGS, "enum-inst": "true"}, 1),
    ({**_COVERINGS, "finite-model-find": "true"}, 1),
)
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
            _status(script, options, int(work * share * _WORK_FOR_ONE_OF_Z3S) + 1)
            for options, share in _STRATEGIES
        )
        answers.append((next((status for status in tries if status != "unknown"), "unknown"), {}))
        if answers[-1][0] != "unsat":
            break
    return answers


def _status(script: str, strategy: dict[str, str], work: int) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for option, value in {**strategy, "rlimit-per": str(work)}.items():
        solver.setOption(option, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{script}", "query")
    while not (command := parser.nextCommand()).isNull():
        if command.invoke(solver, parser.getSymbolManager()):  # an error comes back as text
            return "unknown"
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"
