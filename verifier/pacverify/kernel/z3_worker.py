"""Answers SMT-LIB queries. It runs in a child process, because Z3's own limits are soft."""

import functools
import re
import threading
from collections.abc import Callable, Sequence
from fractions import Fraction

import z3

Model = dict[str, bool | int | Fraction]

_GLANCE = 64  # a first try has one part in so many of the work
_LEAST_GLANCE = 20_000  # less would cost more to set up than it could save
# All but those about one whole number, such as the side conditions of a total.
_QUANTIFIED = re.compile(
    r"^\(define-fun (t\d+) \((.*?)\) Bool \(forall (?!\(\(x\d+ Int\)\)).*$", re.MULTILINE
)


class _Contexts:
    """Earlier queries change Z3's later answers, so each job starts in a new context.

    Making one and freeing one take as long as two queries do. A second thread does both while
    this process would be idle. The two threads never use the same context.
    """

    def __init__(self) -> None:
        self._job: str | None = None
        self._held: list[z3.Context] = []
        self._renew()

    def _renew(self) -> None:
        def replace_spare() -> None:
            del self._held[:-1]
            self._spare = z3.Context()

        self._thread = threading.Thread(target=replace_spare)
        self._thread.start()

    def of(self, job: str) -> z3.Context:
        if job != self._job:
            self._thread.join()
            self._job = job
            self._held.append(self._spare)
            self._renew()
        return self._held[-1]


_contexts = _Contexts()


def solve(
    note: Callable[[object], None],
    job: str,
    scripts: Sequence[str],
    read: Sequence[str],
    work: int,
    seed: int,
) -> list[tuple[str, Model]]:
    """Answers the scripts in turn, up to the first that is not "unsat".

    The others are "sat" and "unknown". A model has those constants in `read` that it sets.
    """
    answers: list[tuple[str, Model]] = []
    for script in scripts:
        check = functools.partial(_check, _contexts.of(job), seed)
        is_quantified = "(forall" in script
        glance = max(work // _GLANCE, min(work, _LEAST_GLANCE)) if is_quantified else work
        status, solver = check(script, glance)
        if is_quantified and status == z3.unknown:
            if check(_with_atoms(script), glance)[0] == z3.unsat:
                status = z3.unsat
            elif glance < work:
                status, solver = check(script, work)
        if status == z3.sat:
            return [*answers, ("sat", _model(solver, {*read}) if read else {})]
        if status != z3.unsat:
            return [*answers, ("unknown", {})]
        answers.append(("unsat", {}))
    return answers


def _check(
    context: z3.Context, seed: int, script: str, work: int
) -> tuple[z3.CheckSatResult, z3.Solver]:
    solver = z3.SimpleSolver(ctx=context)
    # No query has a string in it, and setting up that theory costs as much as a small one.
    solver.set(rlimit=work, random_seed=seed, string_solver="none", ctrl_c=False)
    solver.from_string(script)
    return solver.check(), solver


def _with_atoms(script: str) -> str:
    """The query, with nothing said of what its quantified formulas mean. It has no fewer models.

    Z3 opens every quantifier first, and can then get lost in a step that is plain modus ponens.
    """

    def declared(definition: re.Match[str]) -> str:
        sorts = re.findall(r"\(x\d+ (\w+)\)", definition[2])
        return f"(declare-fun {definition[1]} ({' '.join(sorts)}) Bool)"

    return _QUANTIFIED.sub(declared, script)


def _model(solver: z3.Solver, wanted: set[str]) -> Model:
    model = solver.model()
    return {each.name(): _value(model[each]) for each in model.decls() if each.name() in wanted}


def _value(value: z3.ExprRef) -> bool | int | Fraction:
    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_int_value(value):
        return int(value.as_long())
    if z3.is_algebraic_value(value):  # the replay will show whether the approximation serves
        value = value.approx(20)
    return Fraction(value.numerator_as_long(), value.denominator_as_long())
