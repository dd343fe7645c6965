"""Answers SMT-LIB queries. It runs in a child process, because Z3's own limits are soft."""

import threading
from collections.abc import Callable, Sequence
from fractions import Fraction

import z3

Model = dict[str, bool | int | Fraction]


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
        solver = z3.SimpleSolver(ctx=_contexts.of(job))
        # No query has a string in it, and setting up that theory costs as much as a small one.
        solver.set(rlimit=work, random_seed=seed, string_solver="none")
        solver.from_string(script)
        status = solver.check()
        if status == z3.sat:
            model, wanted = solver.model(), set(read)
            constants = [each for each in model.decls() if each.name() in wanted] if read else []
            return [*answers, ("sat", {each.name(): _value(model[each]) for each in constants})]
        if status != z3.unsat:
            return [*answers, ("unknown", {})]
        answers.append(("unsat", {}))
    return answers


def _value(value: z3.ExprRef) -> bool | int | Fraction:
    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_int_value(value):
        return int(value.as_long())
    if z3.is_algebraic_value(value):  # the replay will show whether the approximation serves
        value = value.approx(20)
    return Fraction(value.numerator_as_long(), value.denominator_as_long())
